"""What a student can upload and see."""

import hashlib
import re
from datetime import timedelta

from autograder.course import student_access
from autograder.course.datetimes import format_datetime
from autograder.workflows.demo_data import convert_script_to_notebook
from autograder.workflows.upload_queue import UploadQueue
from tests.helpers import CORRECT_NOTEBOOK, PARTLY_CORRECT_NOTEBOOK, edit_solution
from tests.web.clients import STAFF_URL, STUDENT_URL, AppClient, parse_csrf_token


def mask_receipt(page, course, submission):
    """Mask exactly the CSRF token, the file's hash, the upload time and the student's two R² values."""
    answers = course.gradebook.submissions.find_execution_record(submission.id).first.final
    masked_texts = [
        parse_csrf_token(page),
        submission.digest,
        format_datetime(submission.submitted_at, course.settings.zone),
        *(f"{answers[name].values[0]:.6g}" for name in ("r_squared", "line_r_squared")),
    ]
    return re.sub("|".join(map(re.escape, masked_texts)), "MASKED", page)


def test_correct_and_wrong_submissions_look_the_same_before_publication(released_course, student):
    released_course.write_assignment_settings('attempt = "best"')
    wrong_code = edit_solution("quadratic", "r_squared = model", "r_squared = 0.9 * model")
    pages = [student.upload_file(file).text for file in (CORRECT_NOTEBOOK, convert_script_to_notebook(wrong_code))]
    course = released_course.course
    correct, wrong = course.gradebook.submissions.list_submissions("quadratic")
    assert correct.result.score > wrong.result.score
    assert hashlib.sha256(CORRECT_NOTEBOOK).hexdigest() in pages[0]
    assert "not your grade" in pages[0]
    assert mask_receipt(pages[0], course, correct) == mask_receipt(pages[1], course, wrong)
    assert "out of" not in student.get("/assignments/").text
    assert "out of" not in student.get(STUDENT_URL).text


def test_early_feedback_is_limited_to_marked_attempts(released_course, student):
    released_course.write_assignment_settings("marked_attempts = 1")
    assert "could not be read" in student.upload_file(b"", request_feedback="on").text
    assert (
        'name="request_feedback"> Show me the score and feedback for this upload (1 left)'
        in student.get(STUDENT_URL).text
    )
    assert "8 <small>out of 10" in student.upload_file(PARTLY_CORRECT_NOTEBOOK, request_feedback="on").text
    assert "with early feedback" in student.get(STUDENT_URL).text
    assert "no early feedback requests left" in student.upload_file(CORRECT_NOTEBOOK, request_feedback="on").text
    page = student.upload_file(CORRECT_NOTEBOOK).text
    assert "Self-check" in page
    assert "out of" not in page


def test_publication_shows_feedback_and_closes_uploads(released_course, student, staff):
    student.upload_file(PARTLY_CORRECT_NOTEBOOK)
    released_course.write_assignment_settings("due = 2020-01-01")
    staff.post(f"{STAFF_URL}/publish", published="yes")
    assert "8 <small>out of 10" in student.get(STUDENT_URL).text
    assert "8 out of 10" in student.get("/assignments/").text
    assert "is closed" in student.upload_file(CORRECT_NOTEBOOK).text
    assert released_course.export_grades() == {"0012": "missing", "s2": 8, "s3": "missing"}


def test_extension_hides_published_feedback_and_keeps_uploads_open(released_course, student, staff):
    student.upload_file(PARTLY_CORRECT_NOTEBOOK)
    released_course.write_assignment_settings("due = 2020-01-01")
    staff.post(f"{STAFF_URL}/students/s2", kind="extension", value="2999-01-01T12:00", reason="Ill")
    staff.post(f"{STAFF_URL}/publish", published="yes")
    page = student.get(STUDENT_URL).text
    assert "(your extension)" in page
    assert "out of" not in page
    assert "out of" not in student.upload_file(CORRECT_NOTEBOOK).text
    assert released_course.export_grades()["s2"] == 10


def test_assignment_page_states_the_late_penalty_after_the_deadline(released_course, student):
    released_course.write_assignment_settings("due = 2020-01-01\nlate_percent_per_day = 15")
    assert "loses 15% of the points" in student.get(STUDENT_URL).text


def test_receipt_refreshes_until_the_upload_is_graded(released_course, app, sandbox, monkeypatch):
    app.extensions["upload_queue"] = UploadQueue(released_course.course, sandbox, 1)  # It is never started.
    monkeypatch.setattr(UploadQueue, "wait_for_result", lambda *arguments: None)
    response = AppClient(app, "student", "s2").upload_file(CORRECT_NOTEBOOK)
    assert "is waiting to be run" in response.text
    assert response.headers["Refresh"] == "1"


def test_oversized_upload_is_refused(released_course, student):
    response = student.upload_file(bytes(51 * 2**20))
    assert response.status_code == 413
    assert "the limit is 50 MB" in response.text
    assert released_course.course.gradebook.submissions.list_submissions("quadratic") == []


def test_upload_within_the_minimum_interval_is_refused(released_course, student, monkeypatch):
    monkeypatch.setattr(student_access, "MIN_UPLOAD_INTERVAL", timedelta(hours=1))
    assert student.upload_file(CORRECT_NOTEBOOK).status_code == 200
    response = student.upload_file(PARTLY_CORRECT_NOTEBOOK)
    assert response.status_code == 429
    assert "Try again in" in response.text
    assert len(released_course.course.gradebook.submissions.list_submissions("quadratic")) == 1
