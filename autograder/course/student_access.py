"""What a student may upload through the portal, and which results they may see."""

import math
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import cached_property
from typing import Literal

from autograder.course.datetimes import get_current_time
from autograder.course.directory import Course
from autograder.course.grades import Grade, GradeInputs, compute_grade, load_grade_inputs
from autograder.course.intake import compute_digest, store_submission
from autograder.course.settings import Policy
from autograder.course.student_index import StudentIndex
from autograder.errors import GoodfitError
from autograder.gradebook.models import PORTAL_LMS, AssignmentRecord, Submission, VariantRecord
from autograder.kit.answers.validation import validate_run_answer
from autograder.submissions.files import IncomingSubmission, find_size_limit_error

MIN_UPLOAD_INTERVAL = timedelta(seconds=10)
MAX_UPLOAD_COUNT = 100
StudentStatus = Literal["excused", "unreleased", "make_up", "missing", "unreadable", "blank", "submitted"]


class RateLimitError(GoodfitError):
    """An upload came less than MIN_UPLOAD_INTERVAL after the previous one."""


@dataclass(frozen=True)
class StudentAssignmentView:
    """One student's view of one assignment. It decides when results of the hidden checks are visible."""

    course: Course
    inputs: GradeInputs

    @property
    def assignment(self) -> AssignmentRecord:
        return self.inputs.assignment

    @cached_property
    def grade(self) -> Grade:
        return compute_grade(self.inputs)

    @cached_property
    def current_variant(self) -> VariantRecord | None:
        records = self.course.gradebook.variants.list_records(self.assignment.name, self.inputs.student.id)
        return records[-1] if records else None

    @property
    def status(self) -> StudentStatus:
        """The state of the student's work, which reveals no score."""
        return get_student_status(self.grade, self.current_variant)

    @property
    def policy(self) -> Policy:
        return self.grade.deadline.policy

    @property
    def is_feedback_visible(self) -> bool:
        """True once feedback is published and the student's deadline has passed. Uploads are then closed."""
        return self.assignment.is_published and not self.grade.deadline.is_in_future

    @property
    def is_late(self) -> bool:
        variant = self.current_variant
        deadline = self.grade.deadline.get_make_up_deadline(
            variant.created_at if variant and variant.revision else None
        )
        return self.grade.status != "excused" and deadline.count_late_days(get_current_time()) > 0

    @property
    def remaining_feedback_requests(self) -> int:
        return max(0, self.policy.marked_attempts - sum(map(_uses_feedback_request, self.grade.submissions)))

    def find_visible_grade(self, submission: Submission) -> Grade | None:
        """Return the grade to show with `submission`, if the student may see one.

        After publication, that is the student's grade, whichever submission it comes from. Before, it is the
        automatic grade of a submission for which they requested early feedback.
        """
        if self.is_feedback_visible:
            return self.grade
        # A blank submission uses no feedback request, so it must reveal nothing.
        if submission.result is None or not _uses_feedback_request(submission):
            return None
        extensions = [adjustment for adjustment in self.inputs.adjustments if adjustment.kind == "extension"]
        grade = compute_grade(replace(self.inputs, adjustments=extensions), submission.id)
        return replace(grade, submissions=[submission])  # It must not claim to be the attempt that counts.

    def validate_answer_formats(self, submission: Submission) -> list[tuple[bool, str]]:
        """Return the self-check's (is_valid, message) for each question, or [] if the code has not run."""
        record = self.course.gradebook.submissions.find_execution_record(submission.id)
        if record is None or submission.variant_id is None:
            return []
        data_files = self.course.gradebook.variants.get_variant(submission.variant_id).files
        return [validate_run_answer(spec, record.first, data_files) for spec in self.assignment.questions]


def get_student_view(course: Course, assignment_name: str, student_id: str) -> StudentAssignmentView:
    return StudentAssignmentView(course, load_grade_inputs(course, assignment_name, student_id)[0])


