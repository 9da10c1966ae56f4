"""What a handout with otter's public tests imports as `otter`, where otter is not installed."""

import sys
from collections.abc import Mapping
from typing import Any

from .api import print_check_results


class Notebook:
    """The checks of `otter.Notebook`. The public tests only validate formats, so the kit's `check` is equivalent."""

    def check(self, question: str, global_env: Mapping[str, Any] | None = None) -> None:
        """Check the answer `question` in `global_env`, which defaults to the caller's global variables."""
        print_check_results(sys._getframe(1).f_globals if global_env is None else global_env, [question])

    def check_all(self) -> None:
        """Check every answer."""
        print_check_results(sys._getframe(1).f_globals, [])
