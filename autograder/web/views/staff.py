"""The staff's pages."""

from collections import Counter
from dataclasses import replace
from functools import partial

from flask import Blueprint, Response, abort, current_app, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from autograder.course.adjustments import AdjustmentRequest, NoChangeError
from autograder.course.grades import compute_grade, find_selected_record, list_grades, load_grade_inputs
from autograder.course.permissions import Permission
from autograder.course.student_access import get_student_status
from autograder.reports.feedback import render_feedback_body
from autograder.web.access import require_permission
from autograder.web.confirmation import run_with_confirmation
from autograder.web.context import get_course, get_current_user, get_upload_queue, send_download
from autograder.web.forms import AdjustmentForm, AssignForm, LoginLinkForm, PublishForm, parse_form
from autograder.workflows import export, login_links
from autograder.workflows.adjust import adjust_grade, list_adjustment_history
from autograder.workflows.grader_factory import resolve_assignment
from autograder.workflows.manual_grading import get_last_adjustment_id
from autograder.workflows.publish import set_feedback_published
from autograder.workflows.report import build_class_report

blueprint = Blueprint("staff", __name__, url_prefix="/staff")
_REPORT_CONTENT_SECURITY_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'; base-uri 'none'; form-action 'none'"
)


@blueprint.get("/")
@require_permission(Permission.VIEW_GRADES)
def show_home() -> str:
    course = get_course()
    assignments = course.gradebook.assignments
    rows = [
        (assignments.get_assignment(name), Counter(grade.status for grade in list_grades(course, name)))
        for name in assignments.list_names()
    ]
    return render_template("staff/home.html", rows=rows, settings=course.settings)


@blueprint.post("/links")
@require_permission(Permission.MANAGE_LOGIN_LINKS)
def update_student_links() -> ResponseReturnValue:
    form = parse_form(LoginLinkForm)
    if not form.revoke.data:
        table = current_app.extensions["recent_link_tables"].get_or_create_table(
            get_course(), request.url_root, get_current_user(), form.student.data
        )
        return send_download(table.content, "links.csv")
    user, had_link = login_links.revoke_link(get_course(), "student", form.student.data or "")
    flash(f"{user.name} has no link now, and is signed out." if had_link else f"{user.name} has no link to revoke.")
    return redirect(url_for(".show_home"), 303)


@blueprint.get("/assignments/<name>")
@require_permission(Permission.VIEW_GRADES)
def show_assignment(name: str) -> str:
    course = get_course()
    assignment, grades = course.gradebook.assignments.get_assignment(name), list_grades(course, name)
    warnings = export.list_missing_grade_warnings(course, name, grades) + export.list_open_deadline_warnings(
        course, grades
    )
    variants = {record.student_id: record for record in course.gradebook.variants.list_records(name)}
    # An otter assignment has no variants, and needs no release.
    statuses = {
        grade.student.id: get_student_status(grade, variants.get(grade.student.id)) for grade in grades if variants
    }
    return render_template(
        "staff/assignment.html",
        assignment=assignment,
        grades=grades,
        statuses=statuses,
        warnings=warnings,
        unmatched_submissions=course.gradebook.submissions.list_unmatched(name),
    )


@blueprint.post("/assignments/<name>/assign")
@require_permission(Permission.ADJUST_GRADES)
def assign_submission(name: str) -> ResponseReturnValue:
    form, assignment_url = parse_form(AssignForm), url_for(".show_assignment", name=name)
    assign = partial(get_upload_queue().assign_submission, name, form.submission_id.data, form.student.data)
    next_step = (
        "It is being graded."
        if run_with_confirmation(assign, assignment_url)
        else f"Run `goodfit grade {name}` to grade it."
    )
    flash(f"Submission {form.submission_id.data} now belongs to {form.student.data}. {next_step}")
    return redirect(assignment_url, 303)


@blueprint.get("/assignments/<name>/report")
@require_permission(Permission.VIEW_GRADES)
def show_report(name: str) -> ResponseReturnValue:
    course = get_course()
    # The name must be a released assignment's, since `resolve_assignment` also accepts a path on the server.
    ref = resolve_assignment(course.gradebook.assignments.get_assignment(name).name, course)
    return build_class_report(course, ref), {"Content-Security-Policy": _REPORT_CONTENT_SECURITY_POLICY}


@blueprint.post("/assignments/<name>/publish")
@require_permission(Permission.PUBLISH_FEEDBACK)
def publish_feedback(name: str) -> ResponseReturnValue:
    is_published = parse_form(PublishForm).published.data == "yes"
    assignment_url = url_for(".show_assignment", name=name)
    run_with_confirmation(partial(set_feedback_published, get_course(), name, is_published), assignment_url)
    flash(
        "Feedback is published. Students see theirs once their own deadline has passed."
        if is_published
        else "Feedback is hidden."
    )
    return redirect(assignment_url, 303)


@blueprint.get("/assignments/<name>/students/<student_id>")
@require_permission(Permission.VIEW_GRADES)
def show_student(name: str, student_id: str) -> str:
    course = get_course()
    inputs = load_grade_inputs(course, name, student_id)[0]
    grade = displayed_grade = compute_grade(inputs)
    submission = grade.find_submission(request.args.get("attempt", type=int)) or grade.selected_submission
    if submission is not None and submission is not grade.selected_submission:
        displayed_grade = compute_grade(inputs, submission.id)
    record = find_selected_record(course, displayed_grade)
    return render_template(
        "staff/student.html",
        assignment=inputs.assignment,
        grade=grade,
        last_seen_id=get_last_adjustment_id(inputs),
        written_results=[result for result in displayed_grade.question_results if result.needs_staff],
        submission=submission,
        cells=record.request.program.cells if record else [],
        feedback=render_feedback_body(course, displayed_grade, record),
        history=list_adjustment_history(course, name, student_id),
    )


@blueprint.get("/submissions/<int(max=1000000000):submission_id>/<int:file_index>")
@require_permission(Permission.VIEW_GRADES)
def download_submitted_file(submission_id: int, file_index: int) -> Response:
    gradebook = get_course().gradebook
    submission = gradebook.submissions.find_submission(submission_id)
    if submission is None or file_index >= len(submission.file_hashes):
        abort(404)
    path, content_hash = list(submission.file_hashes.items())[file_index]
    return send_download(gradebook.blobs.get_content(content_hash), path.rpartition("/")[2])


@blueprint.post("/assignments/<name>/students/<student_id>")
@require_permission(Permission.ADJUST_GRADES)
def save_adjustment(name: str, student_id: str) -> ResponseReturnValue:
    form = parse_form(AdjustmentForm)
    adjustment_request = AdjustmentRequest(
        student_id=student_id,
        kind=form.kind.data,
        reason=form.reason.data or "",
        made_by=get_current_user().name,
        value=form.value.data or "",
        is_withdrawal=form.undo.data,
        question_name=form.question.data or None,
        submission_id=form.submission_id.data,
        comment=form.comment.data or "",
        last_seen_id=form.last_seen_id.data,
    )
    student_url = url_for(".show_student", name=name, student_id=student_id, attempt=request.args.get("attempt"))
    try:
        summary = run_with_confirmation(
            lambda is_confirmed: adjust_grade(
                get_course(), name, replace(adjustment_request, is_confirmed=is_confirmed)
            ),
            student_url,
        )
        flash(f"{student_id}: {summary.description}.")
    except NoChangeError as error:
        flash(str(error))
    return redirect(student_url, 303)
