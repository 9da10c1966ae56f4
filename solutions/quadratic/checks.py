"""The scheme for the quadratic assignment."""

import numpy as np
from pandas import DataFrame

from autograder.checks import (
    Curve,
    Either,
    Plot,
    Points,
    choice,
    common,
    either,
    mistake,
    number,
    plot,
    requirement,
    step,
    vector,
)
from shared.reference import Array, LinearFit, ols, polynomial, powers


@step
def x(curve_csv: DataFrame) -> Array:
    return curve_csv["x"].to_numpy()


@step
def y(curve_csv: DataFrame) -> Array:
    return curve_csv["y"].to_numpy()


@step
def fit(x: Array, y: Array) -> LinearFit:
    return polynomial(x, y, 2)


@fit.mistake(credit=0.5)
def axes_swapped(x: Array, y: Array) -> LinearFit:
    """That is what fitting x as a curve in y gives. The predictor comes first: `np.polyfit(x, y, 2)`."""
    return polynomial(y, x, 2)


fit.watch_for(common.no_intercept)


@fit.follow_through
def build_fit_from_answers(right: LinearFit, polyfit_coefficients: Array) -> LinearFit:
    return right.with_coefficients(polyfit_coefficients[::-1])


@mistake(credit=0.5)
def order_reversed(right: Array) -> Array:
    """Those are the right three numbers in reverse order. `polyfit_coefficients` lists the highest power
    first, as `np.polyfit` does, and `sklearn_coefficients` the lowest.
    """
    return right[::-1]


@vector(points=2, labels=["x^2", "x", "intercept"])
def polyfit_coefficients(fit: LinearFit) -> Array:
    """The least-squares parabola's coefficients, highest power first."""
    return np.array([*fit.slopes[::-1], fit.intercept])


polyfit_coefficients.watch_for(order_reversed)


@polyfit_coefficients.mistake(credit=0.5)
def not_converted(x: Array, y: Array) -> Either:
    """Those belong to x rescaled to [−1, 1], which is what `Polynomial.fit` works in. Call `.convert()` on
    its result before you read `.coef`, and remember that it lists the lowest power first.
    """
    rescaled_coefficients = polynomial(2 * (x - x.min()) / np.ptp(x) - 1, y, 2).coefficients
    return either(rescaled_coefficients[::-1], rescaled_coefficients)


@vector(points=1, rows="curve.csv")
def features(x: Array) -> DataFrame:
    """A table with the two columns x and x², and one row for each row of curve.csv."""
    return DataFrame(powers(x, 2), columns=["x", "x^2"])


@features.mistake(credit=0.5)
def bias_column_kept(right: DataFrame) -> Array:
    """It still has the column of ones. Pass `include_bias=False` to `PolynomialFeatures`."""
    return np.column_stack([np.ones(len(right)), right])


@vector(points=2, labels=["intercept", "x", "x^2"])
def sklearn_coefficients(fit: LinearFit) -> Array:
    """The same parabola's three coefficients, lowest power first."""
    return np.array([fit.intercept, *fit.slopes])


sklearn_coefficients.watch_for(order_reversed)


@sklearn_coefficients.mistake(credit=0.5)
def bias_read_as_intercept(right: Array) -> Either:
    """The 0 is the coefficient of the column of ones, which has nothing to do because the model fits its own
    intercept. β₀ is in `intercept_`.
    """
    return either([0, *right[1:]], [right[0], 0, *right[1:]])


@sklearn_coefficients.mistake(credit=0.5)
def intercept_left_out(right: Array) -> Array:
    """That is `coef_` alone. Put `intercept_` in front of it."""
    return right[1:]


@number(points=1, between=(0, 1))
def r_squared(fit: LinearFit) -> float:
    """The plain R² of the parabola."""
    return fit.r_squared


r_squared.watch_for(*common.R_SQUARED_MISTAKES)


@step
def line_fit(x: Array, y: Array) -> LinearFit:
    return ols(x, y)


@number(points=1, between=(0, 1))
def line_r_squared(line_fit: LinearFit) -> float:
    """The plain R² of a straight line fitted to the same data."""
    return line_fit.r_squared


line_r_squared.watch_for(*(r_squared_mistake.about(fit="line_fit") for r_squared_mistake in common.R_SQUARED_MISTAKES))


@plot(points=2)
def fit_plot(fit: LinearFit, x: Array, y: Array) -> Plot:
    """The data as points, and the fitted parabola across their range."""
    return Plot(Points("the data as points", x, y, costs=0.5), Curve("the fitted parabola", fit.predict, over=x))


@step
def vertex_x(fit: LinearFit) -> float:
    return -fit.slopes[0] / (2 * fit.slopes[1])


@choice(points=1, options="ABCDE")
def interpretation(fit: LinearFit, vertex_x: float) -> str:
    """The statement that is true of your parabola.

    It has a peak if β₂ is negative, and it turns at x = −β₁ / (2β₂).
    """
    if fit.slopes[1] < 0:
        return "A" if vertex_x < 5 else "B"
    return "C" if vertex_x < 5 else "D"


@interpretation.mistake(credit=0)
def slope_read_as_constant() -> str:
    """x cannot change while x² stays the same, so β₁ is the slope only at x = 0."""
    return "E"


@requirement
def has_strong_off_center_curvature(r_squared: float, line_r_squared: float, vertex_x: float) -> bool:
    return 0.1 < line_r_squared < r_squared - 0.2 and 0.5 < abs(vertex_x - 5) < 3
