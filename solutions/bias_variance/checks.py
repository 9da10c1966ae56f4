"""The scheme for the bias_variance assignment."""

import numpy as np
from pandas import DataFrame

from autograder.checks import Curve, Either, Plot, Points, choice, common, either, plot, requirement, step, vector
from shared.reference import Array, LinearFit, cross_validated_mse, polynomial

DEGREES = [1, 3, 7, 15]


@step
def fits(wave_csv: DataFrame) -> list[LinearFit]:
    x, y = wave_csv["x"].to_numpy(), wave_csv["y"].to_numpy()
    return [polynomial(x, y, degree) for degree in DEGREES]


@step
def folds(wave_csv: DataFrame) -> Array:
    return wave_csv["fold"].to_numpy()


@vector(points=1, labels=DEGREES, between=(0, 1))
def training_r_squared(fits: list[LinearFit]) -> Array:
    """The plain R² of each degree, fitted to all the rows."""
    return np.array([fit.r_squared for fit in fits])


training_r_squared.watch_for(*(common.for_each_fit(mistake) for mistake in common.R_SQUARED_MISTAKES))


@vector(points=1, labels=DEGREES, between=(None, 1))
def adjusted_r_squared(fits: list[LinearFit], training_r_squared: Array) -> Array:
    """The adjusted R² of each degree."""
    return 1 - (1 - training_r_squared) * np.array([(fit.n - 1) / fit.residual_df for fit in fits])


adjusted_r_squared.watch_for(*(common.for_each_fit(mistake) for mistake in common.ADJUSTED_R_SQUARED_MISTAKES))


@vector(points=1, labels=DEGREES, any_offset=True)
def aic(fits: list[LinearFit]) -> Array:
    """The AIC of each degree, give or take a constant.

    Use the natural log, and RSS / n.
    """
    return np.array([fit.aic for fit in fits])


@vector(points=1, labels=DEGREES, any_offset=True)
def bic(fits: list[LinearFit]) -> Array:
    """The BIC of each degree, give or take a constant.

    Use the natural log, and RSS / n.
    """
    return np.array([fit.bic for fit in fits])


@aic.mistake(credit=0.5)
def bic_for_aic(bic: Array) -> Array:
    """That is the BIC. The AIC charges 2 for each coefficient, not ln n."""
    return bic


@bic.mistake(credit=0.5)
def aic_for_bic(aic: Array) -> Array:
    """That is the AIC. The BIC charges ln n for each coefficient, not 2."""
    return aic


@vector(points=2, labels=DEGREES, between=(0, None), tolerance=1e-3)
def cv_mse(fits: list[LinearFit], folds: Array) -> Array:
    """Each degree's mean squared error on the held-out fold, averaged over the five given folds."""
    return np.array([cross_validated_mse(fit, folds) for fit in fits])


@cv_mse.mistake(credit=0.25)
def training_error(fits: list[LinearFit]) -> Array:
    """That is the error on the rows that each model was fitted to, which always favours the highest degree.
    Refit without each fold, and measure the error on that fold.
    """
    return np.array([fit.residual_sum_of_squares / fit.n for fit in fits])


@cv_mse.mistake(credit=0.75)
def negated_score(right: Array) -> Array:
    """scikit-learn's `neg_mean_squared_error` is minus the error. Change its sign."""
    return -right


@cv_mse.mistake(credit=0.5)
def own_folds(fits: list[LinearFit]) -> Array:
    """That comes from five blocks of consecutive rows, which is what `cv=5` makes. Use the `fold` column:
    `cv=PredefinedSplit(wave["fold"])`.
    """
    return np.array([cross_validated_mse(fit, np.arange(fit.n) * 5 // fit.n) for fit in fits])


@choice(points=1, options=DEGREES)
def best_degree(cv_mse: Array) -> int:
    """The degree with the lowest cross-validated error."""
    return DEGREES[np.argmin(cv_mse)]


@plot(points=2)
def fits_plot(fits: list[LinearFit], wave_csv: DataFrame) -> Either:
    """The data as points with the four fitted curves, on one set of axes or on four."""
    x = wave_csv["x"]
    points = Points("the data as points", x, wave_csv["y"], costs=0.4)

    def build_curves(penalty: float) -> list[Curve]:
        return [Curve(f"the curve of degree {fit.degree}", fit.predict, over=x, costs=penalty) for fit in fits]

    return either(Plot(points, *build_curves(penalty=0.25)), [Plot(points, curve) for curve in build_curves(penalty=1)])


@choice(points=1, options="ABCDE")
def interpretation(cv_mse: Array) -> str:
    """The statement that is true of your cross-validated errors.

    Compare degree 3 with degree 7, and degree 15 with the lowest of the four.
    """
    is_degree_15_overfitted = cv_mse[3] > 1.5 * cv_mse.min()
    if cv_mse[2] < cv_mse[1]:
        return "A" if is_degree_15_overfitted else "B"
    return "C" if is_degree_15_overfitted else "D"


@interpretation.mistake(credit=0)
def training_fit_read_as_prediction() -> str:
    """Training R² rises with the degree whatever the truth is. Only held-out rows show how a model predicts."""
    return "E"


@requirement
def has_distinct_best_intermediate_degree(cv_mse: Array) -> bool:
    # The error of each degree, relative to the lowest error.
    ratio_1, ratio_3, ratio_7, ratio_15 = cv_mse / cv_mse.min()
    return bool(ratio_1 > 1.3 and max(ratio_3, ratio_7) > 1.05 and 1.15 < ratio_15 < 100 and abs(ratio_15 - 1.5) > 0.05)


@requirement
def is_degree_15_well_conditioned(fits: list[LinearFit], folds: Array) -> bool:
    # scikit-learn discards singular values below 1e-6 times the largest.
    training_matrices = (fits[-1].predictors[folds != fold] for fold in np.unique(folds))
    return all(np.linalg.cond(matrix - matrix.mean(axis=0)) < 7e5 for matrix in training_matrices)
