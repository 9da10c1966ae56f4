import pytest

from tests.helpers import CORRECT_NOTEBOOK, PARTLY_CORRECT_NOTEBOOK

CHECKS_PATH = "solutions/quadratic/checks.py"
NEW_QUESTION = '\n@number()\ndef b2(fit):\n    """The last coefficient."""\n    return fit.slopes[1]\n'


@pytest.fixture
def reweighted_course(released_course):
    """A graded course with an override for s3, whose first question has since gone from 2 points to 4."""
    released_course.grade_files({"s2.ipynb": CORRECT_NOTEBOOK, "s3.ipynb": PARTLY_CORRECT_NOTEBOOK})
    override_options = ["--question", "fit_plot", "--score", "1,5", "--reason", "Seen in class"]
    released_course.run_command("adjust", "quadratic", "s3", *override_options)
    released_course.edit_file(CHECKS_PATH, "@vector(points=2", "@vector(points=4")
    return released_course


def test_dry_run_lists_changes_without_storing_them(reweighted_course):
    output = reweighted_course.run_command("regrade", "quadratic", "--dry-run")
    assert "s3       9.5/10  11.5/12  polyfit_coefficients" in output
    assert "ran 0 again. 2 grades would change" in output
    reweighted_course.edit_file(CHECKS_PATH, "@vector(points=4", "@vector(points=2")
    assert reweighted_course.export_grades() == {"0012": "missing", "s2": 10, "s3": 9.5}


def test_regrade_applies_new_points_and_keeps_overrides(reweighted_course):
    assert "ran 0 again" in reweighted_course.run_command("regrade", "quadratic")
    assert reweighted_course.export_grades()["s3"] == 11.5
    assert "11.5 <small>out of 12" in reweighted_course.read_feedback_page("s3")


def test_regrade_executes_code_again_for_a_new_question(reweighted_course):
    reweighted_course.run_command("regrade", "quadratic")
    reweighted_course.append_to_file(CHECKS_PATH, NEW_QUESTION)
    assert "ran 2 again" in reweighted_course.run_command("regrade", "quadratic")
    assert reweighted_course.export_grades() == {"0012": "missing", "s2": 13, "s3": 12.5}
