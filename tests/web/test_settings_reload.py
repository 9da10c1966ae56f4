"""Edits to course.toml while the portal runs."""

import pytest

from tests.helpers import CORRECT_NOTEBOOK
from tests.web.clients import STUDENT_URL


@pytest.mark.parametrize("settings", ["due = 2020-01-01 25:00", "late_percent = 5", 'attempt = "latest'])
def test_invalid_edit_keeps_the_last_valid_settings(released_course, student, staff, settings):
    released_course.write_assignment_settings("due = 2999-01-01")
    student.get(STUDENT_URL)
    released_course.write_assignment_settings(settings)
    page = student.get(STUDENT_URL).text
    assert "01 Jan 2999" in page
    assert "course.toml" not in page
    assert "course.toml: " in staff.get("/staff/").text


def test_upload_is_graded_while_the_settings_file_is_missing(released_course, student, staff):
    (released_course.root / "course.toml").unlink()
    assert "Self-check" in student.upload_file(CORRECT_NOTEBOOK).text
    assert "course.toml cannot be read" in staff.get("/staff/").text


def test_message_disappears_once_the_settings_are_fixed(released_course, staff):
    released_course.write_assignment_settings("due = ")
    assert "last valid settings" in staff.get("/staff/").text
    released_course.write_assignment_settings("due = 2999-01-01")
    assert "last valid settings" not in staff.get("/staff/").text


def test_staff_are_told_of_a_misspelled_assignment_name(released_course, staff):
    released_course.write_assignment_settings("due = 2999-01-01", "qudratic")
    assert "[assignments.qudratic] names no assignment" in staff.get("/staff/").text
