"""The result of grading a submission. The terminal, JSON, the gradebook and the feedback page all render it.

The field names are the keys of `goodfit try --json` and of the results that the gradebook stores.
"""

from typing import Literal, Self

from pydantic import Field

from autograder.kit.base import FrozenModel
from autograder.kit.protocol import CaptureTime, CellError

ResultStatus = Literal["graded", "unreadable", "error"]


def combine_scoring_inputs(source_hash: str, hardcoded_percent: float) -> str:
    """Return the scoring hash, which changes when staff change how the same answers are scored."""
    return f"{source_hash} {hardcoded_percent:g}"


class QuestionResult(FrozenModel):
    """The outcome for one question. `counted` is the capture time of the answer value that was scored.

    `answer_text` is what staff read, if `needs_staff`. Their score belongs to that text.
    """

    name: str
    score: float
    max_score: float
    mistake: str | None = None
    feedback: str = ""
    needs_staff: bool = False
    counted: CaptureTime = "final"
    answer_text: str | None = None

    @property
    def is_penalized(self) -> bool:
        return self.score < self.max_score

    @property
    def has_problem(self) -> bool:
        """True if the answer lost points or is labeled with a mistake."""
        return self.is_penalized or self.mistake is not None


class SubmissionResult(FrozenModel):
    """The outcome for one submission. `notes` are for the student, and `flags` for staff.

    Unless `status` is "graded", `score` is None and `message` gives the cause. `blank_reason` completes a sentence
    about a submission that is not an attempt, such as the unedited starter. `work_hash` identifies the code and the
    written answers, whatever outputs and metadata were saved with them.
    """

    file: str
    status: ResultStatus
    score: float | None
    max_score: float
    questions: list[QuestionResult] = Field(default_factory=list)
    cell_errors: list[CellError] = Field(default_factory=list)
    notes: list[str] = Field(default_factory=list)
    flags: list[str] = Field(default_factory=list)
    message: str | None = None
    blank_reason: str | None = None
    work_hash: str | None = None

    @classmethod
    def build_ungraded(cls, file: str, status: ResultStatus, message: str, max_score: float) -> Self:
        return cls(file=file, status=status, score=None, max_score=max_score, message=message)
