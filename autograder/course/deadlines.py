"""A student's effective deadline, and the late penalty. Every deadline decision is made here."""

import math
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, tzinfo

from autograder.course.datetimes import get_current_time
from autograder.course.settings import Policy


@dataclass(frozen=True)
class Deadline:
    """One student's deadline for one assignment. A deadline of 23:59 lasts until that minute ends.

    Attributes:
        policy: The assignment's policy, with the class's due date.
        zone: The course's time zone, in which days are counted.
        extension: The date that staff gave this student in goodfit.
        lms_due: This student's due date in the LMS.
    """

    policy: Policy
    zone: tzinfo | None = None
    extension: datetime | None = None
    lms_due: datetime | None = None

    @property
    def due(self) -> datetime | None:
        """The latest of the dates, so that no extension can shorten the time that a student has."""
        return max(filter(None, (self.policy.due, self.extension, self.lms_due)), default=None)

    @property
    def is_extended(self) -> bool:
        return self.due != self.policy.due

    @property
    def is_in_future(self) -> bool:
        """True if there is a deadline, and a submission made now would be on time."""
        return self.due is not None and not self._count_days_after_due(get_current_time())

    def get_make_up_deadline(self, issued_at: datetime | None) -> "Deadline":
        """A make-up that was issued after this deadline has none, until staff give an extension."""
        return Deadline(Policy()) if self.count_late_days(issued_at) else self

    def count_late_days(self, submitted_at: datetime | None) -> int:
        """Count the calendar days, or parts of them, after the grace period.

        An unknown time is not late. Neither is any time if the class has no due date.
        """
        return 0 if submitted_at is None or self.policy.due is None else self._count_days_after_due(submitted_at)

    def compute_late_penalty(
        self, score: float, max_score: float, submitted_at: datetime | None, *, is_late_in_lms: bool = False
    ) -> float:
        """Return the points to deduct, which are at most `score`."""
        if submitted_at is None and is_late_in_lms and self.extension is None:
            percent = self.policy.canvas_late_percent
        else:
            percent = min(100, self.count_late_days(submitted_at) * self.policy.late_percent_per_day)
        return round(min(score, max_score * percent / 100), 2)

    def _count_days_after_due(self, time: datetime) -> int:
        assert self.due is not None
        last_minute = _truncate_to_minute(self.due) + timedelta(minutes=self.policy.grace_minutes)
        if _truncate_to_minute(time) <= last_minute:
            return 0
        # Python subtracts two times in one zone by their clock readings, so a day may have 23 or 25 hours.
        zone = self.zone or UTC
        clock_difference = _truncate_to_minute(time).astimezone(zone) - last_minute.astimezone(zone)
        return max(1, math.ceil(clock_difference / timedelta(days=1)))


def _truncate_to_minute(time: datetime) -> datetime:
    return time.astimezone(UTC).replace(second=0, microsecond=0)
