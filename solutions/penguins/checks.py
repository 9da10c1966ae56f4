"""The scheme for the penguins assignment."""

import math

import numpy as np
from pandas import DataFrame

from autograder.checks import Either, Plane, Plot, Points, choice, common, either, number, plot, requirement, step
from shared.reference import Array, LinearFit, ols

BILL_COLUMN, FLIPPER_COLUMN, MASS_COLUMN = COLUMNS = ["bill_length_mm", "flipper_length_mm", "body_mass_g"]
UNITS = ["mm", "g"]


@step
def measurements(penguins_csv: DataFrame) -> Array:
    """The bill length, flipper length and body mass of every row, including missing values."""
    return np.column_stack([penguins_csv[column] for column in COLUMNS])


@step
def complete_cases(measurements: Array, penguins_csv: DataFrame) -> Array:
    return measurements[penguins_csv.notna().to_numpy().all(axis=1)]


@step
def selected_rows(complete_cases: Array) -> Array:
    return complete_cases


@selected_rows.also_right
def drop_rows_with_missing_measurements(measurements: Array) -> Array:
    return measurements[~np.isnan(measurements).any(axis=1)]


@selected_rows.mistake(credit=0)
def gaps_filled_with_zero(measurements: Array) -> Array:
    """The gaps were filled with 0, which adds penguins of no size and no weight, and they drag the plane
    towards them. Drop those rows with `dropna`.
    """
    return np.nan_to_num(measurements)


@selected_rows.mistake(credit=0.5)
def gaps_filled_with_mean(measurements: Array) -> Array:
    """The gaps were filled with the mean, which counts penguins that nobody measured. Drop those rows with `dropna`."""
    return np.where(np.isnan(measurements), np.nanmean(measurements, axis=0), measurements)


@step
def fit(selected_rows: Array) -> LinearFit:
    return ols(selected_rows[:, :2], selected_rows[:, 2])


fit.watch_for(common.no_intercept, common.standardised_predictors, common.slopes_swapped, common.separate_simple_fits)


@fit.mistake(credit=0.5)
def train_test_split(selected_rows: Array) -> Either:
    """That comes from a fit to only a training share of the rows. Nothing is being tested on new data here,
    so fit all the rows that you kept.
    """
    # Reproduces scikit-learn's splits for common seeds and test sizes. An unseeded split equals that of seed 0.
    permutations = [np.random.RandomState(seed).permutation(len(selected_rows)) for seed in (42, 0, 1, 123, 101)]
    training_sets = [
        selected_rows[permutation[math.ceil(test_fraction * len(selected_rows)) :]]
        for permutation in permutations
        for test_fraction in (0.2, 0.25, 0.3, 0.33)
    ]
    return either(*(ols(training_set[:, :2], training_set[:, 2]) for training_set in training_sets))


@fit.follow_through
def build_fit_from_answers(right: LinearFit, intercept: float, bill_slope: float, flipper_slope: float) -> LinearFit:
    return right.with_coefficients([intercept, bill_slope, flipper_slope])


@step
def new_measurements(new_penguin_csv: DataFrame) -> Array:
    return np.array([new_penguin_csv[BILL_COLUMN].iloc[0], new_penguin_csv[FLIPPER_COLUMN].iloc[0]])


@number(points=1, tolerance=0, between=(1, None))
def n_complete(selected_rows: Array) -> int:
    """The number of rows left once those with gaps are dropped."""
    return len(selected_rows)


@n_complete.mistake(credit=0)
def gaps_kept(measurements: Array) -> int:
    """That is every row, so the gaps were filled in or the rows were counted too soon. Count them after `dropna`."""
    return len(measurements)


@number(points=1)
def bill_slope(fit: LinearFit) -> float:
    """The slope on bill length, from one fit of mass on both predictors."""
    return fit.slopes[0]


