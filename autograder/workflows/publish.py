"""Publishes and hides an assignment's feedback."""

from autograder.course.directory import Course
from autograder.course.grades import list_grades
from autograder.errors import ConfirmationRequiredError
from autograder.utils.text import format_count


def set_feedback_published(
    course: Course, assignment_name: str, is_published: bool, *, is_confirmed: bool = False
) -> None:
    """Publish or hide feedback. A student cannot upload while their feedback is visible.

    Raises:
        ConfirmationRequiredError: If this would close uploads that have no deadline, or reopen closed ones.
    """
    assignment = course.gradebook.assignments.get_assignment(assignment_name)
    grades = list_grades(course, assignment_name)
    if is_published != assignment.is_published and not is_confirmed:
        if is_published and (count := sum(grade.deadline.due is None for grade in grades)):
            raise ConfirmationRequiredError(
                f"{assignment_name} has no deadline, so publishing its feedback would close uploads now "
                f"for {format_count(count, 'student')}."
            )
        if not is_published and (count := sum(not grade.deadline.is_in_future for grade in grades)):
            raise ConfirmationRequiredError(
                f"Hiding the feedback would reopen uploads for {format_count(count, 'student')}, "
                "who may already have read it."
            )
    course.gradebook.assignments.set_published(assignment_name, is_published)