def list_student_views(course: Course, student_id: str) -> list[StudentAssignmentView]:
    """Return a view of each assignment that was released to anyone, since a late enrollee must ask for theirs."""
    gradebook = course.gradebook
    return [
        get_student_view(course, name, student_id)
        for name in gradebook.assignments.list_names()
        if is_released_to_student(course, name, student_id) or gradebook.variants.list_records(name)
    ]


def get_student_status(grade: Grade, current_variant: VariantRecord | None) -> StudentStatus:
    """Return the state of a student's work on an assignment that has variants."""
    selected = grade.selected_submission
    if grade.status == "excused":
        return "excused"
    if current_variant is None:
        return "unreleased"
    if current_variant.revision and (selected is None or selected.variant_id != current_variant.id):
        return "make_up"
    if selected is None:
        return "missing"
    if selected.is_unreadable:
        return "unreadable"
    return "blank" if selected.is_blank else "submitted"


def is_released_to_student(course: Course, assignment_name: str, student_id: str) -> bool:
    return course.gradebook.variants.find_current_id(assignment_name, student_id) is not None


def store_upload(
    course: Course, assignment_name: str, student_id: str, file_name: str, content: bytes, *, request_feedback: bool
) -> int:
    """Store an upload if the rules allow it, and return its submission id after it is committed.

    An upload that repeats the previous one, as a double click does, returns that one's id.
    """
    gradebook, upload_time = course.gradebook, get_current_time()
    if message := find_size_limit_error(file_name, [len(content)], course.settings.limits):
        raise GoodfitError(message)
    with gradebook.begin_transaction():  # Two concurrent uploads must not both use the last feedback request.
        view = get_student_view(course, assignment_name, student_id)
        repeated = _find_repeated_upload(view, file_name, content)
        if (
            request_feedback
            and not (repeated and repeated.is_feedback_requested)
            and not view.remaining_feedback_requests
        ):
            raise GoodfitError(
                "You have no early feedback requests left. Upload the file again without asking for one."
            )
        if repeated is None:
            _check_upload_allowed(view, upload_time)
        incoming = IncomingSubmission(file_name, {file_name: content}, {"id": student_id}, PORTAL_LMS, upload_time)
        submission_id = (
            repeated.id
            if repeated
            else store_submission(gradebook, assignment_name, incoming, StudentIndex([view.grade.student]))
        )
        if request_feedback:
            gradebook.submissions.set_feedback_requested(submission_id)
    return submission_id


def _uses_feedback_request(submission: Submission) -> bool:
    return submission.is_feedback_requested and not (submission.is_unreadable or submission.is_blank)


def _find_repeated_upload(view: StudentAssignmentView, file_name: str, content: bytes) -> Submission | None:
    if not view.grade.submissions or view.is_feedback_visible:
        return None
    last = view.grade.submissions[-1]
    variant_id = view.course.gradebook.variants.find_current_id(view.assignment.name, view.grade.student.id)
    is_repeated = (last.lms, last.digest, last.variant_id) == (PORTAL_LMS, compute_digest({"": content}), variant_id)
    # A new name can make the same bytes readable, since the extension determines how they are parsed.
    return last if is_repeated and last.source == file_name else None


def _check_upload_allowed(view: StudentAssignmentView, upload_time: datetime) -> None:
    uploads = [submission for submission in view.grade.submissions if submission.lms == PORTAL_LMS]
    if view.is_feedback_visible:
        raise GoodfitError("Feedback has been published, so this assignment is closed. Ask the staff for an extension.")
    if len(uploads) >= MAX_UPLOAD_COUNT:
        raise GoodfitError(
            f"You have made {MAX_UPLOAD_COUNT} uploads, which is the limit. Send your file to the staff."
        )
    wait_seconds = (uploads[-1].received_at + MIN_UPLOAD_INTERVAL - upload_time).total_seconds() if uploads else 0
    if wait_seconds > 0:
        raise RateLimitError(
            "You have only just uploaded a file, so this one was not accepted. "
            f"Try again in {math.ceil(wait_seconds)} seconds."
        )
