"""One student's data."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Variant:
    """The student receives `files`. `holdout_files` have the same shape, and only the holdout run reads them.

    `rejection_reasons` has an entry for each data set that was generated from `seed` and rejected before this one.
    """

    seed: int
    files: dict[str, bytes]
    holdout_files: dict[str, bytes]
    facts: dict[str, Any]
    rejection_reasons: tuple[str, ...] = field(default=(), compare=False)
