import pytest

from autograder.errors import GoodfitError


@pytest.mark.parametrize(
    ("arguments", "expected_message"),
    [
        (["release", "quadratik"], "The assignments are"),
        (["grade", "penguins", "."], "has not been released"),
        (["variant", "quadratic", "--out", "x"], "either --seed N or --student ID"),
        (["variant", "quadratic", "--student", "12", "--out", "x"], "leading zeros count"),
        (["adjust", "quadratic", "s2", "--score", "11", "--reason", "x"], "from 0 to 10"),
        (["adjust", "quadratic", "s2", "--score", "nan", "--reason", "x"], "from 0 to 10"),
        (["adjust", "quadratic", "s2", "--excuse"], "Give a reason"),
        (["export", "quadratic", "--to", "canvas", "--out", "x"], "Give --sheet"),
    ],
)
def test_invalid_argument_raises_error_with_the_cause(released_course, arguments, expected_message):
    with pytest.raises(GoodfitError, match=expected_message):
        released_course.run_command(*arguments)
