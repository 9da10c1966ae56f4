"""The scheme for the assumptions assignment."""

from typing import Literal

import numpy as np
from pandas import DataFrame

from autograder.checks import (
    ColoredPoints,
    Either,
    Plot,
    Points,
    Quantiles,
    choice,
    common,
    either,
    plot,
    requirement,
    step,
    vector,
)
from shared import reference
from shared.reference import Array, LinearFit, breusch_pagan, ols, shapiro_wilk

FLEETS = "abcde"
BREUSCH_PAGAN_FORMS: tuple[Literal["koenker", "original", "f"], ...] = ("koenker", "original", "f")
P_VALUE_FLOOR = 1e-14


@step
def fits(samples_csv: DataFrame) -> dict[str, LinearFit]:
    x = samples_csv["x"].to_numpy()
    return {fleet: ols(x, samples_csv[fleet].to_numpy()) for fleet in FLEETS}


@step
def breusch_pagan_tests(fits: dict[str, LinearFit]) -> list[list[reference.Significance]]:
    return [[breusch_pagan(fit, form) for fit in fits.values()] for form in BREUSCH_PAGAN_FORMS]


@step
def normality_tests(fits: dict[str, LinearFit]) -> list[reference.Significance]:
    return [shapiro_wilk(fit.residuals) for fit in fits.values()]


@vector(points=1, labels=FLEETS, between=(0, 1), floor=P_VALUE_FLOOR)
def breusch_pagan_p(breusch_pagan_tests: list[list[reference.Significance]]) -> Either:
    """The Breusch-Pagan p-value of each fleet's fit, in any one of the test's forms."""
    return either(*(np.array([test.p_value for test in tests]) for tests in breusch_pagan_tests))


@breusch_pagan_p.mistake(credit=0.5)
def statistic_for_p_value(breusch_pagan_tests: list[list[reference.Significance]]) -> Either:
    """Those are the test statistics. `het_breuschpagan` returns the statistic first and its p-value second."""
    return either(*(np.array([test.statistic for test in tests]) for tests in breusch_pagan_tests))


@vector(points=1, labels=FLEETS, between=(0, 1), floor=P_VALUE_FLOOR)
def shapiro_p(normality_tests: list[reference.Significance]) -> Array:
    """The Shapiro-Wilk p-value of each fleet's residuals."""
    return np.array([test.p_value for test in normality_tests])


@shapiro_p.mistake(credit=0.25)
def shapiro_on_y(fits: dict[str, LinearFit]) -> Array:
    """Those test the fuel economy itself. It is the errors that are assumed normal, so test the residuals."""
    return np.array([shapiro_wilk(fit.response).p_value for fit in fits.values()])


@shapiro_p.mistake(credit=0.5)
def shapiro_statistic(normality_tests: list[reference.Significance]) -> Array:
    """Those are the statistics W. The p-value is the second thing that `stats.shapiro` returns."""
    return np.array([test.statistic for test in normality_tests])


@vector(points=1, labels=FLEETS, between=(0, 4))
def durbin_watson(fits: dict[str, LinearFit]) -> Array:
    """The Durbin-Watson statistic of each fleet's residuals, in the order of the file.

    Do not sort the rows first: their order is what it tests.
    """
    return np.array([reference.durbin_watson(fit) for fit in fits.values()])


@durbin_watson.mistake(credit=0.25)
def durbin_watson_on_y(fits: dict[str, LinearFit]) -> Array:
    """Those are for the fuel economy itself. Use the residuals."""
    return np.array([reference.durbin_watson(fit.with_coefficients([0, 0])) for fit in fits.values()])


@choice(points=2, keys=FLEETS, options=["none", "unequal variance", "non-normal", "time", "space"])
def verdicts(planted: dict[str, str]) -> dict[str, str]:
    """The assumption that each fleet breaks.

    Each fails only its own diagnostic, and only the map tells space from none.
    """
    return planted


@step
def spatial_fit(fits: dict[str, LinearFit], verdicts: dict[str, str]) -> LinearFit:
    (fleet,) = (fleet for fleet, violation in verdicts.items() if violation == "space")
    return fits[fleet]


def build_map_layer(samples: DataFrame, values: Array) -> ColoredPoints:
    return ColoredPoints(
        "that fleet's residuals as colours over east and north", samples["east"], samples["north"], values=values
    )


@plot(points=1)
def residual_map(samples_csv: DataFrame, spatial_fit: LinearFit) -> Plot:
    """The residuals of the fleet with spatial dependence, as colours over east and north."""
    scalings = (spatial_fit.residuals, spatial_fit.standardised_residuals)
    return Plot(either(*(build_map_layer(samples_csv, residuals) for residuals in scalings)))


@residual_map.mistake(credit=0.25)
def y_instead_of_residuals(samples_csv: DataFrame, spatial_fit: LinearFit) -> Plot:
    """Its colours are the fuel economy, which mostly reflects the weight. Colour by the residuals."""
    return Plot(build_map_layer(samples_csv, spatial_fit.response))


@step
def fit(influence_csv: DataFrame) -> LinearFit:
    return ols(influence_csv["x"], influence_csv["y"])


fit.watch_for(common.axes_swapped, common.no_intercept)


