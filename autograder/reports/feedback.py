"""Each student's self-contained feedback page. It is built from results alone, so it shows no expected value."""

import hashlib
from collections.abc import Sequence
from functools import partial

from markupsafe import Markup

from autograder import __version__
from autograder.course.datetimes import format_datetime
from autograder.course.directory import Course
from autograder.course.grades import Grade, find_selected_record
from autograder.kit.answers.figure_models import FigureAnswer
from autograder.kit.protocol import ExecutionRecord
from autograder.reports.plot_svg import render_axes
from autograder.reports.rendering import render_report_template
from autograder.utils.files import write_file_atomically
from autograder.utils.parallel import map_in_forks

_MAX_AXES_PER_FIGURE = 9


def render_feedback_body(course: Course, grade: Grade, record: ExecutionRecord | None = None) -> Markup:
    """Render the feedback without a heading. `record` is the selected submission's, and is loaded if omitted."""
    record = record or find_selected_record(course, grade)
    return render_report_template(
        "feedback_body.html",
        grade=grade,
        result=grade.selected_result,
        plots=_render_plots(grade, record) if record else {},
        format_datetime=partial(format_datetime, zone=course.settings.zone),
    )


def render_feedback_content(
    course: Course, assignment_name: str, grade: Grade, record: ExecutionRecord | None = None
) -> Markup:
    """Render the feedback under a heading that names the assignment and the student."""
    return render_report_template(
        "feedback_content.html",
        course_title=course.settings.title,
        assignment_name=assignment_name,
        student=grade.student,
        body=render_feedback_body(course, grade, record),
    )


def write_feedback_page(
    course: Course, assignment_name: str, grade: Grade, record: ExecutionRecord | None = None
) -> None:
    path = course.get_feedback_path(assignment_name, grade.student.id)
    if grade.status == "missing":
        path.unlink(missing_ok=True)  # Its submission has been assigned to another student.
        return
    content = render_feedback_content(course, assignment_name, grade, record)
    page = render_report_template(
        "feedback.html", assignment_name=assignment_name, student=grade.student, content=content
    )
    write_file_atomically(path, _build_first_line(course, grade) + page.encode())


def update_feedback_pages(course: Course, assignment_name: str, grades: Sequence[Grade]) -> None:
    """Rewrite the pages that do not show these grades."""
    stale_grades = [grade for grade in grades if not _is_page_current(course, assignment_name, grade)]
    list(map_in_forks(partial(write_feedback_page, course, assignment_name), stale_grades))


def _render_plots(grade: Grade, record: ExecutionRecord) -> dict[str, list[Markup]]:
    plots = {}
    for result in grade.question_results:
        answer = record.first.find_answer(result.name, result.counted)
        if isinstance(answer, FigureAnswer) and (nonempty_axes := [axes for axes in answer.panels if axes.marks]):
            plots[result.name] = [render_axes(axes) for axes in nonempty_axes[:_MAX_AXES_PER_FIGURE]]
    return plots


def _build_first_line(course: Course, grade: Grade) -> bytes:
    """Return the doctype with a hash of all the page's inputs, by which a stale page is detected."""
    inputs = repr((__version__, course.settings.title, course.settings.time_zone, grade))
    return f"<!doctype html><!-- {hashlib.sha256(inputs.encode()).hexdigest()[:16]} -->\n".encode()


def _is_page_current(course: Course, assignment_name: str, grade: Grade) -> bool:
    path = course.get_feedback_path(assignment_name, grade.student.id)
    if not path.exists() or grade.status == "missing":
        return not path.exists() and grade.status == "missing"
    with path.open("rb") as page:
        return page.readline() == _build_first_line(course, grade)
