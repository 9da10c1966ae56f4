"""An export never has scores from checks that have since been edited."""

import pytest

from autograder.errors import GoodfitError
from tests.helpers import PARTLY_CORRECT_NOTEBOOK


@pytest.fixture
def edited_course(released_course):
    """A graded course, in which the check for the plot that s2 omitted has then been given more points."""
    released_course.grade_files({"s2.ipynb": PARTLY_CORRECT_NOTEBOOK})
    released_course.edit_file("solutions/quadratic/checks.py", "@plot(points=2", "@plot(points=4")
    return released_course


def test_export_is_refused_until_regrade(edited_course):
    for options in ((), ("--feedback",)):
        with pytest.raises(GoodfitError, match="goodfit regrade quadratic"):
            edited_course.run_command("export", "quadratic", *options, "--out", "export")
    assert not (edited_course.root / "export").exists()
    edited_course.run_command("regrade", "quadratic")
    row = edited_course.export_rows()["s2"]
    assert (row["score"], row["max_score"]) == ("8", "12")
