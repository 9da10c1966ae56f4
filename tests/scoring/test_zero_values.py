"""Floating-point noise equals an expected value of zero, and does not equal a small value."""

import pytest

from autograder.checks import number, step, vector
from shared.reference import ols
from tests.scoring.schemes import create_points_table, score_code

RESIDUALS = "import statsmodels.formula.api as smf; e = smf.ols('y ~ x', df).fit().resid\n"


@step
def fit(points_csv):
    return ols(points_csv["x"], points_csv["y"])


@number()
def literal_zero():
    """Zero."""
    return 0


@number()
def residual_sum(fit):
    """The sum of the residuals."""
    return fit.residuals.sum()


@vector(labels=["mean", "sd"])
def summary(fit):
    """The mean and the standard deviation of the residuals."""
    return [fit.residuals.mean(), fit.residuals.std()]


@number()
def p_value(fit):
    """The p-value of the slope."""
    return fit.p_values[1]


@pytest.mark.parametrize(("answer", "score"), [(1e-15, 1), (-3e-12, 1), (0, 1), (1e-6, 0), (0.001, 0), (1, 0)])
@pytest.mark.parametrize("question", [literal_zero, residual_sum], ids=lambda question: question.name)
def test_only_noise_equals_zero(tmp_path, question, answer, score):
    assert score_code(tmp_path, [fit, question], f"{question.name} = {answer}")[question.name].score == score


@pytest.mark.parametrize("seed", range(8))
def test_statsmodels_noise_is_accepted_at_any_scale(tmp_path, seed):
    table = create_points_table(seed)
    table["y"] = (table["y"] * 10**seed).round().astype(int) if seed > 3 else table["y"] * 10**seed
    code = RESIDUALS + "literal_zero = e.mean(); residual_sum = e.sum(); summary = [e.mean(), e.std(ddof=0)]"
    results = score_code(tmp_path, [fit, literal_zero, residual_sum, summary], code, table)
    assert [result.score for result in results.values()] == [1, 1, 1]


def test_other_entries_of_a_vector_must_still_be_correct(tmp_path):
    assert score_code(tmp_path, [fit, summary], RESIDUALS + "summary = [0, e.std(ddof=1)]")["summary"].score == 0


@pytest.mark.parametrize("answer", ["p / 2", "0", "1e-15"])
def test_tiny_p_value_is_not_treated_as_zero(tmp_path, answer):
    code = f"from scipy import stats; p = stats.linregress(df.x, df.y).pvalue; assert p < 1e-20; p_value = {answer}"
    assert score_code(tmp_path, [fit, p_value], code, create_points_table(row_count=100))["p_value"].score == 0
