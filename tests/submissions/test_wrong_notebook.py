"""A submission that contains the wrong notebook is flagged for staff."""

from tests.helpers import edit_solution


def test_notebook_of_another_assignment_is_flagged(grade_code):
    assert "another assignment" in grade_code("quadratic", edit_solution("logistic")).flags[0]


def test_unedited_starter_scores_zero_and_is_flagged(grade_code, empty_course):
    empty_course.run_command("variant", "quadratic", "--seed", 1, "--out", "handout")
    result = grade_code("quadratic", {"a.ipynb": (empty_course.root / "handout/quadratic.ipynb").read_bytes()})
    assert result.score == 0
    assert result.flags == ["This submission is the unedited starter, so it does not replace an earlier attempt."]
    assert not result.cell_errors
