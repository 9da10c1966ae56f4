"""An answer to a choice question is matched to the option that it spells."""

import pytest

from autograder.checks import choice
from tests.scoring.schemes import score_code


def score_choice(directory, options, expected, answer):
    @choice(options=options)
    def verdict():
        """The verdict."""
        return expected

    return score_code(directory, [verdict], f"verdict = {answer!r}")["verdict"].score


@pytest.mark.parametrize(
    "options",
    [
        ["p < 0.05", "p > 0.05", "p = 0.05", "p <= 0.05", "p != 0.05", "p < 0.5", "p < 5"],
        [-1, 0, 1],
        [0.1, 1, 10, 1.5, 15, -1.5, 1e-7, 1234567, 1234568],
        ["+", "-", "?", "<", ">"],
        ["y ~ x + 1", "y ~ x - 1", "y ~ a * b", "y ~ a : b", "y ~ a + b"],
        ["log(x) + 1", "log(x + 1)"],
        ["(0, 1)", "[0, 1]", "[0, 1)", "(1, 23)", "(12, 3)"],
        ["A", "A-", "A+", "5%", "5"],
        [True, False],
    ],
    ids=str,
)
def test_only_the_expected_option_earns_the_point(tmp_path, options):
    for expected in options:
        assert [answer for answer in options if score_choice(tmp_path, options, expected, answer)] == [expected]


@pytest.mark.parametrize(
    ("options", "answer"),
    [
        (["p < 0.05", "p > 0.05"], "P<0.05."),
        (["p <= 0.05", "p > 0.05"], "p ≤ 0.05"),
        ([-1, 0, 1], "−1"),
        ([-1, 0, 1], -1.0),
        ([1, 0, -1], "+1"),
        ([0.5, 5], ".50"),
        (["non-normal", "normal"], "Non normal"),
        (["type 1", "type 2"], "Type-1"),
        ("AB", "(a)"),
        ("AB", "**A**"),
        ("AB", "Option: a."),
        ([3, 7], "degree 3"),
    ],
)
def test_another_spelling_of_the_option_is_accepted(tmp_path, options, answer):
    assert score_choice(tmp_path, options, options[0], answer) == 1


@pytest.mark.parametrize(("options", "answer"), [([1, 0], -1), (["p < 0.05", "other"], "p > 0.05"), ([15, 3], "1.5")])
def test_text_that_differs_in_a_sign_is_not_the_option(tmp_path, options, answer):
    assert score_choice(tmp_path, options, options[0], answer) == 0


@pytest.mark.parametrize("options", [["a", "A"], ["non-normal", "non normal"], [1, 1.0], ["yes", "yes!"], ["x", "x"]])
def test_colliding_options_fail_at_load(options):
    with pytest.raises(ValueError, match="cannot be told apart"):
        choice(options=options)


def test_keys_that_differ_in_a_sign_are_matched_by_key(tmp_path):
    @choice(options=["rises", "falls"], keys=["x < 0", "x > 0"])
    def trends():
        """The trend on each side."""
        return {"x < 0": "falls", "x > 0": "rises"}

    assert score_code(tmp_path, [trends], "trends = {'x>0': 'rises', 'x<0': 'falls'}")["trends"].score == 1
