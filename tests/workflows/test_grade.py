"""The `grade` and `assign` commands, on plain files."""

import json

import pytest

from tests.helpers import CORRECT_NOTEBOOK, PARTLY_CORRECT_NOTEBOOK

SUBMISSION_FILES = {
    "0012.ipynb": CORRECT_NOTEBOOK,
    "S2/homework/hw.ipynb": PARTLY_CORRECT_NOTEBOOK,
    "s3.ipynb": b"%PDF",
    "unknown.ipynb": CORRECT_NOTEBOOK,
}


@pytest.fixture
def grade_output(released_course):
    """The output of `grade` on SUBMISSION_FILES, in `released_course`."""
    return released_course.grade_files(SUBMISSION_FILES)


def test_graded_files_and_directories_are_exported(released_course, grade_output):
    assert released_course.export_grades() == {"0012": 10, "s2": 8, "s3": "unreadable"}
    assert list(released_course.export_rows()["s2"].items())[:6] == [
        ("student_id", "s2"),
        ("name", "Bø Núñez"),
        ("status", "graded"),
        ("score", "8"),
        ("max_score", "10"),
        ("polyfit_coefficients", "2"),
    ]


def test_unreadable_and_unmatched_files_are_reported_and_stored(released_course, grade_output):
    assert "is a PDF" in grade_output
    assert "unknown.ipynb matches no student" in grade_output
    gradebook = released_course.course.gradebook
    stored_contents = [
        content
        for submission in gradebook.submissions.list_submissions("quadratic")
        for content in gradebook.blobs.get_files(submission.file_hashes).values()
    ]
    assert sorted(stored_contents) == sorted(SUBMISSION_FILES.values())


def test_assigned_submission_is_graded_once(released_course, grade_output):
    submission = released_course.course.gradebook.submissions.list_unmatched("quadratic")[0]
    released_course.run_command("assign", "quadratic", submission.id, "s3")
    assert released_course.export_grades()["s3"] == 10
    assert "Graded 0 submissions; 4 had been" in released_course.run_command("grade", "quadratic", "inbox-0")


def test_oversized_file_is_rejected_without_affecting_others(released_course):
    released_course.edit_file("course.toml", "file_mb = 50", "file_mb = 0.01")
    output = released_course.grade_files({"s2.ipynb": CORRECT_NOTEBOOK + b" " * 20_000, "s3.ipynb": CORRECT_NOTEBOOK})
    assert "larger than 0.01 MB" in output
    assert released_course.export_grades() == {"0012": "missing", "s2": "unreadable", "s3": 10}


def test_exception_in_checks_gives_an_error_status_until_it_is_fixed(released_course):
    checks_path = "solutions/quadratic/checks.py"
    released_course.edit_file(checks_path, "    return line_fit.r_squared", "    return 1 / 0")
    assert "checks.py, line" in released_course.grade_files({"s2.ipynb": CORRECT_NOTEBOOK, "s3.ipynb": b""})
    assert released_course.export_grades() == {"0012": "missing", "s2": "error", "s3": "unreadable"}
    assert "not a zero" in released_course.read_feedback_page("s2")
    assert "checks.py" not in released_course.read_feedback_page("s2")
    [result] = json.loads(released_course.run_command("try", "quadratic", "inbox-0/s2.ipynb", "--seed", 1, "--json"))
    assert (result["status"], result["score"]) == ("error", None)

    released_course.edit_file(checks_path, "    return 1 / 0", "    return line_fit.r_squared")
    assert "ran 0 again" in released_course.run_command("regrade", "quadratic")
    assert released_course.export_grades()["s2"] == 10
