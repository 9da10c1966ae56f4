"""The student's latest real work counts, whatever order staff import it in."""

from datetime import datetime
from itertools import permutations
from zipfile import ZipInfo

import pytest

from autograder.errors import ConfirmationRequiredError
from autograder.grading.backends.native import NativeBackend
from tests.course.small_course import (
    STARTER_NOTEBOOK,
    build_notebook,
    import_canvas_attachment,
    import_moodle_submission,
    write_moodle_sheet,
)
from tests.helpers import CORRECT_NOTEBOOK, create_zip

GOOD, BAD = build_notebook(2), build_notebook(1)


def grade_file(course, content, file_name="s1.ipynb"):
    output = course.grade_files({file_name: content}, "sums")
    return course.export_grades("sums")["s1"], output


@pytest.mark.parametrize("order", list(permutations([(5, GOOD), (30, BAD), (200, GOOD)])))
def test_highest_canvas_attachment_id_counts(course, order):
    for attachment_id, content in order:
        import_canvas_attachment(course, attachment_id, content)
    assert course.export_grades("sums")["s1"] == 8
    assert "aaal_101_200_sums.ipynb" in course.read_feedback_page("s1", "sums")


@pytest.mark.parametrize("order", [(1, 2), (2, 1), (1, 2, 1)])
@pytest.mark.parametrize("has_sheet", [True, False])
def test_newer_moodle_zip_counts_when_the_times_do_not_decide(course, order, has_sheet):
    for day in order:
        entry = ZipInfo("Bo Bb_12_assignsubmission_file/sums.ipynb", (2026, 12, day, 9, 0, 0))
        download = course.write_file("moodle.zip", create_zip({entry: GOOD if day == 2 else BAD}))
        sheet_options = ("--sheet", write_moodle_sheet(course, datetime(2026, 12, 2, 8))) if has_sheet else ()
        course.write_assignment_settings("", "sums")
        course.run_command("roster", write_moodle_sheet(course, datetime(2026, 12, 2, 8)), "--keep")
        course.run_command("grade", "sums", download, *sheet_options)
    assert course.export_grades("sums")["s2"] == 8


def test_make_up_is_not_replaced_by_importing_the_earlier_file_again(course):
    grade_file(course, BAD)
    course.run_command("release", "sums", "--student", "s1", "--reseed")
    assert [grade_file(course, content)[0] for content in (GOOD, BAD)] == [8, 8]


def test_make_up_has_no_earlier_override_and_no_deadline_from_before_it_was_issued(course):
    course.write_assignment_settings('due = "2020-12-01 23:59"\nlate_percent_per_day = 10', "sums")
    import_moodle_submission(course, datetime(2020, 12, 1, 12), BAD)
    course.run_command("adjust", "sums", "s2", "--score", 0, "--reason", "Copied")
    course.run_command("release", "sums", "--student", "s2", "--reseed")
    assert course.export_grades("sums")["s2"] == 0
    import_moodle_submission(course, datetime(2099, 1, 2, 12), GOOD)
    assert course.export_grades("sums")["s2"] == 8
    course.run_command("adjust", "sums", "s2", "--extend", "2099-01-01 23:59", "--reason", "Make-up")
    assert course.export_grades("sums")["s2"] == 7


def test_repeated_option_is_refused(course):
    output = course.run_command("release", "sums", "--student", "s1", "--student=s2", "--reseed", expected_exit_code=2)
    assert "--student takes one value" in output


def test_plain_file_that_is_sent_again_counts(course):
    assert [grade_file(course, content)[0] for content in (GOOD, BAD, GOOD, GOOD)] == [8, 4, 8, 8]
    assert "attempt 3 of 3" in course.read_feedback_page("s1", "sums")


def test_same_file_after_reseed_is_graded_on_the_make_up(course):
    grade_file(course, GOOD)
    course.run_command("release", "sums", "--student", "s1", "--reseed")
    score, output = grade_file(course, GOOD)
    assert score == 8
    assert "Graded 1 submission" in output
    assert "is graded on their make-up" in output


@pytest.mark.parametrize(
    ("content", "reason"),
    [(STARTER_NOTEBOOK, "is the unedited starter"), (CORRECT_NOTEBOOK, "notebook of another assignment")],
    ids=["starter", "other assignment"],
)
def test_blank_submission_does_not_replace_earlier_work(course, content, reason):
    grade_file(course, GOOD)
    score, output = grade_file(course, content)
    assert score == 8
    assert reason in output
    assert reason in course.read_feedback_page("s1", "sums")


def test_submission_that_is_misjudged_as_blank_counts_if_it_scores_more(course, monkeypatch):
    grade_file(course, BAD)
    monkeypatch.setattr(NativeBackend, "find_blank_reason", lambda *arguments: "is the unedited starter")
    assert grade_file(course, GOOD)[0] == 8


def test_attempt_with_only_wrong_answers_replaces_earlier_work(course):
    assert [grade_file(course, content)[0] for content in (GOOD, build_notebook(0))] == [8, 0]


@pytest.mark.parametrize("days", [(1, 3), (3, 1)])
def test_same_work_after_the_deadline_keeps_its_earlier_time(course, days):
    course.write_assignment_settings('due = "2026-12-01 23:59"\nlate_percent_per_day = 10', "sums")
    for day in days:
        import_moodle_submission(course, datetime(2026, 12, day, 12), GOOD)
    assert course.export_grades("sums")["s2"] == 8


def test_untimed_submission_gets_no_later_time_from_a_copy(course):
    course.write_assignment_settings('due = "2026-12-01 23:59"\nlate_percent_per_day = 10', "sums")
    course.grade_files({"s2.ipynb": GOOD}, "sums")
    import_moodle_submission(course, datetime(2026, 12, 3, 12), GOOD)
    assert course.export_grades("sums")["s2"] == 8


def test_notebook_that_was_not_graded_is_named(course):
    _, output = grade_file(course, create_zip({"sums.ipynb": GOOD, "draft.ipynb": BAD}), "s1.zip")
    assert "sums.ipynb was graded, and not draft.ipynb" in output
    assert "sums.ipynb was graded, and not draft.ipynb" in course.read_feedback_page("s1", "sums")


def test_best_attempt_waits_for_a_written_answer_that_could_win(course):
    course.write_assignment_settings('attempt = "best"', "sums")
    assert [grade_file(course, content)[0] for content in (GOOD, build_notebook(2, "Because."))] == [8, "unmarked"]
    course.run_command("adjust", "sums", "s1", "--question", "reflection", "--score", "1")
    assert course.export_grades("sums")["s1"] == 9


def test_assign_names_the_student_who_would_lose_the_submission(course):
    grade_file(course, GOOD)
    with pytest.raises(ConfirmationRequiredError, match=r"belongs to Aa, Al \(s1\).*--yes"):
        course.run_command("assign", "sums", 1, "s2")
    assert course.export_grades("sums")["s1"] == 8
    course.run_command("assign", "sums", 1, "s2", "--yes")
    assert course.export_grades("sums") == {"s1": "missing", "s2": 8, "s3": "missing"}
