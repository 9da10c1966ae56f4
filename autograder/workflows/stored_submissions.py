"""Grades a submission that is in the gradebook. `grade`, `regrade` and the portal's queue share these steps."""

from autograder.course.directory import Course
from autograder.course.grades import get_grade
from autograder.errors import DamagedFileError
from autograder.gradebook.models import Submission
from autograder.gradebook.repository import Gradebook
from autograder.grading.grader import Grader, GradingInput, GradingOutput
from autograder.reports.feedback import write_feedback_page
from autograder.results import SubmissionResult


def has_current_result(submission: Submission, grader: Grader) -> bool:
    """Return True if the submission has a result from this grader's checks. An error is never final.

    A new version of goodfit leaves results current, so that only `regrade`, which lists them, changes grades.
    """
    has_same_inputs = submission.scoring_hash == grader.scoring_hash and submission.fingerprint in (
        "",
        grader.fingerprint,
    )
    return has_same_inputs and submission.result is not None and submission.result.status != "error"


def rescore_stored_submission(gradebook: Gradebook, grader: Grader, submission: Submission) -> SubmissionResult | None:
    """Return the result from the stored execution record, or None if the code must be executed."""
    loaded = _load_grading_input(gradebook, grader, submission)
    if isinstance(loaded, SubmissionResult):
        return loaded
    return grader.rescore_submission(loaded, gradebook.submissions.find_execution_record(submission.id))


def grade_stored_submission(gradebook: Gradebook, grader: Grader, submission: Submission) -> GradingOutput:
    """Grade without storing anything. The code is executed only if the stored execution record is not reusable."""
    loaded = _load_grading_input(gradebook, grader, submission)
    if isinstance(loaded, SubmissionResult):
        return GradingOutput(loaded)
    record = gradebook.submissions.find_execution_record(submission.id)
    result = grader.rescore_submission(loaded, record) if record else None
    return GradingOutput(result) if result else grader.grade_submission(loaded)


def save_grading_output(course: Course, grader: Grader, submission: Submission, output: GradingOutput) -> None:
    """Store the result and the execution record, and rewrite the student's feedback page."""
    course.gradebook.submissions.save_result(
        submission.id, grader.fingerprint, grader.scoring_hash, output.result, output.record
    )
    assert submission.student_id is not None
    grade = get_grade(course, submission.assignment_name, submission.student_id)
    is_selected = grade.selected_submission is not None and grade.selected_submission.id == submission.id
    write_feedback_page(course, submission.assignment_name, grade, output.record if is_selected else None)


def _load_grading_input(
    gradebook: Gradebook, grader: Grader, submission: Submission
) -> GradingInput | SubmissionResult:
    """Return the grader's input or, if the submission cannot be graded, its ungraded result."""
    if submission.rejection_reason is not None:
        return grader.build_ungraded_result(submission.source, "unreadable", submission.rejection_reason)
    variant_id = submission.variant_id
    try:
        variant = grader.backend.shared_variant if variant_id is None else gradebook.variants.get_variant(variant_id)
        files = gradebook.blobs.get_files(submission.file_hashes)
    except DamagedFileError as error:
        return grader.build_ungraded_result(submission.source, "error", str(error))
    if variant is None:
        message = (
            f"{submission.student_id} has no variant. "
            f"Run `goodfit release {submission.assignment_name}`, then grade again."
        )
        return grader.build_ungraded_result(submission.source, "error", message)
    return GradingInput(submission.source, files, variant, submission.student_id)
