"""A manual score belongs to the answer that was read, and an override never caps a better score."""

import pytest

from autograder.course.adjustments import AdjustmentRequest, NoChangeError
from autograder.errors import ConfirmationRequiredError
from autograder.workflows.adjust import adjust_grade
from tests.course.small_course import build_notebook
from tests.helpers import PARTLY_CORRECT_NOTEBOOK


def grade_notebook(course, *arguments):
    course.grade_files({"s1.ipynb": build_notebook(*arguments)}, "sums")
    return course.export_grades("sums")["s1"]


def set_score(course, question_name, score, *options):
    question_options = ("--question", question_name) if question_name else ()
    course.run_command("adjust", "sums", "s1", *question_options, "--score", score, "--reason", "Appeal", *options)
    return course.export_grades("sums")["s1"]


def test_manual_score_follows_its_answer_through_resubmissions(course):
    grade_notebook(course, 1, "Because.")
    assert set_score(course, "reflection", 2) == 6
    assert grade_notebook(course, 2, "Because.") == 10
    assert grade_notebook(course, 2, "Otherwise.") == "unmarked"
    assert grade_notebook(course, 0, " Because. ") == 2


def test_score_for_an_older_attempt_keeps_the_newer_score(course):
    grade_notebook(course, 2, "First.")
    grade_notebook(course, 2, "Second.")
    set_score(course, "reflection", 2)
    request = AdjustmentRequest("s1", "override", "", "ta", "0", question_name="reflection", submission_id=1)
    assert adjust_grade(course.course, "sums", request).grade.score == 10


def test_replacing_another_graders_score_requires_confirmation(course):
    grade_notebook(course, 2, "Because.")
    set_score(course, "reflection", 2, "--by", "first")
    with pytest.raises(ConfirmationRequiredError, match="first gave s1 2 for reflection"):
        set_score(course, "reflection", 1, "--by", "second")
    assert course.export_grades("sums")["s1"] == 10
    assert set_score(course, "reflection", 1, "--by", "second", "--yes") == 9


@pytest.mark.parametrize(("question_name", "score"), [("sum_y", 2), (None, 6)])
def test_raising_override_does_not_cap_a_better_attempt(course, question_name, score):
    grade_notebook(course, 1)
    assert set_score(course, question_name, score) == 6
    assert grade_notebook(course, 2) == 8
    assert grade_notebook(course, 1, None, "again") == 6


@pytest.mark.parametrize(("question_name", "score"), [("sum_x", 0), (None, 4)])
def test_lowering_override_stays_in_force(course, question_name, score):
    grade_notebook(course, 2)
    assert set_score(course, question_name, score) == 4
    assert grade_notebook(course, 2, None, "again") == 4


def test_lowering_override_gives_no_points_to_a_worse_attempt(course):
    grade_notebook(course, 2)
    set_score(course, "sum_y", 3)
    assert grade_notebook(course, 1) == 4


def test_total_override_does_not_cap_a_later_manual_score(course):
    grade_notebook(course, 2, "Because.")
    assert set_score(course, None, 9) == 9
    assert set_score(course, "reflection", 2) == 10


def test_override_from_a_page_that_predates_a_make_up_is_refused(course):
    grade_notebook(course, 1)
    course.run_command("release", "sums", "--student", "s1", "--reseed")
    grade_notebook(course, 2)
    with pytest.raises(NoChangeError, match="has since submitted a make-up"):
        adjust_grade(course.course, "sums", AdjustmentRequest("s1", "override", "Copied", "ta", "0", submission_id=1))


def test_extension_from_a_stale_page_requires_confirmation(course):
    course.run_command("adjust", "sums", "s1", "--extend", "2099-01-20T12:00Z", "--reason", "Ill", "--by", "first")
    request = AdjustmentRequest("s1", "extension", "Ill", "second", "2099-01-10T12:00Z", last_seen_id=0)
    with pytest.raises(ConfirmationRequiredError, match="first gave s1 an extension until"):
        adjust_grade(course.course, "sums", request)


def test_regrade_lists_an_override_that_a_fixed_check_passes(course):
    grade_notebook(course, 1)
    set_score(course, "sum_y", 2)
    course.edit_file("solutions/sums/checks.py", '["y"].sum()', '["y"].min()')
    rows = [line.split() for line in course.run_command("regrade", "sums").splitlines()]
    assert ["s1", "sum_y", "2", "4", "automatic"] in rows
    assert course.export_grades("sums")["s1"] == 8


def test_manual_score_keeps_its_fraction_when_the_points_change(course):
    grade_notebook(course, 2, "Because.")
    set_score(course, "reflection", 1)
    course.edit_file("solutions/sums/checks.py", "@written(points=2)", "@written(points=6)")
    course.run_command("regrade", "sums")
    assert course.export_grades("sums")["s1"] == 11


def test_total_override_is_capped_at_a_lowered_maximum(course):
    grade_notebook(course, 1)
    set_score(course, None, 10)
    course.edit_file("solutions/sums/checks.py", "@written(points=2)", "@written(points=1)")
    course.run_command("regrade", "sums")
    assert course.export_grades("sums")["s1"] == 9


def test_adjustment_without_effect_is_refused_and_not_recorded(course):
    grade_notebook(course, 1)
    with pytest.raises(NoChangeError, match="no extension in force"):
        course.run_command("adjust", "sums", "s1", "--undo", "extension", "--reason", "Mistake")
    assert "No adjustments" in course.run_command("adjust", "sums")
    set_score(course, None, 3)
    with pytest.raises(NoChangeError, match="staff have set the total to 3"):
        set_score(course, "sum_y", 4)
    assert "sum_y" not in course.run_command("adjust", "sums")


def test_student_sees_the_comment_and_not_the_reason(course):
    grade_notebook(course, 1)
    set_score(course, "sum_y", 2, "--comment", "Half for the method")
    page = course.read_feedback_page("s1", "sums")
    assert "Half for the method" in page
    assert "Appeal" not in page


def test_override_to_full_points_removes_the_mistake(released_course):
    released_course.grade_files({"s2.ipynb": PARTLY_CORRECT_NOTEBOOK})
    assert "What to fix" in released_course.read_feedback_page("s2")
    released_course.run_command("adjust", "quadratic", "s2", "--question", "fit_plot", "--score", 2, "--reason", "Seen")
    assert "What to fix" not in released_course.read_feedback_page("s2")
