"""The scheme for the salaries assignment."""

import numpy as np
from pandas import DataFrame

from autograder.checks import (
    Either,
    Intervals,
    Plot,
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
from shared import reference
from shared.reference import Array, LinearFit, ols, two_sided_p

PREDICTORS = ["experience", "education", "performance"]
TERMS = ["intercept", *PREDICTORS]


@step
def fit(salaries_csv: DataFrame) -> LinearFit:
    return ols(np.column_stack([salaries_csv[name] for name in PREDICTORS]), salaries_csv["salary"])


fit.watch_for(
    common.no_intercept,
    common.standardised_predictors,
    common.slopes_swapped,
    common.separate_simple_fits,
    *common.INFERENCE_MISTAKES,
)


@fit.follow_through
def build_fit_from_answers(right: LinearFit, coefficients: Array) -> LinearFit:
    return right.with_coefficients(coefficients)


@mistake(credit=0.75)
def intercept_left_out(right: Array) -> Array:
    """That has the three slopes' values only. Put the intercept's in front."""
    return right[1:]


@mistake(credit=0.75)
def intercept_last(right: Array) -> Array:
    """The intercept's value is last. It should be first."""
    return np.roll(right, -1)


@vector(points=2, labels=TERMS)
def coefficients(fit: LinearFit) -> Array | Either:
    """The intercept, then the slopes on experience, education and performance."""
    return fit.coefficients if fit.has_intercept else either(fit.coefficients, np.r_[0, fit.coefficients])


coefficients.watch_for(intercept_left_out, intercept_last)


@vector(points=2, labels=TERMS, between=(0, None))
def standard_errors(fit: LinearFit) -> Array:
    """The standard error of each coefficient, intercept first."""
    return fit.standard_errors


standard_errors.watch_for(intercept_left_out, intercept_last)


@standard_errors.mistake(credit=0.5)
def variance_for_se(right: Array) -> Array:
    """Those are the variances. Take their square roots."""
    return right**2


@vector(points=1, labels=TERMS)
def t_statistics(coefficients: Array, standard_errors: Array) -> Array:
    """Each coefficient over its standard error, with its sign."""
    return coefficients / standard_errors


@vector(points=1, labels=TERMS, between=(0, 1), floor=1e-14)
def p_values(fit: LinearFit, t_statistics: Array) -> Array:
    """The two-sided p-value of each coefficient, from the t distribution."""
    return two_sided_p(t_statistics, fit.test_df)


p_values.watch_for(common.one_sided_p)


@p_values.mistake(credit=0.25)
def statistic_for_p_value(t_statistics: Array) -> Array:
    """Those are the t statistics. A p-value is the chance of one at least as far from zero."""
    return t_statistics


@number(points=1, between=(0, None))
def f_statistic(fit: LinearFit) -> float:
    """The F statistic for all three slopes being zero."""
    return fit.f_test.statistic


@number(points=1, between=(0, 1), floor=1e-14)
def f_p_value(fit: LinearFit, f_statistic: float) -> float:
    """The p-value of that F statistic."""
    return reference.upper_tail_of_f(f_statistic, len(fit.slopes), fit.variance_df)


@f_p_value.mistake(credit=0.25)
def f_statistic_for_p_value(f_statistic: float) -> float:
    """That is the F statistic itself. The p-value is the area above it: `stats.f.sf(F, p, n - p - 1)`."""
    return f_statistic


@number(points=1, between=(None, 1))
def adjusted_r_squared(fit: LinearFit) -> float:
    """The adjusted R², for three predictors."""
    return fit.adjusted_r_squared


adjusted_r_squared.watch_for(*common.ADJUSTED_R_SQUARED_MISTAKES)


@vector(points=1, labels=PREDICTORS, between=(1, None))
def vif(fit: LinearFit) -> Array:
    """The variance inflation factor of each of the three predictors."""
    return reference.vif(fit)


@vif.mistake(credit=0.5)
def vif_without_intercept(fit: LinearFit) -> Array:
    """Those come from regressions with no intercept, which makes them far too large. Give each one a column of ones."""
    X = fit.predictors
    return np.diag(np.linalg.inv(X.T @ X)) * (X**2).sum(axis=0)


@vif.mistake(credit=0.75)
def vif_of_the_intercept(right: Array, fit: LinearFit) -> Either:
    """The first of those belongs to the column of ones, and means nothing. Leave it out."""
    return either(np.r_[fit.n * fit.factors.unscaled_errors[0] ** 2, right], np.r_[1, right])


@plot(points=2)
def coefficient_plot(fit: LinearFit) -> Plot:
    """The three slopes, each with its 95% confidence interval."""
    return Plot(
        Intervals("the three slopes with their 95% intervals", fit.slopes, fit.coefficient_intervals()[-3:]),
        either_way=True,
    )


@coefficient_plot.mistake(credit=0.5)
def standard_error_bars(fit: LinearFit) -> Plot:
    """Its bars reach one standard error each way. A 95% interval reaches t* of them, which is about two."""
    bound_offsets = fit.standard_errors[-3:, None] * [-1, 1]
    return Plot(Intervals("", fit.slopes, fit.slopes[:, None] + bound_offsets), either_way=True)


@choice(points=1, options="ABCDE")
def interpretation(p_values: Array) -> str:
    """The statement that is true of your fit.

    Compare the p-values of education and performance with 0.05.
    """
    is_education_significant, is_performance_significant = p_values[-2:] < 0.05
    if is_education_significant:
        return "A" if is_performance_significant else "B"
    return "C" if is_performance_significant else "D"


@interpretation.mistake(credit=0)
def p_value_read_as_probability() -> str:
    """A p-value assumes that there is no effect, and says how unusual your data would then be.
    It is not the chance of no effect.
    """
    return "E"


@requirement
def has_moderate_unambiguous_p_values(p_values: Array, f_p_value: float) -> bool:
    tested_p_values = p_values[-2:]
    return bool(
        ((tested_p_values > 0.001) & (tested_p_values < 0.5) & (np.abs(np.log(tested_p_values / 0.05)) > 0.3)).all()
        and 1e-12 < f_p_value < 1e-3
    )


@requirement
def has_no_near_zero_coefficient(t_statistics: Array) -> bool:
    return bool(np.abs(t_statistics).min() > 0.3)
