"""Declared mistakes, alternatives and follow-through."""

import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autograder.scoring.scorer import score_answers
from autograder.scoring.synthetic_answers import build_synthetic_run
from tests.helpers import (
    ASSIGNMENT_NAMES,
    append_cell_to_solution,
    create_built_in_evaluator,
    edit_solution,
    get_built_in_assignment,
    get_penalized_question_names,
    get_question_results,
)


def list_numeric_questions(assignment_name):
    return [question for question in get_built_in_assignment(assignment_name).scheme.questions if question.is_numeric]


def build_solution_with_slope(slope_expression):
    """Return the `residual_plots` solution, with every later answer computed from `slope_expression`."""
    return edit_solution(
        "residual_plots",
        *("model.coef_[0]", slope_expression),
        *("model.intercept_", 'line["y"].mean() - slope * line["x"].mean()'),
        *('model.predict(line[["x"]])', 'intercept + slope * line["x"]'),
    )


@pytest.fixture(scope="module")
def regularized_fit_result(grade_code):
    """The result for `logistic` with one mistake in a step: scikit-learn's default L2 penalty."""
    return grade_code("logistic", edit_solution("logistic", "C=1e10", ""))


def test_step_mistake_is_deducted_once(regularized_fit_result):
    assert get_penalized_question_names(regularized_fit_result) == {"intercept", "slope"}
    assert regularized_fit_result.score == regularized_fit_result.max_score - 0.5


def test_step_mistake_is_explained_once(regularized_fit_result):
    assert sum("L2 penalty" in question.feedback for question in regularized_fit_result.questions) == 1


def test_follow_through_feedback_names_its_sources(regularized_fit_result):
    feedback = get_question_results(regularized_fit_result)["odds_ratio"].feedback
    assert "follows from your `intercept` and `slope`" in feedback


def test_computed_value_with_undeclared_mistake_earns_follow_through(grade_code):
    result = grade_code("residual_plots", build_solution_with_slope("model.coef_[0] * 1.1"))
    assert get_penalized_question_names(result) == {"slope"}
    assert get_question_results(result)["slope"].mistake is None


@pytest.mark.parametrize("slope_expression", ["0", "1", "2.5", "np.pi", "1.23456789"])
def test_hardcoded_value_earns_no_follow_through(grade_code, slope_expression):
    results = get_question_results(grade_code("residual_plots", build_solution_with_slope(slope_expression)))
    expected_scores = dict.fromkeys(["slope", "intercept", "residuals", "r_squared", "residual_plot"], 0)
    assert {name: results[name].score for name in expected_scores} == expected_scores


@pytest.mark.parametrize("assignment_name", ASSIGNMENT_NAMES)
def test_all_zero_answers_score_zero(grade_code, assignment_name):
    questions = list_numeric_questions(assignment_name)
    lines = [f"{question.name} = {[0] * len(question.spec.labels) or 0}" for question in questions]
    assert grade_code(assignment_name, "\n".join(["# %%", *lines])).score == 0


def test_plot_earns_follow_through_from_wrong_choice(grade_code):
    swap_verdicts = (
        "space, none = (next(f for f in verdicts if verdicts[f] == v) for v in ('space', 'none'))\n"
        "verdicts |= {space: 'none', none: 'space'}\n"
        "residual_map.collections[0].set_array(residuals[none])"
    )
    result = grade_code("assumptions", append_cell_to_solution("assumptions", swap_verdicts))
    assert get_penalized_question_names(result) == {"verdicts"}
    assert get_question_results(result)["verdicts"].score == 1.2


def test_alternative_method_is_not_penalized(grade_code):
    code = edit_solution("penguins", ".dropna()", '.dropna(subset=[*predictors, "body_mass_g"])')
    assert get_penalized_question_names(grade_code("penguins", code)) == set()


def test_coincidental_match_with_alternative_keeps_the_mistake_name():
    # On this seed, one of the mistake's answers is within tolerance of another alternative's expected value.
    evaluator = create_built_in_evaluator("penguins", 181)
    step = evaluator.scheme.steps["fit"]
    mistake = next(mistake for mistake in step.mistakes if mistake.name == "train_test_split")
    mistaken_evaluators = [
        mistaken for method in evaluator.list_alternatives() for mistaken in method.apply_mistake(step, mistake)
    ]
    assert mistaken_evaluators
    for mistaken in mistaken_evaluators:
        results = score_answers(evaluator, build_synthetic_run(mistaken))
        assert {result.mistake for result in results} == {None, "train_test_split"}


def test_feedback_does_not_reveal_expected_values(grade_code):
    evaluator = create_built_in_evaluator("house_prices")
    names = [question.name for question in list_numeric_questions("house_prices")]
    code = append_cell_to_solution("house_prices", "\n".join(f"{name} = {name} * 1.37" for name in names))
    feedback = " ".join(question.feedback for question in grade_code("house_prices", code).questions)
    feedback_values = np.array(re.findall(r"-?\d+\.?\d*(?:e[-+]\d+)?", feedback), dtype=float)
    expected_values = np.concatenate([np.ravel(evaluator[name]) for name in names])
    assert len(feedback_values) >= 5
    assert not np.isclose(feedback_values[:, None], expected_values, rtol=0.002, atol=0).any()


@settings(derandomize=True, deadline=None, database=None, max_examples=150)
@given(st.sampled_from(ASSIGNMENT_NAMES), st.integers(0, 3), st.data())
def test_answer_far_outside_tolerance_never_gets_full_score(assignment_name, seed, data):
    evaluator = create_built_in_evaluator(assignment_name, seed)
    run = build_synthetic_run(evaluator)
    question = data.draw(st.sampled_from(list_numeric_questions(assignment_name)))
    values = np.array(run.final[question.name].values)
    index = data.draw(st.integers(0, len(values) - 1))
    has_shared_scale = question.spec.rows or question.name in ("aic", "bic")
    magnitude = np.abs(values).max() if has_shared_scale else max(abs(values[index]), 1e-11)
    values[index] += magnitude * data.draw(st.floats(0.12, 100)) * data.draw(st.sampled_from([-1, 1]))
    run.final[question.name] = run.final[question.name].model_copy(update={"values": values.tolist()})
    scores = {result.name: result.score for result in score_answers(evaluator, run, computed_names=run.final)}
    assert scores[question.name] < question.max_score
