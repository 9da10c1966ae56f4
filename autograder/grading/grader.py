"""Grades one submission. Every interface, from `try` to the portal, uses this class."""

import hashlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from autograder.errors import GoodfitError, UnreadableSubmissionError
from autograder.grading.backends.base import GradingBackend
from autograder.kit.protocol import ExecutionRecord, Job, Limits
from autograder.kit.question_spec import compute_max_score
from autograder.kit.supervision.supervisor import RunnerError
from autograder.results import ResultStatus, SubmissionResult, combine_scoring_inputs
from autograder.sandbox.client import SandboxUnavailableError
from autograder.submissions.files import read_submission_files
from autograder.submissions.selection import SubmissionCode, select_submission_code
from autograder.variants.models import Variant

Executor = Callable[[Job], ExecutionRecord]


@dataclass(frozen=True)
class GradingInput:
    """A submission's files, and the data to run them on. `source` is the submission's name in the result."""

    source: str
    files: Mapping[str, bytes]
    variant: Variant
    student_id: str | None = None


@dataclass(frozen=True)
class PreparedJob:
    grading_input: GradingInput
    code: SubmissionCode
    job: Job


@dataclass(frozen=True)
class GradingOutput:
    """`record` is None unless the code was executed to produce `result`."""

    result: SubmissionResult
    record: ExecutionRecord | None = None


@dataclass(frozen=True)
class Grader:
    """Grades in three steps: `prepare_job`, `execute_job` and `score_execution`.

    Attributes:
        backend: The assignment's implementation.
        executor: Runs a job, in the local sandbox or on a cluster.
        limits: The limits for each submission.
        hardcoded_percent: The percentage of its score that a hardcoded answer loses.
        variant_owners: The student id for each released variant hash.
    """

    backend: GradingBackend
    executor: Executor
    limits: Limits = field(default_factory=Limits)
    hardcoded_percent: float = 0
    variant_owners: Mapping[str, str] = field(default_factory=dict)

    @property
    def scoring_hash(self) -> str:
        return combine_scoring_inputs(self.backend.source_hash, self.hardcoded_percent)

    @property
    def fingerprint(self) -> str:
        """A hash of the checks, the scoring settings and the limits. `grade` replaces a result with another one."""
        return hashlib.sha256(repr((self.scoring_hash, self.limits)).encode()).hexdigest()

    @property
    def max_score(self) -> float:
        return compute_max_score(self.backend.specs)

    def prepare_job(self, grading_input: GradingInput) -> PreparedJob:
        code = select_submission_code(grading_input.files, self.backend.selection_rules, self.limits)
        return PreparedJob(grading_input, code, self.backend.build_job(code, grading_input.variant, self.limits))

    def execute_job(self, prepared: PreparedJob) -> ExecutionRecord:
        return self.executor(prepared.job)

    def score_execution(self, prepared: PreparedJob, record: ExecutionRecord) -> SubmissionResult:
        variant, student_id = prepared.grading_input.variant, prepared.grading_input.student_id
        results = self.backend.score_record(prepared.code, record, variant, self.hardcoded_percent / 100)
        code = prepared.code
        blank_reason = self.backend.find_blank_reason(code, record, variant, results)
        messages = (
            [f"This submission {blank_reason}, so it does not replace an earlier attempt."] if blank_reason else []
        )
        if code.skipped_paths:
            messages.append(f"{code.path} was graded, and not {', '.join(code.skipped_paths[:5])}.")
        work = (code.program.cells, [result.answer_text for result in results], sorted(_list_modules(code)))
        return SubmissionResult(
            file=prepared.grading_input.source,
            status="graded",
            score=round(sum(result.score for result in results), 6),
            max_score=self.max_score,
            questions=results,
            cell_errors=record.first.cell_errors,
            notes=[*messages, *record.first.notes],
            flags=[*messages, *self.backend.list_flags(code, record, variant, student_id, self.variant_owners)],
            blank_reason=blank_reason,
            work_hash=hashlib.sha256(repr(work).encode()).hexdigest(),
        )

    def grade_submission(self, grading_input: GradingInput) -> GradingOutput:
        """Run all three steps. A failure that concerns only this submission becomes an ungraded result."""
        record = None
        try:
            prepared = self.prepare_job(grading_input)
            record = self.execute_job(prepared)
            return GradingOutput(self.score_execution(prepared, record), record)
        except SandboxUnavailableError:
            raise
        except Exception as error:
            return GradingOutput(self._build_failure_result(grading_input.source, error), record)

    def rescore_submission(
        self, grading_input: GradingInput, record: ExecutionRecord | None
    ) -> SubmissionResult | None:
        """Grade from a stored `record`. Return None if the code must be executed."""
        try:
            prepared = self.prepare_job(grading_input)
            if record is None or not record.is_reusable_for(prepared.job):
                return None
            return self.score_execution(prepared, record)
        except Exception as error:
            return self._build_failure_result(grading_input.source, error)

    def grade_path(self, path: Path, variant: Variant, student_id: str | None = None) -> SubmissionResult:
        try:
            files = read_submission_files(path, self.limits)
        except UnreadableSubmissionError as error:
            return self._build_failure_result(str(path), error)
        return self.grade_submission(GradingInput(str(path), files, variant, student_id)).result

    def build_ungraded_result(self, source: str, status: ResultStatus, message: str) -> SubmissionResult:
        return SubmissionResult.build_ungraded(source, status, message, self.max_score)

    def _build_failure_result(self, source: str, error: Exception) -> SubmissionResult:
        if isinstance(error, UnreadableSubmissionError):
            return self.build_ungraded_result(source, "unreadable", str(error))
        if isinstance(error, GoodfitError | RunnerError):
            return self.build_ungraded_result(source, "error", str(error))
        # A bug in goodfit must neither stop the other submissions nor become the student's zero.
        message = f"goodfit failed on this submission: {type(error).__name__}: {error}"
        return self.build_ungraded_result(source, "error", message)


def _list_modules(code: SubmissionCode) -> list[tuple[str, bytes]]:
    return [(path, content) for path, content in code.sibling_files.items() if path.endswith(".py")]