@vector(points=1, rows="influence.csv", between=(0, 1))
def leverage(fit: LinearFit) -> Array:
    """The leverage of each row of influence.csv."""
    return fit.leverage


@vector(points=1, rows="influence.csv", between=(0, None))
def cooks_distance(fit: LinearFit) -> Array:
    """Cook's distance for each row of influence.csv."""
    return fit.cooks_distance


@cooks_distance.follow_through
def compute_cooks_distance_from_leverage(fit: LinearFit, leverage: Array) -> Array:
    return (fit.residuals / fit.residual_se) ** 2 * leverage / (1 - leverage) ** 2 / 2


@cooks_distance.mistake(credit=0.5)
def wrong_p_in_cooks_distance(right: Array) -> Array:
    """Those are twice too large. Divide by the number of coefficients, which is 2 with the intercept."""
    return 2 * right


@choice(points=1, options=range(30))
def most_influential(cooks_distance: Array) -> int:
    """The position, from 0, of the row with the largest Cook's distance."""
    return int(np.argmax(cooks_distance))


@most_influential.mistake(credit=0)
def leverage_for_influence(fit: LinearFit) -> int:
    """That row has the most leverage, but it lies near the line and so hardly moves it. Go by Cook's distance."""
    return int(np.argmax(fit.leverage))


@most_influential.mistake(credit=0)
def outlier_for_influence(fit: LinearFit) -> int:
    """That row has the largest residual, but its x is ordinary, so it hardly tilts the line. Go by Cook's distance."""
    return int(np.argmax(np.abs(fit.residuals)))


@most_influential.mistake(credit=0.5)
def counted_from_one(right: int) -> int:
    """That is one too many. The first row is row 0."""
    return right + 1


@plot(points=1)
def qq_plot(fit: LinearFit) -> Plot:
    """A normal Q-Q plot of the residuals from influence.csv."""
    return common.qq_of_residuals(fit)


@qq_plot.mistake(credit=0.25)
def qq_of_y(fit: LinearFit) -> Plot:
    """It is a Q-Q plot of y. It is the errors that are assumed normal, so plot the residuals."""
    return Plot(Quantiles("", fit.response), either_way=True)


@plot(points=1)
def scale_location_plot(fit: LinearFit) -> Plot:
    """The square root of each absolute standardised residual, against its fitted value."""
    return common.scale_location(fit)


@plot(points=1)
def leverage_plot(fit: LinearFit, leverage: Array) -> Plot:
    """The standardised residuals against the leverage."""
    description = "the residuals against the leverage"
    return Plot(either(*(Points(description, leverage, residuals) for residuals in common.residual_scalings(fit))))


@choice(points=1, options="ABCDE")
def interpretation(fit: LinearFit, cooks_distance: Array, most_influential: int) -> str:
    """The statement that is true of your most influential row.

    Fit the line with it and without it, and compare the slopes.
    """
    row_index = int(most_influential)
    reduced_fit = ols(np.delete(fit.predictors, row_index), np.delete(fit.response, row_index))
    if reduced_fit.slopes[0] > fit.slopes[0]:
        return "A" if cooks_distance[row_index] > 1 else "B"
    return "C" if cooks_distance[row_index] > 1 else "D"


@interpretation.mistake(credit=0)
def influence_read_as_error() -> str:
    """Some row always has the largest distance. Influence is a reason to look into a row, not to delete it."""
    return "E"


@requirement
def has_one_dominant_influential_row(fit: LinearFit, cooks_distance: Array, most_influential: int) -> bool:
    *_, second_largest, largest = np.sort(cooks_distance)
    row_indices = {most_influential, most_influential + 1, np.argmax(fit.leverage), np.argmax(np.abs(fit.residuals))}
    return bool(len(row_indices) == 4 and largest > 2 * second_largest and abs(largest - 1) > 0.08)


@requirement
def has_only_expected_violations(
    fits: dict[str, LinearFit], planted: dict[str, str], samples_csv: DataFrame, durbin_watson: Array, shapiro_p: Array
) -> bool:
    coordinates = samples_csv["east"].to_numpy() + 1j * samples_csv["north"].to_numpy()
    distances = np.abs(coordinates[:, None] - coordinates) + np.diag(np.full(len(coordinates), np.inf))
    nearest_indices = distances.round(6).argmin(axis=1)
    for (fleet, fit), durbin_watson_statistic, normality_p_value in zip(
        fits.items(), durbin_watson, shapiro_p, strict=True
    ):
        violation = planted[fleet]
        neighbor_correlation = np.corrcoef(fit.residuals, fit.residuals[nearest_indices])[0, 1]
        variance_p_values = np.array([breusch_pagan(fit, form).p_value for form in BREUSCH_PAGAN_FORMS])
        if not (
            (variance_p_values < 0.001 if violation == "unequal variance" else variance_p_values > 0.05).all()
            and (normality_p_value < 0.001 if violation == "non-normal" else normality_p_value > 0.05)
            and (durbin_watson_statistic < 1 if violation == "time" else abs(durbin_watson_statistic - 2) < 0.35)
            and (neighbor_correlation > 0.6 if violation == "space" else neighbor_correlation < 0.25)
        ):
            return False
    return True
