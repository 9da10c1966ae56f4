"""Diagnostics for a least-squares fit: tests of its assumptions, collinearity and cross-validation."""

from typing import Literal

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from shared.reference.design import Array, FitError
from shared.reference.linear import LinearFit, Significance, ols


def breusch_pagan(fit: LinearFit, form: Literal["koenker", "original", "f"] = "koenker") -> Significance:
    """Return the Breusch-Pagan test of the null hypothesis that the error variance is constant.

    The test uses an auxiliary regression of the squared residuals on the predictors.

    Args:
        fit: The fit whose residuals are tested.
        form: `"koenker"` for the statistic nR² of the auxiliary regression, `"f"` for its F test, or `"original"`
            for Breusch and Pagan's statistic. Only `"original"` assumes normal errors.

    Returns:
        The statistic and its p-value. A small p-value indicates heteroscedasticity.

    Example:
        >>> fit = ols([1, 2, 3, 4, 5, 6], [1.1, 1.8, 3.5, 3.0, 7.0, 3.0])
        >>> round(breusch_pagan(fit).p_value, 3)
        0.075
    """
    auxiliary_fit = ols(fit.predictors, fit.residuals**2)
    if form == "f":
        return auxiliary_fit.f_test
    scaled_explained_variance = auxiliary_fit.fitted.var() / auxiliary_fit.response.mean() ** 2
    statistic = fit.n * {"koenker": auxiliary_fit.r_squared, "original": scaled_explained_variance / 2}[form]
    return Significance(statistic, float(special.chdtrc(len(auxiliary_fit.slopes), statistic)))


def curvature(fit: LinearFit) -> Significance:
    """Return Ramsey's RESET: the F test for adding the squared fitted values as a predictor.

    Args:
        fit: The fit to test for nonlinearity.

    Returns:
        The F statistic and its p-value. A small p-value indicates a nonlinear relationship.

    Example:
        >>> fit = ols([1, 2, 3, 4, 5, 6], [1.2, 3.9, 9.1, 15.8, 25.3, 35.9])
        >>> curvature(fit).p_value < 0.001
        True
    """
    augmented_fit = ols(np.column_stack([fit.design, fit.fitted**2]), fit.response, intercept=False)
    return Significance(float(augmented_fit.t_statistics[-1]) ** 2, float(augmented_fit.p_values[-1]))


def durbin_watson(fit: LinearFit) -> float:
    """Return the Durbin-Watson statistic, which measures first-order autocorrelation of the residuals.

    Args:
        fit: The fit whose residuals are measured, in row order.

    Returns:
        A value from 0 to 4: near 2 for independent errors, near 0 for strong positive autocorrelation, and near 4
        for strong negative autocorrelation.

    Example:
        >>> round(durbin_watson(ols([1, 2, 3, 4, 5], [2, 4, 5, 4, 5])), 2)
        2.02
    """
    return float((np.diff(fit.residuals) ** 2).sum() / fit.residual_sum_of_squares)


def shapiro_wilk(values: ArrayLike) -> Significance:
    """Return the Shapiro-Wilk test of the null hypothesis that `values` come from a normal distribution.

    Args:
        values: A sample of at least three values, such as `fit.residuals`.

    Returns:
        The statistic W and its p-value. A small p-value indicates non-normality.

    Example:
        >>> result = shapiro_wilk([148, 154, 158, 160, 161, 162, 166, 170, 182, 195, 236])
        >>> round(result.statistic, 2), round(result.p_value, 3)
        (0.79, 0.007)
    """
    from scipy import stats  # Imported here because it is slow to import and only this function uses it.

    result = stats.shapiro(values)
    return Significance(float(result.statistic), float(result.pvalue))


def vif(fit: LinearFit) -> Array:
    """Return the variance inflation factor of each predictor.

    Args:
        fit: The fit whose predictors are measured for collinearity.

    Returns:
        A vector with 1 / (1 − R²) for each predictor, where R² is from a regression of that predictor on the
        others and an intercept. There is no element for the intercept.

    Example:
        >>> fit = ols([[1, 2], [2, 1], [3, 4], [4, 3], [5, 5]], [3, 4, 8, 7, 11])
        >>> vif(fit).round(2).tolist()
        [2.78, 2.78]
    """
    return np.diag(np.linalg.inv(np.atleast_2d(np.corrcoef(fit.predictors, rowvar=False))))


def cross_validated_mse(fit: LinearFit, folds: ArrayLike) -> float:
    """Return the cross-validated mean squared error of the model in `fit`.

    For each fold, the model is refitted to the other rows and evaluated on the rows of that fold.

    Args:
        fit: The fit whose design matrix and response are used.
        folds: The fold label of each row.

    Returns:
        The unweighted mean of the folds' mean squared errors.

    Raises:
        FitError: If `folds` does not have one label per row, if it has fewer than two distinct labels, or if the
            rows outside a fold do not determine a unique fit.

    Example:
        >>> fit = ols([1, 2, 3, 4, 5, 6], [2, 4, 5, 4, 5, 7])
        >>> round(cross_validated_mse(fit, folds=[0, 1, 2, 0, 1, 2]), 2)
        1.48
    """
    fold_labels = np.asarray(folds)
    if fold_labels.shape != (fit.n,) or len(set(fold_labels)) < 2:
        raise FitError(f"folds must assign each of the {fit.n} rows to one of at least two folds.")
    fold_errors = []
    for is_held_out in (fold_labels == label for label in np.unique(fold_labels)):
        training_fit = ols(fit.design[~is_held_out], fit.response[~is_held_out], intercept=False)
        fold_errors.append(np.mean((fit.response[is_held_out] - training_fit.predict(fit.design[is_held_out])) ** 2))
    return float(np.mean(fold_errors))
