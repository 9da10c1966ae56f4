"""The interface between the grader and a kind of assignment."""

from collections.abc import Callable, Mapping, Sequence
from typing import Protocol

from autograder.kit.protocol import ExecutionRecord, ExecutionRequest, Job, Limits, Run
from autograder.kit.question_spec import QuestionSpec
from autograder.results import QuestionResult
from autograder.submissions.selection import SelectionRules, SubmissionCode
from autograder.variants.models import Variant

RequestRunner = Callable[[ExecutionRequest, Mapping[str, bytes]], Run]


class GradingBackend(Protocol):
    """Builds jobs and scores their records for one assignment.

    Attributes:
        name: The assignment's name.
        specs: Its questions.
        source_hash: A hash of the checks or tests.
        selection_rules: How the program is selected from a submission's files.
        shared_variant: The variant that all students use, or None if each student has their own.
    """

    name: str
    specs: list[QuestionSpec]
    source_hash: str
    selection_rules: SelectionRules
    shared_variant: Variant | None

    def build_job(self, code: SubmissionCode, variant: Variant, limits: Limits) -> Job: ...

    def score_record(
        self, code: SubmissionCode, record: ExecutionRecord, variant: Variant, hardcoded_penalty: float
    ) -> list[QuestionResult]:
        """Return a result for each question. `hardcoded_penalty` is a fraction of an answer's score."""

    def find_blank_reason(
        self, code: SubmissionCode, record: ExecutionRecord, variant: Variant, results: Sequence[QuestionResult]
    ) -> str | None:
        """Return the end of a sentence about the submission if it is not an attempt, such as the starter."""

    def list_flags(
        self,
        code: SubmissionCode,
        record: ExecutionRecord,
        variant: Variant,
        student_id: str | None,
        variant_owners: Mapping[str, str],
    ) -> list[str]:
        """Return the messages for staff. `variant_owners` maps each released variant hash to a student id."""
