"""What the student's list, assignment page and receipt say about their work."""

import io
from datetime import timedelta

import pytest

from autograder.course import student_access
from autograder.workflows.demo_data import convert_script_to_notebook
from autograder.workflows.publish import set_feedback_published
from tests.helpers import (
    CORRECT_NOTEBOOK,
    PARTLY_CORRECT_NOTEBOOK,
    ROSTER_CSV,
    append_cell_to_solution,
    create_zip,
    edit_solution,
    extract_zip,
)
from tests.web.clients import STAFF_URL, STUDENT_URL, AppClient, add_written_question

LIST_URL = "/assignments/"


def download_starter(student):
    files = extract_zip(student.get(f"{STUDENT_URL}/handout").data)
    return next(content for name, content in files.items() if name.endswith(".ipynb"))


def publish_after_deadline(course):
    course.write_assignment_settings("due = 2020-01-01")
    set_feedback_published(course.course, "quadratic", True)


def test_list_says_that_the_only_upload_is_unreadable(student):
    student.upload_file(b"{")
    page = student.get(LIST_URL).text
    assert "could not be read" in page
    assert "Submitted" not in page


def test_list_says_that_the_only_upload_is_the_starter(student):
    student.upload_file(download_starter(student))
    assert "is the unedited starter" in student.get(LIST_URL).text


def test_list_announces_a_make_up_until_it_is_submitted(released_course, student):
    student.upload_file(CORRECT_NOTEBOOK)
    released_course.run_command("release", "quadratic", "--student", "s2", "--reseed")
    assert "A make-up was issued" in student.get(LIST_URL).text
    student.upload_file(b"{")
    assert "A make-up was issued" in student.get(STUDENT_URL).text
    student.upload_file(CORRECT_NOTEBOOK)
    assert "make-up" not in student.get(LIST_URL).text


def test_make_up_after_publication_says_that_it_needs_an_extension(released_course, student, staff):
    publish_after_deadline(released_course)
    released_course.run_command("release", "quadratic", "--student", "s2", "--reseed")
    assert "Ask the staff for an extension" in student.get(LIST_URL).text
    assert "needs an extension" in staff.get(STAFF_URL).text


def test_excused_student_gets_no_late_warning(released_course, student, staff):
    released_course.write_assignment_settings("due = 2020-01-01\nlate_percent_per_day = 15")
    staff.post(f"{STAFF_URL}/students/s2", kind="excusal", reason="Ill")
    page = student.get(STUDENT_URL).text
    assert "Excused" in page
    assert "deadline has passed" not in page


def test_late_enrollee_and_staff_are_told_of_the_missing_release(released_course, app, staff):
    released_course.run_command("roster", released_course.write_file("roster.csv", f"{ROSTER_CSV}s4,Di,d@example.org"))
    assert "Not released to you yet" in AppClient(app, "student", "s4").get(LIST_URL).text
    assert "goodfit release quadratic" in staff.get(STAFF_URL).text
    released_course.run_command("release", "quadratic")
    assert "goodfit release quadratic" not in staff.get(STAFF_URL).text


def test_double_click_on_upload_shows_the_receipt_and_uses_one_request(released_course, student, monkeypatch):
    monkeypatch.setattr(student_access, "MIN_UPLOAD_INTERVAL", timedelta(hours=1))
    released_course.write_assignment_settings("marked_attempts = 1")
    first = student.post(STUDENT_URL, file=(io.BytesIO(CORRECT_NOTEBOOK), "submission.ipynb"), request_feedback="on")
    second = student.upload_file(CORRECT_NOTEBOOK, request_feedback="on")
    assert second.request.path == first.location
    assert "10 <small>out of 10" in second.text


def test_same_bytes_under_another_name_are_a_new_upload(student):
    names = ("submission.pdf", "submission.ipynb")
    locations = {student.post(STUDENT_URL, file=(io.BytesIO(CORRECT_NOTEBOOK), name)).location for name in names}
    assert len(locations) == 2


@pytest.mark.parametrize("reason", ["is the unedited starter", "seems to be the notebook of another assignment"])
def test_blank_upload_is_explained_and_uses_no_feedback_request(released_course, student, reason):
    released_course.write_assignment_settings("marked_attempts = 1")
    student.upload_file(CORRECT_NOTEBOOK)
    other_notebook = convert_script_to_notebook(edit_solution("logistic"))
    content = download_starter(student) if "starter" in reason else other_notebook
    receipt = student.upload_file(content, request_feedback="on").text
    assert f"This file {reason}." in receipt
    assert "Another attempt counts instead." in receipt
    assert "FIX" not in receipt
    assert "(1 left)" in student.get(STUDENT_URL).text
    assert released_course.export_grades()["s2"] == 10


def test_receipt_and_staff_page_name_the_notebook_that_was_not_graded(student, staff):
    archive = create_zip({"quadratic.ipynb": CORRECT_NOTEBOOK, "final.ipynb": PARTLY_CORRECT_NOTEBOOK})
    message = "quadratic.ipynb was graded, and not final.ipynb."
    assert message in student.upload_file(archive).text
    assert message in staff.get(STAFF_URL).text


@pytest.mark.parametrize(
    ("form", "exported_grade", "expected_text"),
    [
        ({"kind": "override", "value": "7"}, 7, "7 <small>out of 12"),
        ({"kind": "override", "value": "1.5", "question": "reflection"}, 11.5, "11.5 <small>out of 12"),
        ({"kind": "excusal"}, "excused", '"total">Excused'),
    ],
)
def test_published_receipt_shows_the_exported_grade(
    released_course, student, staff, form, exported_grade, expected_text
):
    add_written_question(released_course)
    notebook = convert_script_to_notebook(append_cell_to_solution("quadratic", "reflection = 'It bends.'"))
    receipt_url = student.upload_file(notebook).request.path
    staff.post(f"{STAFF_URL}/students/s2", reason="Appeal", **form)
    publish_after_deadline(released_course)
    assert released_course.export_grades()["s2"] == exported_grade
    assert expected_text in student.get(receipt_url).text
