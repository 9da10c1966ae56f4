"""Imports and grades a class's submissions."""

import contextlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from autograder.catalog.paths import parse_assignment_name
from autograder.course.directory import Course
from autograder.course.grades import Grade, list_grades
from autograder.course.intake import assign_submission
from autograder.errors import GoodfitError
from autograder.gradebook.models import AssignmentRecord, Submission
from autograder.grading.grader import Executor
from autograder.reports.feedback import update_feedback_pages
from autograder.sandbox.client import Sandbox, SandboxMode
from autograder.utils.archives import has_same_zip_contents
from autograder.utils.files import InputFile
from autograder.utils.parallel import map_in_threads
from autograder.utils.progress import SILENT_REPORTER, ProgressReporter
from autograder.utils.versions import describe_version_differences, get_installed_versions
from autograder.workflows.grader_factory import AssignmentRef, create_grader, create_sandbox, resolve_assignment
from autograder.workflows.import_submissions import import_submissions
from autograder.workflows.stored_submissions import grade_stored_submission, has_current_result, save_grading_output
from autograder.workflows.upgrade import describe_pending_upgrade


@dataclass(frozen=True)
class GradingSummary:
    """`skipped_count` submissions already had a current result. `dropped_ids` submitted, but are not on the roster."""

    assignment_name: str
    graded_count: int
    skipped_count: int
    grades: list[Grade]
    dropped_ids: list[str]
    unmatched_submissions: list[Submission]
    feedback_directory: Path


def grade_assignment(
    course: Course,
    argument: str,
    paths: Sequence[Path] = (),
    *,
    moodle_sheet: InputFile | None = None,
    sandbox_mode: SandboxMode = "required",
    cluster_address: str | None = None,
    job_count: int | None = None,
    reporter: ProgressReporter = SILENT_REPORTER,
) -> GradingSummary:
    """Import the submissions at `paths`, and grade all that have no current result, locally or on a Dask cluster."""
    ref, assignments = resolve_assignment(argument, course), course.gradebook.assignments
    # An assignment with source files must be released first, since its students need variants.
    record = (
        assignments.get_assignment(ref.name) if ref.definition.has_source else assignments.find_assignment(ref.name)
    )
    if record is not None:
        _require_same_archive(course, ref, record, argument)
    with contextlib.ExitStack() as stack:
        sandbox = stack.enter_context(
            create_sandbox(course, sandbox_mode, ref.definition, lazy=cluster_address is not None)
        )
        executor = None
        if cluster_address is not None:
            from autograder.sandbox.dask_executor import DaskExecutor  # Dask is an optional dependency.

            versions = (record.library_versions if record else {}) or get_installed_versions()
            cluster = stack.enter_context(
                DaskExecutor(
                    cluster_address, versions, sandbox_mode, ref.definition.preload_modules, reporter.report_warning
                )
            )
            executor, job_count = cluster.execute_job, job_count or 2 * cluster.slot_count
        return grade_in_sandbox(
            course,
            ref,
            sandbox,
            paths,
            moodle_sheet=moodle_sheet,
            executor=executor,
            job_count=job_count,
            reporter=reporter,
        )


def assign_and_grade(
    course: Course,
    argument: str,
    submission_id: int,
    student_id: str,
    *,
    is_confirmed: bool = False,
    sandbox_mode: SandboxMode = "required",
    reporter: ProgressReporter = SILENT_REPORTER,
) -> GradingSummary:
    assign_submission(
        course.gradebook, parse_assignment_name(argument), submission_id, student_id, is_confirmed=is_confirmed
    )
    return grade_assignment(course, argument, sandbox_mode=sandbox_mode, reporter=reporter)


def grade_in_sandbox(
    course: Course,
    ref: AssignmentRef,
    sandbox: Sandbox,
    paths: Sequence[Path],
    *,
    moodle_sheet: InputFile | None = None,
    executor: Executor | None = None,
    job_count: int | None = None,
    reporter: ProgressReporter = SILENT_REPORTER,
) -> GradingSummary:
    """Do the work of `grade_assignment` in a sandbox that is already running. Each result is stored as it arrives."""
    gradebook, name, grader = course.gradebook, ref.name, create_grader(ref, sandbox, executor)
    gradebook.assignments.save_questions(name, grader.backend.specs, ref.definition.archive)
    for warning in import_submissions(course, name, paths, moodle_sheet):
        reporter.report_warning(warning)
    if ref.definition.has_source and (notice := describe_pending_upgrade(course, name)):
        reporter.report_warning(notice)
    if differences := describe_version_differences(gradebook.assignments.get_assignment(name).library_versions):
        reporter.report_warning(
            f"Libraries have changed since {name} was released: {differences}. "
            "Students' code may behave differently here."
        )
    matched = [submission for submission in gradebook.submissions.list_submissions(name) if submission.student_id]
    pending = [submission for submission in matched if not has_current_result(submission, grader)]
    if pending and executor is None:
        sandbox.wait_until_ready()
    completed = map_in_threads(partial(grade_stored_submission, gradebook, grader), pending, job_count)
    for submission, output in reporter.track_progress(completed, len(pending), f"Grading {name}"):
        save_grading_output(course, grader, submission, output)
    grades = list_grades(course, name)
    update_feedback_pages(course, name, grades)
    submitter_ids = {submission.student_id for submission in matched if submission.student_id}
    return GradingSummary(
        assignment_name=name,
        graded_count=len(pending),
        skipped_count=len(matched) - len(pending),
        grades=grades,
        dropped_ids=sorted(submitter_ids - {grade.student.id for grade in grades}),
        unmatched_submissions=gradebook.submissions.list_unmatched(name),
        feedback_directory=course.get_feedback_directory(name),
    )


def _require_same_archive(course: Course, ref: AssignmentRef, record: AssignmentRecord, argument: str) -> None:
    """Refuse an archive that has the name of a graded assignment and other contents. It may be another homework."""
    archive = ref.definition.archive
    if archive is None or record.archive_hash is None or not course.gradebook.submissions.list_submissions(ref.name):
        return
    if not has_same_zip_contents(archive, course.gradebook.blobs.get_content(record.archive_hash)):
        raise GoodfitError(
            f"{argument} differs from the zip with which {ref.name} was graded. "
            "If it is another assignment, rename it, "
            f"as in hw02-autograder.zip. If it corrects {ref.name}, run `goodfit regrade {argument}` first."
        )
