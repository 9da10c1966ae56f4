"""Mistakes and plots that many regression assignments share.

A mistake's docstring is the student's feedback. Its parameter `right` receives the expected value of its step, and
a parameter `fit` requires a step of that name (see `Mistake.about`). Course directories import these names.
"""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from autograder.checks.comparison import Either, either, get_options, get_primary_option
from autograder.checks.decorators import mistake
from autograder.checks.plots.curves import ZERO_LINE
from autograder.checks.plots.distributions import Quantiles
from autograder.checks.plots.points import Points
from autograder.checks.plots.spec import Plot
from autograder.checks.scheme import Mistake
from autograder.kit.answers.models import MAX_VALUE_COUNT
from shared.reference import Array, LinearFit, ols

# Mistakes in a least-squares fit.


@mistake()
def axes_swapped(right: LinearFit) -> LinearFit:
    """That is what regressing x on y gives. The predictor comes first in `np.polyfit(x, y, 1)` and
    `model.fit(X, y)`, but the response comes first in `sm.OLS(y, X)`.
    """
    return ols(right.response, right.predictors)


@mistake()
def no_intercept(right: LinearFit) -> LinearFit:
    """That comes from a fit with no intercept, which forces it through the origin. `sm.OLS` and
    `np.linalg.lstsq` add none: give them a column of ones, with `sm.add_constant(X)` for example.
    """
    fit = ols(right.predictors, right.response, intercept=False)
    return replace(fit, degree=right.degree)


@mistake()
def standardised_predictors(right: LinearFit) -> Either:
    """That comes from a fit to standardised predictors, so it is in standard deviations and not in the
    data's own units. Fit the columns as they are.
    """
    centered = right.predictors - right.predictors.mean(axis=0)
    scaled = (ols(centered / centered.std(axis=0, ddof=ddof), right.response) for ddof in (0, 1))
    return either(*scaled)


@mistake()
def slopes_swapped(right: LinearFit) -> LinearFit:
    """The slopes are in the wrong order. They come back in the order of the columns of X."""
    return right.with_coefficients([right.coefficients[0], *right.coefficients[:0:-1]])


@mistake(credit=0.25)
def separate_simple_fits(right: LinearFit) -> LinearFit:
    """That comes from fitting each predictor alone, which credits it with the others' effects too.
    Put all the predictors into one model.
    """
    slopes = np.array([ols(column, right.response).coefficients[1] for column in right.predictors.T])
    return right.with_coefficients([right.response.mean() - right.predictors.mean(axis=0) @ slopes, *slopes])


@mistake(credit=0.75)
def cov_over_var(right: LinearFit) -> LinearFit:
    """That is `np.cov(x, y)[0, 1] / np.var(x)`, but `np.cov` divides by n − 1 and `np.var` by n.
    Use `np.var(x, ddof=1)`.
    """
    slope = right.coefficients[1] * right.n / (right.n - 1)
    return right.with_coefficients([right.response.mean() - slope * right.predictors.mean(), slope])


@mistake()
def wrong_degrees_of_freedom(right: LinearFit) -> Either:
    """That uses n or n − 1 degrees of freedom. Each fitted coefficient, the intercept included, uses one up,
    and what is left goes both under the residual sum of squares and into the t distribution.
    """
    correct_df, wrong_dfs = right.residual_df, (right.n - 1, right.n)
    pairs = [(df, df) for df in wrong_dfs]
    pairs += [(df, correct_df) for df in wrong_dfs] + [(correct_df, df) for df in wrong_dfs]
    return either(*(replace(right, variance_df=variance, test_df=test) for variance, test in pairs))


@mistake()
def z_for_t(right: LinearFit) -> LinearFit:
    """That uses the normal distribution (1.96, or `norm.cdf`). Because σ is estimated, it should be the t
    distribution, which is wider in a small sample.
    """
    return replace(right, test_df=np.inf)


