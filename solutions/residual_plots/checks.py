"""The scheme for the residual_plots assignment."""

import numpy as np
from pandas import DataFrame

from autograder.checks import Plot, Points, choice, common, function, number, plot, requirement, step, vector
from shared.reference import Array, LinearFit, breusch_pagan, curvature, durbin_watson, ols


@step
def fit(line_csv: DataFrame) -> LinearFit:
    return ols(line_csv["x"], line_csv["y"])


fit.watch_for(*common.LINE_MISTAKES)
fit.follow_through(common.their_line)


@number(points=1)
def slope(fit: LinearFit) -> float:
    """The least-squares slope of y on x, from every row of line.csv."""
    return fit.slopes[0]


@number(points=1)
def intercept(fit: LinearFit) -> float:
    """The least-squares intercept, from the same fit."""
    return fit.intercept


intercept.follow_through(common.intercept_from_their_slope)


@vector(points=1, rows="line.csv")
def residuals(fit: LinearFit) -> Array:
    """Observed − fitted, for each row of line.csv."""
    return fit.residuals


residuals.watch_for(common.residual_sign, common.broadcast)


@number(points=1, between=(0, 1))
def r_squared(fit: LinearFit) -> float:
    """The plain R² of the line."""
    return fit.r_squared


r_squared.watch_for(*common.R_SQUARED_MISTAKES)


def generate_fit_line_inputs(rng: np.random.RandomState) -> list[tuple[Array, Array]]:
    x_samples = [rng.uniform(-5, 15, row_count) for row_count in (6, 25, 80)]
    return [
        (x, rng.uniform(5, 9) + true_slope * x + rng.normal(size=len(x)))
        for x, true_slope in zip(x_samples, (2, -3, 0.5), strict=True)
    ]


@function(points=2, inputs=generate_fit_line_inputs, labels=("intercept", "slope"))
def fit_line(x: Array, y: Array) -> Array:
    """A function that returns (intercept, slope) for any x and y.

    It must work from its arguments alone.
    """
    return ols(x, y).coefficients


@fit_line.mistake(credit=0.5)
def order_reversed(right: Array) -> Array:
    """It returns (slope, intercept), as `np.polyfit` does. The intercept should come first."""
    return right[::-1]


fit_line.watch_for(*(common.on_inputs(mistake) for mistake in (common.axes_swapped, common.cov_over_var)))


@plot(points=2)
def residual_plot(fit: LinearFit, residuals: Array) -> Plot:
    """The residuals against x or the fitted values, with a line at zero."""
    description = "the residuals against x or the fitted values"
    return common.residuals_against(description, fit.fitted, fit.predictors, fit=fit, residuals=residuals)


residual_plot.watch_for(*common.RESIDUAL_PLOT_MISTAKES)


@plot(points=1)
def yellowbrick_plot(fit: LinearFit) -> Plot:
    """yellowbrick's ResidualsPlot, fitted to every row of line.csv.

    Do not split the data, and call `show()` so that it adds the labels.
    """
    return Plot(Points("yellowbrick's residuals for the fit to every row", fit.fitted, -fit.residuals))


@choice(points=2, keys="abcd", options=["none", "curved", "funnel", "dependent"])
def patterns(planted: dict[str, str]) -> dict[str, str]:
    """The pattern in each column's residuals.

    A curve or a funnel shows against x. Dependence shows only against the row number.
    """
    return planted


@choice(points=1, options="ABCDE")
def interpretation(slope: float, r_squared: float) -> str:
    """The statement that is true of your line.

    The slope's sign gives the direction, and R² is the share of the variation accounted for.
    """
    if slope > 0:
        return "A" if r_squared > 0.5 else "B"
    return "C" if r_squared > 0.5 else "D"


@interpretation.mistake(credit=0)
def r_squared_counts_points() -> str:
    """R² is a share of the variation in y, not of the points. It can be high with no point on the line."""
    return "E"


@requirement
def has_unambiguous_linear_trend(fit: LinearFit) -> bool:
    is_well_specified = min(curvature(fit).p_value, breusch_pagan(fit).p_value) > 0.05
    return is_well_specified and fit.r_squared > 0.2 and abs(fit.r_squared - 0.5) > 0.07


@requirement
def has_only_expected_patterns(patterns_csv: DataFrame, planted: dict[str, str]) -> bool:
    for column, pattern in planted.items():
        column_fit = ols(patterns_csv["x"], patterns_csv[column])
        curvature_p_value = curvature(column_fit).p_value
        variance_p_value = breusch_pagan(column_fit).p_value
        durbin_watson_statistic = durbin_watson(column_fit)
        if not (
            (curvature_p_value < 1e-8 if pattern == "curved" else curvature_p_value > 0.05)
            and (variance_p_value < 1e-4 if pattern == "funnel" else variance_p_value > 0.05)
            and (durbin_watson_statistic < 0.5 if pattern == "dependent" else abs(durbin_watson_statistic - 2) < 0.35)
        ):
            return False
    return True
