"""The gradebook's rows, as Python values."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from autograder.kit.question_spec import QuestionSpec, compute_max_score
from autograder.results import QuestionResult, SubmissionResult

AdjustmentKind = Literal["override", "extension", "excusal"]
Role = Literal["student", "staff"]
PORTAL_LMS = "portal"
"""The `lms` of a submission that was uploaded through the portal."""


@dataclass(frozen=True)
class Student:
    id: str
    name: str
    email: str
    is_active: bool = True


@dataclass(frozen=True)
class User:
    """Someone who can sign in. `name` is a student's id, or a staff member's name in the adjustment history."""

    role: Role
    name: str


@dataclass(frozen=True)
class AssignmentRecord:
    """An assignment as it was last released or graded. Commands that run no checks need only this.

    `archive_hash` identifies the stored archive of an assignment that has no source files in the course directory.
    `export_column` is the heading of the Canvas column that staff selected for it.
    """

    name: str
    questions: list[QuestionSpec]
    library_versions: dict[str, str]
    archive_hash: str | None
    is_published: bool
    export_column: str | None = None

    @property
    def max_score(self) -> float:
        return compute_max_score(self.questions)


@dataclass(frozen=True)
class VariantRecord:
    """A released variant, without its data. `revision` is 0 for a student's first, and increases with each make-up."""

    id: int
    student_id: str
    revision: int
    variant_hash: str
    created_at: datetime | None


@dataclass(frozen=True)
class Submission:
    """A stored submission, with its latest result if it has one.

    Attributes:
        student_id: None until the submission is matched to a student. `unmatched_reason` then says why.
        source: The name of the file or directory in which it arrived.
        digest: A hash of the files' contents.
        file_hashes: The blob hash of each file, by path.
        rejection_reason: Why its files could not be read on import.
        is_feedback_requested: Whether the student used one of the course's `marked_attempts` on it.
        fingerprint: The fingerprint of the grader that produced `result`, or "" if it is unknown.
        scoring_hash: The hash of the checks and scoring settings that produced `result`.
        sequence_number: Orders submissions that their times do not: see IncomingSubmission.
        is_draft: Whether the LMS lists it as a draft that the student has not submitted.
        make_up_issued_at: When its variant was issued, if that is a make-up.
    """

    id: int
    assignment_name: str
    student_id: str | None
    variant_id: int | None
    source: str
    lms: str
    digest: str
    file_hashes: dict[str, str]
    rejection_reason: str | None
    unmatched_reason: str | None
    submitted_at: datetime | None
    is_late_in_lms: bool
    is_feedback_requested: bool
    received_at: datetime
    fingerprint: str | None
    result: SubmissionResult | None
    scoring_hash: str | None = None
    sequence_number: int | None = None
    is_draft: bool = False
    make_up_issued_at: datetime | None = None

    @property
    def is_unreadable(self) -> bool:
        return self.result is not None and self.result.status == "unreadable"

    @property
    def is_blank(self) -> bool:
        """True if it is not an attempt at the assignment, as the unedited starter is not."""
        return self.result is not None and self.result.blank_reason is not None

    @property
    def has_order(self) -> bool:
        """True if it has a time or a sequence number, which order it among the student's submissions."""
        return self.submitted_at is not None or self.sequence_number is not None

    def find_question_result(self, question_name: str) -> QuestionResult | None:
        results = self.result.questions if self.result else []
        return next((result for result in results if result.name == question_name), None)

    def has_same_work(self, other: "Submission") -> bool:
        """Return True if both have the same variant, and the same bytes or the same code and written answers."""
        work_hash, other_work_hash = (submission.result and submission.result.work_hash for submission in (self, other))
        is_same_work = self.digest == other.digest or (work_hash is not None and work_hash == other_work_hash)
        return is_same_work and self.variant_id == other.variant_id


@dataclass(frozen=True)
class Adjustment:
    """A change by staff. The latest of each kind, for each question, is in force unless it is a withdrawal.

    Attributes:
        question_name: The question that an override is for, or None for the total.
        submission_id: The submission that staff were looking at.
        score: An override's score.
        due: An extension's deadline.
        reason: Why it was made. Only staff see this.
        comment: What the student sees with an override.
        is_minimum: Whether the override raised the score, so that a higher automatic score replaces it.
        max_score: The question's points when it was scored.
        id: Its position in the gradebook's history, or 0 before it is stored.
    """

    student_id: str
    kind: AdjustmentKind
    question_name: str | None
    submission_id: int | None
    reason: str
    made_by: str
    made_at: datetime
    score: float | None = None
    due: datetime | None = None
    is_withdrawal: bool = False
    comment: str = ""
    is_minimum: bool = False
    max_score: float | None = None
    id: int = 0

    def scale_score(self, max_score: float) -> float:
        """Return an override's score. A question's keeps its fraction of the points, and a total is only capped."""
        assert self.score is not None
        return min(max_score, round(self.score * max_score / self.max_score, 6) if self.max_score else self.score)
