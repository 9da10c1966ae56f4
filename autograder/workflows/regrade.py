"""Rescores a class from its stored execution records."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from autograder.course.directory import Course
from autograder.course.grades import Grade, GradeInputs, compute_grade, list_grades, load_grade_inputs
from autograder.course.overrides import find_active_adjustment
from autograder.gradebook.models import Submission
from autograder.grading.grader import Grader, GradingOutput
from autograder.reports.feedback import update_feedback_pages
from autograder.results import SubmissionResult
from autograder.sandbox.client import SandboxMode
from autograder.utils.parallel import map_in_forks, map_in_threads
from autograder.utils.progress import SILENT_REPORTER, ProgressReporter
from autograder.workflows.grader_factory import create_grader, create_sandbox, resolve_assignment
from autograder.workflows.stored_submissions import (
    grade_stored_submission,
    rescore_stored_submission,
    save_grading_output,
)


@dataclass(frozen=True)
class GradeChange:
    before: Grade
    after: Grade
    question_names: list[str]


@dataclass(frozen=True)
class OverrideReport:
    """An override in force, with the score that the regraded submission earns without it."""

    student_id: str
    question_name: str | None
    override_score: float
    automatic_score: float | None
    is_applied: bool


@dataclass(frozen=True)
class RegradeSummary:
    submission_count: int
    rerun_count: int
    changes: list[GradeChange]
    overrides: list[OverrideReport]
    error_messages: list[str]


def regrade_assignment(
    course: Course,
    argument: str,
    *,
    dry_run: bool = False,
    sandbox_mode: SandboxMode = "required",
    job_count: int | None = None,
    reporter: ProgressReporter = SILENT_REPORTER,
) -> RegradeSummary:
    """Rescore every submission with the current checks. Code is executed only if its record is not reusable."""
    ref, gradebook = resolve_assignment(argument, course), course.gradebook
    with create_sandbox(course, sandbox_mode, ref.definition, lazy=True) as sandbox:
        grader = create_grader(ref, sandbox)
        old_inputs = load_grade_inputs(course, ref.name)
        submissions = [
            submission for submission in gradebook.submissions.list_submissions(ref.name) if submission.student_id
        ]
        results = _rescore_submissions(course, grader, submissions, reporter)
        if not dry_run:
            with gradebook.begin_transaction():
                gradebook.assignments.save_questions(ref.name, grader.backend.specs, ref.definition.archive)
                for submission_id, result in results.items():
                    gradebook.submissions.save_result(submission_id, grader.fingerprint, grader.scoring_hash, result)
        pending = [submission for submission in submissions if submission.id not in results]
        completed: Iterator[tuple[Submission, GradingOutput]] = map_in_threads(
            partial(grade_stored_submission, gradebook, grader), pending, job_count
        )
        for submission, output in reporter.track_progress(completed, len(pending), f"Rerunning {ref.name}"):
            results[submission.id] = output.result
            if not dry_run:
                save_grading_output(course, grader, submission, output)
    if not dry_run:
        update_feedback_pages(course, ref.name, list_grades(course, ref.name))
    new_inputs = [
        replace(
            inputs,
            assignment=replace(inputs.assignment, questions=grader.backend.specs),
            submissions=[replace(submission, result=results.get(submission.id)) for submission in inputs.submissions],
        )
        for inputs in old_inputs
    ]
    changes = _list_changes(list(map(compute_grade, old_inputs)), list(map(compute_grade, new_inputs)))
    overrides = [override for inputs in new_inputs for override in _list_overrides(inputs)]
    error_messages = sorted({result.message or "" for result in results.values() if result.status == "error"})
    return RegradeSummary(len(submissions), len(pending), changes, overrides, error_messages)


def _rescore_submissions(
    course: Course, grader: Grader, submissions: Sequence[Submission], reporter: ProgressReporter
) -> dict[int, SubmissionResult]:
    """Return the new result of each submission that needs no execution, by submission id."""
    results = map_in_forks(partial(rescore_stored_submission, course.gradebook, grader), submissions)
    tracked_results = reporter.track_progress(results, len(submissions), f"Regrading {grader.backend.name}")
    return {submission.id: result for submission, result in zip(submissions, tracked_results, strict=True) if result}


def _list_changes(old_grades: Sequence[Grade], new_grades: Sequence[Grade]) -> list[GradeChange]:
    changes = []
    for before, after in zip(old_grades, new_grades, strict=True):
        old_scores, new_scores = (
            {result.name: (result.score, result.max_score) for result in grade.question_results}
            for grade in (before, after)
        )
        names = [name for name in old_scores | new_scores if old_scores.get(name) != new_scores.get(name)]
        if names or (before.status, before.score) != (after.status, after.score):
            changes.append(GradeChange(before, after, names))
    return changes


def _list_overrides(inputs: GradeInputs) -> Iterator[OverrideReport]:
    """Yield each override of an automatic score or of the total. Manual scores are not overrides."""
    max_scores = {spec.name: spec.points for spec in inputs.assignment.questions if not spec.is_manual}
    for name, max_score in (*max_scores.items(), (None, inputs.assignment.max_score)):
        override = find_active_adjustment(inputs.adjustments, "override", name)
        if override is None or override.score is None:
            continue
        others = [other for other in inputs.adjustments if (other.kind, other.question_name) != ("override", name)]
        grade = compute_grade(replace(inputs, adjustments=others))
        question_scores = {result.name: result.score for result in grade.question_results}
        automatic_score = grade.score if name is None else question_scores.get(name)
        score = override.scale_score(max_score)
        is_replaced = override.is_minimum and automatic_score is not None and automatic_score > score
        yield OverrideReport(inputs.student.id, name, score, automatic_score, not is_replaced)
