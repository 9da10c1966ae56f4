"""Callbacks through which a long operation reports to the command or page that started it."""

from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")


class ProgressReporter:
    """Ignores every report. A user interface overrides the methods."""

    def track_progress(self, items: Iterable[T], total: int, label: str) -> Iterable[T]:
        """Return an iterable over `items` that reports how many of the `total` have been consumed."""
        return items

    def report_warning(self, message: str) -> None:
        """Report a warning for staff while the operation continues."""


SILENT_REPORTER = ProgressReporter()