INFERENCE_MISTAKES = (wrong_degrees_of_freedom, z_for_t)
"""Mistakes for a step that returns a fit, when questions ask for its standard errors, p-values or intervals."""
LINE_MISTAKES = (axes_swapped, no_intercept, standardised_predictors, cov_over_var)
"""Mistakes for a step that returns a fit with one predictor, as in `fit.watch_for(*common.LINE_MISTAKES)`."""


def on_inputs(in_fit: Mistake) -> Mistake:
    """Adapt a mistake in a fit to a `@function` question that takes `x` and `y` and returns a line's coefficients.

    Args:
        in_fit: A mistake whose only parameter is a fit.

    Example:
        >>> on_inputs(axes_swapped).parameter_names
        ('x', 'y')
    """

    def compute_coefficients(x: Array, y: Array) -> list[float]:
        fit = get_primary_option(in_fit.function(ols(x, y)))
        return [fit.intercept, *fit.slopes]

    return in_fit.replace_function(compute_coefficients, ["x", "y"])


def for_each_fit(in_answer: Mistake) -> Mistake:
    """Adapt a mistake about one `fit` to a vector with one entry for each fit in a step named `fits`.

    Args:
        in_answer: A mistake whose only parameter is a fit.

    Example:
        >>> for_each_fit(adjusted_for_plain).parameter_names
        ('fits',)
    """

    def apply_to_each_fit(fits: list[LinearFit]) -> Either:
        options = zip(*(get_options(in_answer.function(fit)) for fit in fits), strict=False)
        return either(*map(np.array, options))

    return in_answer.replace_function(apply_to_each_fit, ["fits"])


# Follow-through for a straight line whose answers are named `slope` and `intercept`.


def their_line(right: LinearFit, intercept: float, slope: float) -> LinearFit:
    """Return the fit with the student's `intercept` and `slope`. Use it as `fit.follow_through(common.their_line)`."""
    return right.with_coefficients([intercept, slope])


def intercept_from_their_slope(fit: LinearFit, slope: float) -> float:
    """Return the intercept that the student's `slope` implies. Pass it to `intercept.follow_through`."""
    return float(fit.response.mean() - slope * fit.predictors.mean())


# Mistakes in an answer. These require a step named `fit`.


@mistake()
def residual_sign(right: Array) -> Array:
    """Those are the fitted values minus the observed ones. A residual is observed − fitted."""
    return -right


@mistake(credit=0.25)
def broadcast(fit: LinearFit) -> Either | None:
    """A column of shape (n, 1) was subtracted from a vector of shape (n,), or the reverse, and NumPy
    made an n × n table. Flatten both with `.ravel()` first.
    """
    if fit.n**2 > MAX_VALUE_COUNT:  # Such an answer is not captured, and the table could exhaust memory.
        return None
    table = fit.response[:, None] - fit.fitted
    return either(table, table.T)


@mistake()
def correlation_not_squared(fit: LinearFit) -> Either:
    """That is the correlation r. R² is its square."""
    r = np.sqrt(fit.r_squared)
    return either(r, -r) if len(fit.slopes) == 1 and fit.slopes[0] < 0 else either(r)


@mistake()
def r2_arguments_swapped(fit: LinearFit) -> float:
    """That is `r2_score(fitted, observed)`. The observed values come first."""
    return float(1 - fit.residual_sum_of_squares / (fit.n * fit.fitted.var()))


@mistake()
def adjusted_for_plain(fit: LinearFit) -> float:
    """That is the adjusted R². The plain R² has no correction for the number of predictors."""
    return fit.adjusted_r_squared


@mistake(credit=0.25)
def plain_for_adjusted(fit: LinearFit) -> float:
    """That is the plain R². Adjust it: 1 − (1 − R²)(n − 1)/(n − p − 1)."""
    return fit.r_squared


@mistake()
def wrong_p_in_adjustment(fit: LinearFit) -> Either:
    """The adjustment has the wrong p. In n − p − 1, p counts the predictors and not the intercept."""
    return either(*(1 - (1 - fit.r_squared) * (fit.n - 1) / (fit.residual_df + offset) for offset in (-1, 1)))


@mistake()
def one_sided_p(right: Array) -> Array:
    """That is the area of one tail. The test is two-sided, so double it."""
    return right / 2


