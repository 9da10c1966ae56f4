"""Exports grades and feedback. Staff see every warning before the download."""

import base64

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from autograder.course.permissions import Permission
from autograder.errors import ColumnRequiredError, GoodfitError
from autograder.utils.files import InputFile
from autograder.web.access import require_permission
from autograder.web.confirmation import build_confirmation_fields, has_confirmed
from autograder.web.context import get_course, list_settings_warnings, send_download
from autograder.web.forms import ExportForm, parse_form
from autograder.workflows.export import export_feedback, export_grades

blueprint = Blueprint("export", __name__, url_prefix="/staff")


@blueprint.post("/assignments/<name>/export")
@require_permission(Permission.EXPORT_GRADES)
def download_export(name: str) -> ResponseReturnValue:
    """Send the file, or a page that asks for the column or lists the warnings, and then repeats this request."""
    form = parse_form(ExportForm)
    target = form.to.data
    fields = {"to": target, "column": form.column.data or ""}
    if form.feedback.data:
        fields["feedback"] = "yes"
        exported, file_name = export_feedback(get_course(), name, target), f"{name}-feedback.zip"
    else:
        sheet = None if target == "csv" else _read_sheet(form)
        fields["encoded_sheet"] = base64.urlsafe_b64encode(sheet.content).decode() if sheet else ""
        try:
            exported = export_grades(get_course(), name, target, sheet, form.column.data or None)
        except ColumnRequiredError as error:
            del fields["column"]
            return render_template("staff/export_column.html", name=name, headings=error.headings, fields=fields)
        file_name = f"{name}-{target}.csv"
    all_warnings = [*list_settings_warnings(), *exported.warnings]  # Every staff page shows the first kind.
    if not all_warnings or has_confirmed(all_warnings):
        return send_download(exported.content, file_name)
    return render_template(
        "staff/export_review.html",
        name=name,
        file_name=file_name,
        warnings=exported.warnings,
        fields=fields | build_confirmation_fields(all_warnings),
    )


def _read_sheet(form: ExportForm) -> InputFile:
    content = form.sheet.data.read() if form.sheet.data else form.encoded_sheet.data
    if not content:
        raise GoodfitError("Choose the sheet that you downloaded from the LMS.")
    return InputFile("the sheet", content)
