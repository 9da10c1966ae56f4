"""Records adjustments, and lists their history."""

from dataclasses import dataclass
from typing import NamedTuple

from autograder.course.adjustments import AdjustmentRequest, describe_adjustment, record_adjustment
from autograder.course.datetimes import format_datetime
from autograder.course.directory import Course
from autograder.course.grades import Grade, get_grade
from autograder.reports.feedback import update_feedback_pages


@dataclass(frozen=True)
class AdjustmentSummary:
    description: str
    grade: Grade


class HistoryRow(NamedTuple):
    made_at: str
    student_id: str
    description: str
    made_by: str
    reason: str
    comment: str


def adjust_grade(course: Course, assignment_name: str, request: AdjustmentRequest) -> AdjustmentSummary:
    """Record an adjustment, update the student's feedback page, and return the new grade."""
    adjustment = record_adjustment(course, assignment_name, request)
    grade = get_grade(course, assignment_name, adjustment.student_id)
    update_feedback_pages(course, assignment_name, [grade])
    description, due = describe_adjustment(adjustment, course.settings.zone), grade.deadline.due
    if adjustment.due is not None and due is not None and adjustment.due < due:
        description += f", but their later deadline of {format_datetime(due, course.settings.zone)} applies"
    if adjustment.score is not None and adjustment.question_name:
        in_force = grade.question_overrides.get(adjustment.question_name)
        if in_force is None or in_force.made_at != adjustment.made_at:
            description += ", for an answer that is not in the attempt that counts"
    return AdjustmentSummary(description, grade)


def list_adjustment_history(course: Course, assignment_name: str, student_id: str | None = None) -> list[HistoryRow]:
    """Return the adjustments of the class or of one student, oldest first."""
    gradebook, zone = course.gradebook, course.settings.zone
    student_id = None if student_id is None else gradebook.students.get_student(student_id).id
    assignment = gradebook.assignments.get_assignment(assignment_name)
    return [
        HistoryRow(
            format_datetime(adjustment.made_at, zone),
            adjustment.student_id,
            describe_adjustment(adjustment, zone),
            adjustment.made_by,
            adjustment.reason,
            adjustment.comment,
        )
        for adjustment in gradebook.adjustments.list_adjustments(assignment.name, student_id)
    ]
