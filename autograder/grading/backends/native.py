"""Grades with an assignment's scheme."""

from collections.abc import Sequence

from autograder.catalog.loader import load_assignment, wrap_author_errors
from autograder.catalog.paths import AssignmentSource
from autograder.grading import flags
from autograder.grading.blank_submissions import find_blank_reason
from autograder.kit.answers.written_cells import add_written_cells_to_record
from autograder.kit.protocol import ExecutionRecord, Job, Limits
from autograder.kit.starter import Starter
from autograder.kit.supervision.jobs import build_job
from autograder.results import QuestionResult
from autograder.scoring.hardcoded_answers import score_execution_record
from autograder.submissions.selection import SelectionRules, SubmissionCode
from autograder.variants.generation import create_evaluator
from autograder.variants.models import Variant


class NativeBackend:
    list_flags = staticmethod(flags.list_flags)

    def __init__(self, source: AssignmentSource) -> None:
        self.name = source.name
        with wrap_author_errors(source):
            self.source_hash = source.compute_scoring_hash()
            self._assignment = load_assignment(source)
            self.specs = self._assignment.scheme.specs
            self._starter = Starter(source.read_starter()) if any(spec.is_manual for spec in self.specs) else None
        self.selection_rules = SelectionRules(self.name, [spec.name for spec in self.specs])
        self.shared_variant: Variant | None = None

    def build_job(self, code: SubmissionCode, variant: Variant, limits: Limits) -> Job:
        with wrap_author_errors(self._assignment.source):
            calls = self._assignment.scheme.generate_calls(variant.seed)
        # The kit is the grader's own.
        student_files = {
            path: content for path, content in code.sibling_files.items() if not path.startswith("goodfit/")
        }
        return build_job(
            code.program,
            self.specs,
            calls,
            data_files=variant.files,
            holdout_files=variant.holdout_files,
            modules=student_files,
            limits=limits,
        )

    def score_record(
        self, code: SubmissionCode, record: ExecutionRecord, variant: Variant, hardcoded_penalty: float
    ) -> list[QuestionResult]:
        if self._starter:
            record = add_written_cells_to_record(record, self.specs, code.path, code.content, self._starter)
        with wrap_author_errors(self._assignment.source):
            evaluator = create_evaluator(self._assignment, variant)
            holdout_evaluator = create_evaluator(self._assignment, variant, use_holdout=True)
            return score_execution_record(record, evaluator, holdout_evaluator, hardcoded_penalty)

    def find_blank_reason(
        self, code: SubmissionCode, record: ExecutionRecord, variant: Variant, results: Sequence[QuestionResult]
    ) -> str | None:
        return find_blank_reason(code.program, record.first, results, variant.files)
