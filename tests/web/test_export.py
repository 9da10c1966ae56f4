"""The steps between the export form and the download."""

import io

from tests.helpers import CORRECT_NOTEBOOK, extract_zip
from tests.lms.sheets import CANVAS_SHEET
from tests.web.clients import STAFF_URL
from tests.web.forms import submit_form

EXPORT_URL = f"{STAFF_URL}/export"
HEADING = "HW 1: Quadratic (2010509)"


def export_to_canvas(staff, sheet=CANVAS_SHEET, **form):
    return staff.post(EXPORT_URL, to="canvas", sheet=(io.BytesIO(sheet.encode()), "sheet.csv"), **form)


def override_total(staff, student_id, value):
    staff.post(f"{STAFF_URL}/students/{student_id}", kind="override", value=value, reason="Oral exam")


def test_export_without_warnings_is_downloaded_at_once(staff):
    for student_id in ("0012", "s2", "s3"):
        override_total(staff, student_id, "7")
    assert "attachment" in staff.post(EXPORT_URL, to="csv").headers["Content-Disposition"]


def test_every_warning_is_shown_before_the_download(released_course, staff):
    student_ids = [f"e{index}" for index in range(7)]
    roster = "student_id,name,email\n" + "".join(f"{name},N {name},{name}@example.org\n" for name in student_ids)
    released_course.run_command("roster", released_course.write_file("roster.csv", roster))
    sheet = "".join(CANVAS_SHEET.splitlines(keepends=True)[:3])
    for index, student_id in enumerate(student_ids):
        override_total(staff, student_id, "7")
        sheet += f"N {student_id},{index + 1},{student_id},{student_id},Section 1,4.00,EX,85.00\n"
    page = export_to_canvas(staff, sheet, column=HEADING)
    assert [name for name in student_ids if f"{name} is excused in Canvas" not in page.text] == []
    assert "attachment" in submit_form(staff, page).headers["Content-Disposition"]


def test_warning_that_arose_after_the_review_is_shown_too(released_course, staff):
    page = staff.post(EXPORT_URL, to="csv")
    released_course.grade_files({"s2.ipynb": b"{"})
    assert "1 unreadable: s2" in submit_form(staff, page).text


def test_canvas_column_is_chosen_from_the_sheet_and_remembered(staff):
    override_total(staff, "0012", "8")
    large_sheet = CANVAS_SHEET.replace("Section 1", "S" * 120_000)  # It exceeds Flask's default for a form field.
    column_page = export_to_canvas(staff, large_sheet)
    assert f'value="{HEADING}"' in column_page.text
    download = submit_form(staff, submit_form(staff, column_page, column=HEADING))
    assert download.text.splitlines()[-1].endswith(",20.00")
    assert "Review the export" in export_to_canvas(staff).text


def test_lms_feedback_zip_for_portal_uploads_gives_the_reason(student, staff):
    student.upload_file(CORRECT_NOTEBOOK)
    assert "were uploaded to the portal" in staff.post(EXPORT_URL, to="canvas", feedback="").text


def test_feedback_zip_is_downloaded_after_the_open_deadline_warning(released_course, student, staff):
    released_course.write_assignment_settings("due = 2999-01-01")
    student.upload_file(CORRECT_NOTEBOOK)
    page = staff.post(EXPORT_URL, to="csv", feedback="")
    assert "the assignment is still open" in page.text
    assert list(extract_zip(submit_form(staff, page).data)) == ["s2.html"]
