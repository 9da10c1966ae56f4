"""The staff's pages and forms."""

import io

from tests.helpers import CORRECT_NOTEBOOK, PARTLY_CORRECT_NOTEBOOK
from tests.lms.sheets import MOODLE_SHEET
from tests.web.clients import STAFF_URL
from tests.web.forms import submit_form


def test_home_page_shows_the_deadline_and_status_counts(released_course, staff):
    released_course.write_assignment_settings("due = 2020-01-01")
    page = staff.get("/staff/").text
    assert "01 Jan 2020" in page
    assert "3 missing" in page


def test_student_page_shows_the_requested_attempt(student, staff):
    for notebook in (PARTLY_CORRECT_NOTEBOOK, CORRECT_NOTEBOOK):
        student.upload_file(notebook)
    assert "10 <small>out of 10" in staff.get(f"{STAFF_URL}/students/s2").text
    assert "8 <small>out of 10" in staff.get(f"{STAFF_URL}/students/s2?attempt=1").text


def test_student_page_lists_the_adjustment_history(staff):
    staff.post(f"{STAFF_URL}/students/s2", kind="excusal", reason="Ill")
    assert 'by TA. <span class="muted">Ill</span>' in staff.get(f"{STAFF_URL}/students/s2").text


def test_undo_button_withdraws_an_adjustment(released_course, staff):
    staff.post(f"{STAFF_URL}/students/s2", kind="override", value="7", reason="Oral exam")
    assert released_course.export_grades()["s2"] == 7
    staff.post(f"{STAFF_URL}/students/s2", kind="override", reason="Wrong student", undo="")
    assert released_course.export_grades()["s2"] == "missing"


def test_export_fills_the_uploaded_sheet(staff):
    staff.post(f"{STAFF_URL}/students/0012", kind="override", value="7", reason="Oral exam")
    response = staff.post(f"{STAFF_URL}/export", to="moodle", sheet=(io.BytesIO(MOODLE_SHEET.encode()), "sheet.csv"))
    assert "ann@example.org,Submitted,70.00" in submit_form(staff, response).text


def test_revoke_button_signs_the_student_out(student, staff):
    staff.post("/staff/links", student="s2", revoke="")
    assert student.get("/assignments/").status_code == 401
