"""The parts of Gradescope's submission_metadata.json that grading uses."""

from datetime import datetime
from typing import Any

from pydantic import AwareDatetime, BaseModel, Field


class AssignmentDates(BaseModel):
    due_date: AwareDatetime | None = None


class User(BaseModel):
    """`assignment` has this user's dates, which include their extension."""

    email: str | None = None
    assignment: AssignmentDates | None = None


class PreviousSubmission(BaseModel):
    """Gradescope includes `results` only for the latest one."""

    submission_time: AwareDatetime
    results: dict[str, Any] | None = None


class SubmissionMetadata(BaseModel):
    created_at: AwareDatetime | None = None
    assignment: AssignmentDates | None = None
    users: list[User] = Field(default_factory=list)
    previous_submissions: list[PreviousSubmission] = Field(default_factory=list)

    def find_due_date(self) -> datetime | None:
        """Return the latest of the assignment's due date and its submitters'."""
        assignments = filter(None, (self.assignment, *(user.assignment for user in self.users)))
        return max((assignment.due_date for assignment in assignments if assignment.due_date), default=None)

    def get_previous_results(self) -> dict[str, Any]:
        """Return the results.json of the latest earlier submission that has one, or {}."""
        submissions = sorted(self.previous_submissions, key=lambda submission: submission.submission_time)
        return next((submission.results for submission in reversed(submissions) if submission.results), {})
