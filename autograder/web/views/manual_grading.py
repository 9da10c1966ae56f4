"""The page on which staff score one manually graded question across the class."""

from collections.abc import Sequence

from flask import Blueprint, abort, flash, redirect, render_template, request
from flask.typing import ResponseReturnValue

from autograder.course.permissions import Permission
from autograder.kit.question_spec import QuestionSpec
from autograder.web.access import require_permission
from autograder.web.context import get_course, get_current_user
from autograder.web.forms import ScoresForm, parse_form
from autograder.workflows.manual_grading import ScoreEntry, get_manual_grading_page, save_scores

blueprint = Blueprint("manual_grading", __name__, url_prefix="/staff")


@blueprint.get("/assignments/<name>/marking/<question_name>")
@require_permission(Permission.ADJUST_GRADES)
def show_question(name: str, question_name: str) -> str:
    return _render_question(name, _get_spec_or_404(name, question_name))


@blueprint.post("/assignments/<name>/marking/<question_name>")
@require_permission(Permission.ADJUST_GRADES)
def save_question_scores(name: str, question_name: str) -> ResponseReturnValue:
    spec = _get_spec_or_404(name, question_name)
    entries = [
        ScoreEntry(
            student_id=card["student_id"],
            submission_id=card["submission_id"],
            last_seen_id=card["conflict_id"] if card["resolution"] == "replace" else card["last_seen_id"],
            value=card["value"],
            comment=card["comment"],
        )
        for card in parse_form(ScoresForm).cards.data
        if card["resolution"] != "keep"
    ]
    summary = save_scores(get_course(), name, question_name, entries, get_current_user().name)
    if summary.messages:
        flash(" ".join(summary.messages))
    if summary.unsaved_entries:
        return _render_question(name, spec, summary.unsaved_entries)
    return redirect(request.path, 303)


def _get_spec_or_404(assignment_name: str, question_name: str) -> QuestionSpec:
    specs = get_course().gradebook.assignments.get_assignment(assignment_name).questions
    spec = next((spec for spec in specs if spec.name == question_name and spec.is_manual), None)
    return spec or abort(404, "There is no such written question.")


def _render_question(assignment_name: str, spec: QuestionSpec, unsaved_entries: Sequence[ScoreEntry] = ()) -> str:
    page = get_manual_grading_page(get_course(), assignment_name, spec.name, unsaved_entries)
    return render_template("staff/manual_grading.html", name=assignment_name, spec=spec, page=page)
