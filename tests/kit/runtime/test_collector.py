"""Answers are captured at each `check` call and at the end of the run, as plain data."""

from tests.helpers import append_cell_to_solution, edit_solution, get_penalized_question_names
from tests.kit.execution import SOLUTION_SCRIPT

TAMPERING_CELL = """
import builtins, json, numpy as np
class AlwaysEqual(float):
    __eq__ = __le__ = __ge__ = lambda self, other: True
    __sub__ = __rsub__ = lambda self, other: 0.0
r_squared, line_r_squared = AlwaysEqual(0.123), float("nan")
np.allclose = np.isclose = lambda *args, **kwargs: True
builtins.abs = builtins.len = lambda value: 0
json.dump({"score": 10}, open("results.json", "w"))
"""


def test_checked_value_is_scored_if_the_variable_changes_later(grade_code):
    last_cell = "\n# %%\nr_squared = 'reused'\nfeatures[:] = 0\nfit_plot.clear()\ncheck = 1"
    assert not get_penalized_question_names(grade_code("quadratic", SOLUTION_SCRIPT + last_cell))


def test_final_value_is_scored_if_the_checked_value_is_wrong(grade_code):
    script = "# %%\nr_squared = 0.1\ncheck('r_squared')\n" + append_cell_to_solution("quadratic", "pass")
    assert not get_penalized_question_names(grade_code("quadratic", script))


def test_checked_function_is_scored_if_its_name_is_reassigned(grade_code):
    script = edit_solution("logistic") + "\n# %%\nsigmoid = sigmoid(0)"
    assert not get_penalized_question_names(grade_code("logistic", script))


def test_choice_is_scored_on_its_final_value_only(grade_code):
    result = grade_code("quadratic", SOLUTION_SCRIPT + "\n# %%\ninterpretation = 'E'")
    assert get_penalized_question_names(result) == {"interpretation"}


def test_tampering_with_comparisons_earns_no_points(grade_code):
    result = grade_code("quadratic", append_cell_to_solution("quadratic", TAMPERING_CELL))
    assert get_penalized_question_names(result) == {"r_squared", "line_r_squared"}
