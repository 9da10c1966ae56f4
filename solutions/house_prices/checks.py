"""The scheme for the house_prices assignment."""

import numpy as np
from pandas import DataFrame

from autograder.checks import (
    Band,
    Curve,
    Histogram,
    Plot,
    Points,
    choice,
    common,
    either,
    number,
    plot,
    requirement,
    step,
    vector,
)
from shared.reference import Array, LinearFit, curvature, ols, shapiro_wilk, two_sided_p

QUERY_SIZE, QUERY_PRICE = 120, 300


@step
def fit(houses_csv: DataFrame) -> LinearFit:
    return ols(houses_csv["size"], houses_csv["price"])


fit.watch_for(*common.LINE_MISTAKES, *common.INFERENCE_MISTAKES)
fit.follow_through(common.their_line)


@number(points=1)
def slope(fit: LinearFit) -> float:
    """The least-squares slope of price on size."""
    return fit.slopes[0]


@number(points=1)
def intercept(fit: LinearFit) -> float:
    """The least-squares intercept, from the same fit."""
    return fit.intercept


intercept.follow_through(common.intercept_from_their_slope)


@number(points=1, between=(0, 1))
def r_squared(fit: LinearFit) -> float:
    """The plain R² of the line."""
    return fit.r_squared


r_squared.watch_for(*common.R_SQUARED_MISTAKES)


@number(points=1, between=(0, None))
def residual_se(fit: LinearFit) -> float:
    """The residual standard error, on n − 2 degrees of freedom."""
    return fit.residual_se


@residual_se.mistake(credit=0.5)
def variance_for_se(right: float) -> float:
    """That is the variance, s². Take its square root."""
    return right**2


@number(points=1, between=(0, None))
def slope_se(fit: LinearFit) -> float:
    """The standard error of the slope."""
    return fit.standard_errors[-1]


@slope_se.follow_through
def compute_slope_se_from_residual_se(fit: LinearFit, residual_se: float) -> float:
    return residual_se * fit.factors.unscaled_errors[-1]


@number(points=1, between=(0, 1), floor=1e-14)
def slope_p(fit: LinearFit, slope: float, slope_se: float) -> Array:
    """The two-sided p-value for a slope of zero, from the t distribution."""
    return two_sided_p(slope / slope_se, fit.test_df)


slope_p.watch_for(common.one_sided_p)


@slope_p.mistake(credit=0.25)
def statistic_for_p_value(slope: float, slope_se: float) -> float:
    """That is the t statistic. The p-value is the chance of one at least as far from zero."""
    return slope / slope_se


@vector(points=1, labels=["lower", "upper"])
def confidence_interval(fit: LinearFit) -> Array:
    """The 95% confidence interval for the mean price at size 120, as (lower, upper)."""
    return fit.confidence_interval([QUERY_SIZE])[0]


@confidence_interval.mistake(credit=0.5)
def prediction_for_confidence(fit: LinearFit) -> Array:
    """That is the prediction interval, for one house. The one for the mean has no extra 1 under the root."""
    return fit.prediction_interval([QUERY_SIZE])[0]


@confidence_interval.follow_through
def rescale_confidence_interval(fit: LinearFit, residual_se: float) -> Array:
    return scale_interval_width(fit.confidence_interval([QUERY_SIZE])[0], residual_se / fit.residual_se)


@vector(points=1, labels=["lower", "upper"])
def prediction_interval(fit: LinearFit) -> Array:
    """The 95% prediction interval for one house of size 120, as (lower, upper)."""
    return fit.prediction_interval([QUERY_SIZE])[0]


@prediction_interval.mistake(credit=0.5)
def confidence_for_prediction(fit: LinearFit) -> Array:
    """That is the confidence interval, for the mean. One house scatters about the mean too: add the 1 under
    the root.
    """
    return fit.confidence_interval([QUERY_SIZE])[0]


@prediction_interval.follow_through
def rescale_prediction_interval(fit: LinearFit, residual_se: float) -> Array:
    return scale_interval_width(fit.prediction_interval([QUERY_SIZE])[0], residual_se / fit.residual_se)


def scale_interval_width(interval: Array, factor: float) -> Array:
    return interval.mean() + (interval - interval.mean()) * factor


@number(points=1, between=(0, 1))
def shapiro_p(fit: LinearFit) -> float:
    """The p-value of the Shapiro-Wilk test on the residuals."""
    return shapiro_wilk(fit.residuals).p_value


@shapiro_p.mistake(credit=0.25)
def shapiro_on_y(fit: LinearFit) -> float:
    """That tests the prices. It is the errors that are assumed normal, so test the residuals."""
    return shapiro_wilk(fit.response).p_value


@shapiro_p.mistake(credit=0.5)
def shapiro_statistic(fit: LinearFit) -> float:
    """That is the statistic W. The p-value is the second thing that `stats.shapiro` returns."""
    return shapiro_wilk(fit.residuals).statistic


@plot(points=2)
def band_plot(fit: LinearFit, houses_csv: DataFrame) -> Plot:
    """The houses, the fitted line, and the 95% confidence and prediction bands."""
    size = houses_csv["size"]
    return Plot(
        Points("the houses as points", size, houses_csv["price"], costs=0.3),
        Curve("the fitted line", fit.predict, over=size, costs=0.3),
        Band("the 95% confidence band", fit.confidence_interval, over=size),
        Band("the 95% prediction band", fit.prediction_interval, over=size),
        variables=houses_csv,
    )


@plot(points=2)
def diagnostic_plot(fit: LinearFit) -> list[Plot]:
    """One figure with the residuals against the fitted values, a Q-Q plot, a scale-location plot and a histogram.

    Keep the Figure, not just one of its Axes.
    """
    scalings = common.residual_scalings(fit)
    scatters = [Points("the residuals against the fitted values", fit.fitted, residuals) for residuals in scalings]
    histograms = [Histogram("a histogram of the residuals", residuals) for residuals in scalings]
    return [
        Plot(either(*scatters)),
        common.qq_of_residuals(fit),
        common.scale_location(fit),
        Plot(either(*histograms), either_way=True),
    ]


@choice(points=1, options="ABCDE")
def interpretation(confidence_interval: Array, prediction_interval: Array) -> str:
    """The statement that is true of a price of 300 at size 120.

    The prediction interval says what is plausible for one house, and the confidence interval for the mean.
    """
    if prediction_interval[0] < QUERY_PRICE < prediction_interval[1]:
        return "A" if confidence_interval[0] < QUERY_PRICE < confidence_interval[1] else "B"
    return "C" if prediction_interval[1] < QUERY_PRICE else "D"


@interpretation.mistake(credit=0)
def confidence_read_as_coverage() -> str:
    """The confidence interval is for the mean. Most single houses fall outside it."""
    return "E"


@requirement
def is_linear_with_moderate_noise(fit: LinearFit) -> bool:
    return 0.45 < fit.r_squared < 0.85 and abs(fit.intercept) > 20 and curvature(fit).p_value > 0.05


@requirement
def is_price_far_from_interval_bounds(confidence_interval: Array, prediction_interval: Array) -> bool:
    return bool(np.abs(np.r_[confidence_interval, prediction_interval] - QUERY_PRICE).min() > 3)


@requirement
def has_normal_residuals(shapiro_p: float) -> bool:
    return shapiro_p > 0.1
