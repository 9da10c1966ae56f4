"""Changes that staff must confirm, or that would have no effect."""

import pytest

from autograder.workflows.publish import set_feedback_published
from tests.helpers import CORRECT_NOTEBOOK, wait_until
from tests.web.clients import STAFF_URL, STUDENT_URL, AppClient
from tests.web.forms import submit_form

S2_URL = f"{STAFF_URL}/students/s2"


def is_published(course):
    return course.course.gradebook.assignments.get_assignment("quadratic").is_published


def override_total(client, value, page=None, **values):
    return submit_form(client, page or client.get(S2_URL), "comment", value=value, **{"reason": "Appeal"} | values)


@pytest.fixture
def published_course(released_course):
    released_course.write_assignment_settings("due = 2020-01-01")
    set_feedback_published(released_course.course, "quadratic", True)
    return released_course


def test_publishing_without_a_deadline_needs_confirmation(released_course, staff):
    page = staff.post(f"{STAFF_URL}/publish", published="yes")
    assert "would close uploads now for 3 students" in page.text
    assert not is_published(released_course)
    submit_form(staff, page)
    assert is_published(released_course)


def test_hiding_after_the_deadline_needs_confirmation(published_course, staff):
    page = staff.post(f"{STAFF_URL}/publish", published="no")
    assert is_published(published_course)
    submit_form(staff, page)
    assert not is_published(published_course)


def test_extension_after_publication_needs_confirmation(published_course, student, staff):
    page = staff.post(S2_URL, kind="extension", value="2999-01-01T12:00", reason='"Ill" <again>')
    assert "is closed" in student.get(STUDENT_URL).text
    assert "&#34;Ill&#34; &lt;again&gt;" in submit_form(staff, page).text
    assert "(your extension)" in student.get(STUDENT_URL).text


def test_replacing_an_unseen_override_needs_confirmation(released_course, app, staff):
    stale_page = staff.get(S2_URL)
    override_total(AppClient(app, "staff", "Other TA"), "7")
    page = override_total(staff, "4", stale_page)
    assert "Other TA gave s2 7 for the total" in page.text
    assert released_course.export_grades()["s2"] == 7
    submit_form(staff, page)
    assert released_course.export_grades()["s2"] == 4


def test_replacing_a_seen_override_needs_no_confirmation(released_course, app, staff):
    override_total(AppClient(app, "staff", "Other TA"), "7")
    override_total(staff, "4")
    assert released_course.export_grades()["s2"] == 4


def test_confirmation_does_not_cover_a_score_saved_after_it_was_shown(released_course, app, staff):
    other_staff, stale_page = AppClient(app, "staff", "Other TA"), staff.get(S2_URL)
    override_total(other_staff, "7")
    page = override_total(staff, "4", stale_page)
    override_total(other_staff, "8")
    assert "Other TA gave s2 8" in submit_form(staff, page).text
    assert released_course.export_grades()["s2"] == 8


def test_withdrawal_with_nothing_in_force_says_so(released_course, staff):
    assert "so nothing was withdrawn" in override_total(staff, "", undo="").text
    assert released_course.course.gradebook.adjustments.list_adjustments("quadratic") == []


def test_student_sees_the_comment_and_not_the_reason(published_course, student, staff):
    override_total(staff, "7", reason="Internal: let it go", comment="Oral exam passed")
    page = student.get(STUDENT_URL).text
    assert "Oral exam passed" in page
    assert "Internal" not in page


def test_assigning_a_students_submission_needs_confirmation(released_course, student, staff):
    student.upload_file(CORRECT_NOTEBOOK)
    page = submit_form(staff, staff.get(S2_URL), "student", student="s3")
    assert "(s2), who would lose it" in page.text
    assert released_course.export_grades()["s2"] == 10
    submit_form(staff, page)
    wait_until(lambda: released_course.export_grades() == {"0012": "missing", "s2": "missing", "s3": 10})


def test_unmatched_file_is_assigned_and_graded(released_course, staff):
    released_course.grade_files({"homework.ipynb": CORRECT_NOTEBOOK})
    submit_form(staff, staff.get(STAFF_URL), "student", student="s3")
    wait_until(lambda: released_course.export_grades()["s3"] == 10)
