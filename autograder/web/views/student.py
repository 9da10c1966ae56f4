"""A student's pages. No URL names a student: each page is for the one who is signed in."""

from pathlib import PureWindowsPath

from flask import Blueprint, Response, abort, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from autograder.course.permissions import Permission
from autograder.course.student_access import (
    StudentAssignmentView,
    get_student_view,
    is_released_to_student,
    list_student_views,
)
from autograder.errors import GoodfitError
from autograder.kit.answers.validation import NOT_A_GRADE_NOTICE
from autograder.reports.feedback import render_feedback_body
from autograder.utils.text import sanitize_text
from autograder.web.access import require_permission
from autograder.web.context import get_course, get_current_user, get_upload_queue, send_download
from autograder.web.forms import UploadForm, parse_form

blueprint = Blueprint("student", __name__, url_prefix="/assignments")
_RESULT_TIMEOUT_SECONDS = 2  # Most uploads are graded sooner, so the receipt and the result are on one page.
_MAX_FILE_NAME_LENGTH = 150


@blueprint.get("/")
@require_permission(Permission.SUBMIT_ASSIGNMENTS)
def show_home() -> str:
    return render_template("student/home.html", views=list_student_views(get_course(), get_current_user().name))


@blueprint.get("/<name>")
@require_permission(Permission.SUBMIT_ASSIGNMENTS)
def show_assignment(name: str) -> str:
    course, view = get_course(), _get_view_or_404(name)
    has_feedback = view.is_feedback_visible and view.grade.status != "missing"
    feedback = render_feedback_body(course, view.grade) if has_feedback else None
    return render_template(
        "student/assignment.html", view=view, feedback=feedback, limit_mb=course.settings.limits.file_mb
    )


@blueprint.get("/<name>/handout")
@require_permission(Permission.SUBMIT_ASSIGNMENTS)
def download_handout(name: str) -> Response:
    view = _get_view_or_404(name)
    path = get_course().get_handout_path(view.assignment.name, view.grade.student.id)
    if not path.is_file():
        abort(404, "Your handout is missing. Ask the course staff to release it again.")
    return send_download(path.read_bytes(), f"{name}.zip")


@blueprint.post("/<name>")
@require_permission(Permission.SUBMIT_ASSIGNMENTS)
def upload_submission(name: str) -> ResponseReturnValue:
    student_id, form = _get_view_or_404(name).grade.student.id, parse_form(UploadForm)
    if not form.file.data:
        raise GoodfitError("Choose your notebook or zip first.")
    file_name = sanitize_text(PureWindowsPath(form.file.data.filename).name)[-_MAX_FILE_NAME_LENGTH:] or "upload"
    submission_id = get_upload_queue().submit_upload(
        name, student_id, file_name, form.file.data.read(), request_feedback=form.request_feedback.data
    )
    return redirect(url_for(".show_submission", name=name, submission_id=submission_id), 303)


@blueprint.get("/<name>/attempts/<int:submission_id>")
@require_permission(Permission.SUBMIT_ASSIGNMENTS)
def show_submission(name: str, submission_id: int) -> ResponseReturnValue:
    if _get_view_or_404(name).grade.find_submission(submission_id):
        get_upload_queue().wait_for_result(submission_id, _RESULT_TIMEOUT_SECONDS)
    view = _get_view_or_404(name)
    submission = view.grade.find_submission(submission_id) or abort(404, "You have no such attempt.")
    grade = view.find_visible_grade(submission)
    page = render_template(
        "student/submission.html",
        name=name,
        view=view,
        submission=submission,
        result=submission.result,
        feedback=grade and render_feedback_body(get_course(), grade),
        format_checks=[] if grade else view.validate_answer_formats(submission),
        not_a_grade_notice=NOT_A_GRADE_NOTICE,
    )
    return page, {} if submission.result else {"Refresh": "1"}


def _get_view_or_404(assignment_name: str) -> StudentAssignmentView:
    course, student_id = get_course(), get_current_user().name
    if not is_released_to_student(course, assignment_name, student_id):
        abort(404, "You have no such assignment.")
    return get_student_view(course, assignment_name, student_id)
