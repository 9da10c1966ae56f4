"""Intermediate values may be rounded to three significant figures, and no other small error is accepted."""

import pytest

from autograder.checks import common, number, step, vector
from shared.reference import ols
from tests.scoring.schemes import create_points_table, score_code


@step
def fit(points_csv):
    return ols(points_csv["x"], points_csv["y"])


fit.watch_for(common.wrong_degrees_of_freedom)


@step
def spread(points_csv):
    return points_csv["x"].std()


@number()
def f_statistic(fit):
    """The F statistic."""
    return fit.f_test.statistic


@vector(labels=["lower", "upper"])
def interval(fit):
    """The prediction interval at x = 10."""
    return fit.prediction_interval([10])[0]


@number()
def variance(spread):
    """The variance of x."""
    return spread**2


PREAMBLE = """
from scipy import stats
sf = np.vectorize(lambda value, figures=3: float(f"{value:.{figures}g}"))
n, line = len(df), stats.linregress(df.x, df.y)
y0, e = line.intercept + 10 * line.slope, df.y - line.intercept - line.slope * df.x
s, t, r2 = np.sqrt(e @ e / (n - 2)), stats.t.ppf(0.975, n - 2), line.rvalue**2
root = np.sqrt(1 + 1 / n + (10 - df.x.mean()) ** 2 / (n * df.x.var(ddof=0)))
f_from = lambda r2: r2 / (1 - r2) * (n - 2)
around = lambda center, half_width: [center - half_width, center + half_width]
"""


def list_scores(directory, question, expression):
    code = f"{PREAMBLE}{question.name} = {expression}"
    tables = (create_points_table(seed, row_count=14 + seed) for seed in range(4))
    return [score_code(directory, [fit, spread, question], code, table)[question.name].score for table in tables]


@pytest.mark.parametrize(
    ("question", "expression"),
    [
        (f_statistic, "f_from(sf(r2))"),
        (f_statistic, "f_from(sf(r2, 4))"),
        (f_statistic, "sf(f_from(sf(r2)))"),
        (f_statistic, "f_from(sf(line.rvalue) ** 2)"),
        (f_statistic, "f_from(1 - sum(sf(e) ** 2) / (n * df.y.var(ddof=0)))"),
        (interval, "around(y0, sf(t) * s * root)"),
        (interval, "around(y0, sf(t, 4) * sf(s) * root)"),
        (interval, "around(sf(y0), sf(t) * sf(s) * root)"),
        (variance, "sf(df.x.std()) ** 2"),
    ],
    ids=lambda value: getattr(value, "name", value),
)
def test_rounded_intermediate_value_keeps_full_points(tmp_path, question, expression):
    assert list_scores(tmp_path, question, expression) == [1] * 4


@pytest.mark.parametrize(
    ("question", "expression"),
    [
        (f_statistic, "f_from(r2) * (n - 1) / (n - 2)"),
        (f_statistic, "f_from(r2) * 1.02"),
        (interval, "around(y0, stats.t.ppf(0.975, n - 1) * s * root)"),
        (interval, "around(y0, stats.t.ppf(0.975, n - 3) * s * root)"),
        (interval, "around(y0, 2 * s * root)"),
        (variance, "df.x.var() * 1.005"),
    ],
    ids=lambda value: getattr(value, "name", value),
)
def test_small_error_that_is_not_rounding_loses_points(tmp_path, question, expression):
    assert max(list_scores(tmp_path, question, expression)) < 1


def test_two_figures_are_too_few(tmp_path):
    table = create_points_table().assign(x=lambda table: table["x"] * 1.234 / table["x"].std())
    assert score_code(tmp_path, [spread, variance], "variance = 1.2**2", table)["variance"].score == 0