R_SQUARED_MISTAKES = (correlation_not_squared, r2_arguments_swapped, adjusted_for_plain)
"""Mistakes for a question that asks for the R² of a step named `fit`."""
ADJUSTED_R_SQUARED_MISTAKES = (plain_for_adjusted, wrong_p_in_adjustment)
"""Mistakes for a question that asks for the adjusted R² of a step named `fit`."""

# Residual plots.


def residual_scalings(fit: LinearFit, residuals: ArrayLike | None = None) -> list[Array]:
    """Return the residuals on each usual scale: raw, divided by an estimate of σ, standardized and studentized.

    Args:
        fit: The fitted model.
        residuals: Raw residuals to use in place of the fit's, such as the student's.

    Example:
        >>> len(residual_scalings(ols([1, 2, 3, 4, 5], [3.1, 4.9, 7.2, 8.9, 10.8])))
        6
    """
    raw = fit.residuals if residuals is None else np.asarray(residuals, dtype=float)
    if raw.shape != fit.residuals.shape:
        raise ValueError("there must be one residual per row")
    with np.errstate(invalid="ignore"):
        scaled = [raw / fit.residual_se, raw / raw.std(), raw / raw.std(ddof=1)]
        return [raw, *scaled, fit.standardised_residuals, fit.studentised_residuals]


def residuals_against(what: str, *across: ArrayLike, fit: LinearFit, residuals: ArrayLike | None = None) -> Plot:
    """Return the expected residual plot, with a zero line. The sign may be reversed only if yellowbrick drew it.

    Args:
        what: The description of the points in feedback.
        *across: The accepted x values, such as the fitted values and a predictor.
        fit: The fitted model.
        residuals: Raw residuals to use in place of the fit's, such as the student's.

    Example:
        >>> fit = ols([1, 2, 3, 4, 5], [3.1, 4.9, 7.2, 8.9, 10.8])
        >>> expected = residuals_against("the residuals against the fitted values", fit.fitted, fit=fit)
    """
    options = [Points(what, x, y) for y in residual_scalings(fit, residuals) for x in across]
    return Plot(either(*options, Points(what, fit.fitted, -fit.residuals, only_by_yellowbrick=True)), ZERO_LINE)


def qq_of_residuals(fit: LinearFit) -> Plot:
    """Return the expected normal Q-Q plot of the raw, standardized or studentized residuals of `fit`."""
    scalings = (fit.residuals, fit.standardised_residuals, fit.studentised_residuals)
    layers = (Quantiles("a normal Q-Q plot of the residuals", residuals) for residuals in scalings)
    return Plot(either(*layers), either_way=True)


def scale_location(fit: LinearFit) -> Plot:
    """Return the expected scale-location plot of `fit`, with the residuals on any usual scale."""
    what = "the square root of the size of each standardised residual against its fitted value"
    layers = (Points(what, fit.fitted, np.sqrt(np.abs(residuals))) for residuals in residual_scalings(fit))
    return Plot(either(*layers))


def _build_points_against_any_x(fit: LinearFit, y_values: Array) -> Either:
    return either(*(Points("", x, y_values) for x in (fit.fitted, *fit.predictors.T)))


@mistake(credit=0)
def y_instead_of_residuals(fit: LinearFit) -> Plot:
    """It shows the observed values. Subtract the fitted values from them first."""
    return Plot(_build_points_against_any_x(fit, fit.response))


@mistake()
def residuals_upside_down(fit: LinearFit) -> Plot:
    """It shows fitted − observed. A residual is observed − fitted."""
    return Plot(_build_points_against_any_x(fit, -fit.residuals), ZERO_LINE)


@mistake(credit=0.25)
def residuals_against_observed(fit: LinearFit) -> Plot:
    """It has the observed values on the x axis, which always shows a false trend. Use the fitted values."""
    return Plot(Points("", fit.response, fit.residuals), ZERO_LINE)


RESIDUAL_PLOT_MISTAKES = (y_instead_of_residuals, residuals_upside_down, residuals_against_observed)
"""Mistakes for a question that asks for a residual plot of a step named `fit`."""
