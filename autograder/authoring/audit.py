"""Tests an assignment on sample seeds."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from autograder.catalog.examples import WrongExample, load_correct_examples, load_wrong_examples
from autograder.catalog.loader import Assignment, wrap_author_errors
from autograder.checks.question_types.base import ToleranceType
from autograder.checks.scheme import Mistake, Question, Step
from autograder.errors import AuthorError
from autograder.grading.grader import Grader, GradingInput, GradingOutput
from autograder.kit.answers.models import NumericAnswer
from autograder.kit.protocol import Run
from autograder.results import QuestionResult, SubmissionResult
from autograder.scoring.evaluator import SchemeEvaluator
from autograder.scoring.scorer import score_answers
from autograder.scoring.synthetic_answers import build_synthetic_run
from autograder.utils.parallel import map_in_threads
from autograder.utils.progress import ProgressReporter
from autograder.variants.generation import create_evaluator, generate_variant
from autograder.variants.models import Variant


@dataclass(frozen=True)
class AuditReport:
    assignment_name: str
    failures: list[str]
    summary: str


class Audit:
    """Grades every correct solution, the starter, and each mistake's synthetic answers on every seed.

    Running code is far slower than scoring synthetic answers, so wrong.toml's entries are divided among the seeds.
    """

    def __init__(self, assignment: Assignment, grader: Grader, seed_count: int) -> None:
        self._assignment, self._grader, self._seed_count = assignment, grader, seed_count
        self._correct_examples = load_correct_examples(assignment.source)
        self._wrong_examples = load_wrong_examples(assignment.source)
        self._mistakes = [(step, mistake) for step in assignment.scheme.steps.values() for mistake in step.mistakes]
        self._rejection_reasons: list[str] = []

    def run_seeds(self, job_count: int | None, reporter: ProgressReporter) -> AuditReport:
        name = self._assignment.name
        completed = map_in_threads(self._audit_seed, range(self._seed_count), job_count)
        failures = [
            f"seed {seed}: {failure}"
            for seed, seed_failures in reporter.track_progress(completed, self._seed_count, name)
            for failure in seed_failures
        ]
        return AuditReport(name, failures + self._list_untested_mistakes(), self._format_summary())

    def _list_untested_mistakes(self) -> list[str]:
        names = {mistake.name for step, mistake in self._mistakes if not _has_synthetic_answers(step, mistake)}
        names -= {example.mistake_name for example in self._wrong_examples}
        return [
            f"the mistake {name} can be tested only by running code. Add it to wrong.toml" for name in sorted(names)
        ]

    def _format_summary(self) -> str:
        reasons = ", ".join(f"{reason} ({count})" for reason, count in Counter(self._rejection_reasons).most_common(3))
        return (
            f"{self._seed_count} seeds, {len(self._correct_examples)} correct solutions, "
            f"{len(self._mistakes)} mistakes. {len(self._rejection_reasons) / self._seed_count:.1f} rejected draws "
            f"per variant{f', mostly for {reasons}' if reasons else ''}."
        )

    def _audit_seed(self, seed: int) -> list[str]:
        try:
            variant = generate_variant(self._assignment, seed)
            self._rejection_reasons += variant.rejection_reasons
            evaluator = create_evaluator(self._assignment, variant)
            failures = [
                f"{name}: {failure}"
                for name, code in self._correct_examples.items()
                for failure in _check_correct_example(self._grade_code(code, variant), evaluator)
            ]
            starter_result = self._grade_code(self._assignment.source.read_starter(), variant).result
            failures += [f"the starter: {failure}" for failure in _check_starter(starter_result)]
            for example in self._select_wrong_examples(seed):
                result = self._grade_code(example.code, variant).result
                label = f"wrong.toml [{example.question_name}.{example.mistake_name}]"
                failures += [f"{label}: {failure}" for failure in _check_wrong_example(example, result)]
            with wrap_author_errors(self._assignment.source):
                return [*failures, *self._check_synthetic_answers(evaluator, seed)]
        except AuthorError as error:
            return [str(error)]

    def _select_wrong_examples(self, seed: int) -> list[WrongExample]:
        examples = self._wrong_examples
        return (examples[seed :: self._seed_count] or [examples[seed % len(examples)]]) if examples else []

    def _grade_code(self, code: str, variant: Variant) -> GradingOutput:
        return self._grader.grade_submission(GradingInput("example.py", {"example.py": code.encode()}, variant))

    def _check_synthetic_answers(self, evaluator: SchemeEvaluator, seed: int) -> Iterator[str]:
        methods = evaluator.list_alternatives()
        method = methods[seed % len(methods)]
        for step, mistake in self._mistakes:
            options = list(method.apply_mistake(step, mistake)) if _has_synthetic_answers(step, mistake) else []
            if options:
                run = build_synthetic_run(options[seed // len(methods) % len(options)])
                results = [result for result in score_answers(evaluator, run) if result.name in run.final]
                error_size = _describe_error_size(step.name, run, method)
                for failure in _check_mistake_label(mistake.name, results):
                    yield f"the mistake {mistake.name} in {step.name}: {failure}{error_size}"


def _check_execution(result: SubmissionResult) -> Iterator[str]:
    if result.status != "graded":
        yield str(result.message)
    yield from (error.format_message() for error in result.cell_errors)


def _check_correct_example(output: GradingOutput, evaluator: SchemeEvaluator) -> Iterator[str]:
    yield from _check_execution(output.result)
    for result in output.result.questions:
        if result.has_problem and not result.needs_staff and output.record is not None:
            error_size = _describe_error_size(result.name, output.record.first, evaluator)
            yield f"{result.name} got {result.score:g} of {result.max_score:g}{error_size}. {result.feedback}"


def _check_starter(submission_result: SubmissionResult) -> Iterator[str]:
    yield from _check_execution(submission_result)
    for result in submission_result.questions:
        if result.score or result.needs_staff:
            yield f"{result.name} already counts as answered"


def _check_wrong_example(example: WrongExample, submission_result: SubmissionResult) -> Iterator[str]:
    if submission_result.status != "graded":
        yield str(submission_result.message)
        return
    yield from _check_mistake_label(example.mistake_name, submission_result.questions)
    result = next((result for result in submission_result.questions if result.name == example.question_name), None)
    if result is None or result.mistake != example.mistake_name or example.expected_feedback not in result.feedback:
        yield f"the feedback is {result.feedback if result else 'missing'!r}"


def _check_mistake_label(mistake_name: str, results: list[QuestionResult]) -> Iterator[str]:
    if not any(result.mistake == mistake_name and result.is_penalized for result in results):
        penalized_names = ", ".join(result.name for result in results if result.is_penalized)
        yield f"it is not named, and loses points in {penalized_names}" if penalized_names else "it gets full points"
    for result in results:
        if result.mistake not in (None, mistake_name):
            yield f"{result.name} is attributed to {result.mistake}"


def _has_synthetic_answers(step: Step, mistake: Mistake) -> bool:
    is_supported = not isinstance(step, Question) or step.question_type.supports_synthetic_answers
    return is_supported and not mistake.uses_student_answers


def _describe_error_size(name: str, run: Run, evaluator: SchemeEvaluator) -> str:
    """Return the relative error and the tolerance in parentheses, or "" if `name` is not a numeric answer."""
    question, answer = evaluator.scheme.steps[name], run.final.get(name)
    if not isinstance(question, Question) or not isinstance(answer, NumericAnswer):
        return ""
    if not question.is_numeric or not isinstance(question.question_type, ToleranceType):
        return ""
    expected = np.ravel(evaluator.get_primary_value(name))
    if len(expected) != len(answer.values):
        return ""
    error = np.max(np.abs(answer.values - expected) / np.maximum(np.abs(expected), 1e-300))
    return f" (the relative error is {error:.3g}; the tolerance is {question.question_type.tolerance:g})"
