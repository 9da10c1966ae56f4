from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from autograder.course.student_access import get_student_view, store_upload
from autograder.errors import ConfirmationRequiredError
from autograder.workflows.publish import set_feedback_published
from tests.course.small_course import build_notebook, import_moodle_submission


def set_due(course, due, extra_settings=""):
    if isinstance(due, timedelta):
        due = f"{(datetime.now(UTC) + due).astimezone(ZoneInfo('America/New_York')):%Y-%m-%d %H:%M}"
    course.write_assignment_settings(f'due = "{due}"\nlate_percent_per_day = 10\n{extra_settings}', "sums")


def extend_deadline(course, student_id, due, *options):
    return course.run_command("adjust", "sums", student_id, "--extend", due, "--reason", "Ill", *options)


def test_upload_in_the_grace_period_is_accepted_after_publication(course):
    set_due(course, timedelta(hours=-2), "grace_minutes = 240")
    set_feedback_published(course.course, "sums", True)
    assert not get_student_view(course.course, "sums", "s1").is_feedback_visible
    store_upload(course.course, "sums", "s1", "sums.ipynb", build_notebook(2), request_feedback=False)
    course.run_command("grade", "sums")
    assert course.export_grades("sums")["s1"] == 8


def test_extension_before_the_class_deadline_has_no_effect(course):
    set_due(course, "2026-12-01 23:59")
    import_moodle_submission(course, datetime(2026, 12, 1, 12), build_notebook(2))
    assert "later deadline" in extend_deadline(course, "s2", "2025-12-15 12:00")
    assert course.export_grades("sums")["s2"] == 8


def test_extension_in_the_worksheet_that_is_exported_applies(course):
    set_due(course, "2026-12-01 23:59")
    import_moodle_submission(course, datetime(2026, 12, 3, 12), build_notebook(2))
    course.edit_file(
        "moodle.csv", "for grading", "for grading - Extension granted until: Monday, 7 December 2026, 9:00 AM"
    )
    course.run_command("export", "sums", "--to", "moodle", "--sheet", "moodle.csv", "--out", "upload.csv")
    assert ",8.00," in (course.root / "upload.csv").read_text()
    assert course.export_grades("sums")["s2"] == 8


def test_feedback_stays_hidden_when_the_deadline_moves_past_an_extension(course):
    set_due(course, "2020-01-01 12:00")
    extend_deadline(course, "s1", "2020-01-05 12:00")
    set_feedback_published(course.course, "sums", True)
    set_due(course, timedelta(days=3))
    assert not get_student_view(course.course, "sums", "s1").is_feedback_visible


@pytest.mark.parametrize(
    ("due", "submitted_at", "expected_score"),
    [
        ("2026-10-31 23:59", datetime(2026, 11, 1, 23, 59), 7),  # 25 hours
        ("2026-10-31 23:59", datetime(2026, 11, 2, 0, 0), 6),
        ("2026-03-07 23:59", datetime(2026, 3, 9, 0, 30), 6),  # 23.5 hours
    ],
)
def test_late_days_follow_the_calendar_across_a_clock_change(course, due, submitted_at, expected_score):
    set_due(course, due)
    import_moodle_submission(course, submitted_at, build_notebook(2))
    assert course.export_grades("sums")["s2"] == expected_score


def test_closing_or_reopening_uploads_requires_confirmation(course):
    with pytest.raises(ConfirmationRequiredError, match="close uploads now for 3 students"):
        set_feedback_published(course.course, "sums", True)
    set_due(course, "2020-01-01 12:00")
    set_feedback_published(course.course, "sums", True)
    with pytest.raises(ConfirmationRequiredError, match="reopen uploads for 3 students"):
        set_feedback_published(course.course, "sums", False)
    with pytest.raises(ConfirmationRequiredError, match="reopen their uploads"):
        extend_deadline(course, "s1", "2099-01-01 12:00")
    assert get_student_view(course.course, "sums", "s1").is_feedback_visible
    extend_deadline(course, "s1", "2099-01-01 12:00", "--yes")
    assert not get_student_view(course.course, "sums", "s1").is_feedback_visible