@number(points=1)
def flipper_slope(fit: LinearFit) -> float:
    """The slope on flipper length, from the same fit."""
    return fit.slopes[1]


@number(points=1)
def intercept(fit: LinearFit) -> float:
    """The intercept of the same fit."""
    return fit.intercept


@number(points=1, between=(0, 1))
def r_squared(fit: LinearFit) -> float:
    """The plain R² of the fit."""
    return fit.r_squared


r_squared.watch_for(*common.R_SQUARED_MISTAKES)


@number(points=1, tolerance=1e-5, between=(None, 1))
def adjusted_r_squared(fit: LinearFit) -> float:
    """The adjusted R², for two predictors."""
    return fit.adjusted_r_squared


@adjusted_r_squared.follow_through
def compute_adjusted_from_r_squared(r_squared: float, n_complete: int) -> float:
    return 1 - (1 - r_squared) * (n_complete - 1) / (n_complete - 3)


adjusted_r_squared.watch_for(*common.ADJUSTED_R_SQUARED_MISTAKES)


@number(points=1)
def predicted_mass(fit: LinearFit, new_measurements: Array) -> float:
    """The fitted mass of the bird in new_penguin.csv, in grams."""
    return fit.predict([new_measurements])[0]


@predicted_mass.mistake(credit=0.5)
def measurements_swapped(fit: LinearFit, new_measurements: Array) -> float:
    """The bill length went in as the flipper length, and the reverse. Give them in the order that you fitted."""
    return fit.predict([new_measurements[::-1]])[0]


@plot(points=1)
def pair_plot(complete_cases: Array, penguins_csv: DataFrame) -> list[Plot]:
    """One figure with mass against bill length, and mass against flipper length.

    Keep the Figure, not just one of its Axes.
    """
    bill, flipper, mass = complete_cases.T
    return [
        Plot(Points("mass against bill length", bill, mass), overlay=True, units=UNITS, variables=penguins_csv),
        Plot(Points("mass against flipper length", flipper, mass), overlay=True, units=UNITS, variables=penguins_csv),
    ]


@plot(points=2)
def plane_plot(fit: LinearFit, complete_cases: Array, penguins_csv: DataFrame) -> Plot:
    """The penguins in three dimensions, with mass as the height, and the fitted plane."""
    return Plot(
        Points("the penguins as points in three dimensions", *complete_cases.T, costs=0.5),
        Plane("the fitted plane across the data", fit.predict, over=complete_cases[:, :2]),
        either_way=True,
        units=UNITS,
        variables=penguins_csv,
    )


@plot(points=2)
def residual_plot(fit: LinearFit, penguins_csv: DataFrame) -> Plot:
    """The residuals against the fitted values, with a line at zero."""
    layers = common.residuals_against("the residuals against the fitted values", fit.fitted, fit=fit).layers
    # Fitted values and residuals are masses too, so a label may name the response.
    return Plot(*layers, units=UNITS, variables=penguins_csv.drop(columns=MASS_COLUMN))


residual_plot.watch_for(*common.RESIDUAL_PLOT_MISTAKES)


@choice(points=1, options="ABCDE")
def interpretation(predicted_mass: float, selected_rows: Array, new_measurements: Array) -> str:
    """The statement that is true of your prediction.

    Compare it with the mean mass, and the new bird's measurements with the least and greatest in your data.
    """
    is_heavier = predicted_mass > selected_rows[:, 2].mean()
    predictors = selected_rows[:, :2]
    if (predictors.min(axis=0) <= new_measurements).all() and (new_measurements <= predictors.max(axis=0)).all():
        return "A" if is_heavier else "B"
    return "C" if is_heavier else "D"


@interpretation.mistake(credit=0)
def slope_read_as_cause() -> str:
    """A slope compares different penguins. It does not say what would happen to one whose flipper was changed."""
    return "E"


@requirement
def is_bill_slope_far_from_zero(bill_slope: float) -> bool:
    return abs(bill_slope) > 1
