"""Logistic regression."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from shared.reference.design import Array, FitError, build_design_matrix, factorize_design, validate_response

_MAX_ITERATIONS = 100


def sigmoid(z: ArrayLike) -> Array:
    """Return 1 / (1 + exp(−z)), computed without overflow.

    Args:
        z: A number or an array of log-odds.

    Returns:
        The probabilities, with the same shape as `z`.

    Example:
        >>> sigmoid([-1000, 0, 2]).round(3).tolist()
        [0.0, 0.5, 0.881]
    """
    return np.exp(-np.logaddexp(0, -np.asarray(z, dtype=float)))


@dataclass(frozen=True)
class LogisticFit:
    """An immutable logistic regression fit of k coefficients to n observations, as returned by `logistic`.

    Each vector with one element per coefficient lists the intercept first.

    Attributes:
        coefficients: The k estimated coefficients, on the log-odds scale.
        covariance: The k × k estimated covariance matrix of the coefficients: the inverse Hessian of the negative
            log-likelihood plus any penalty.
        design: The n × k design matrix. Its first column is all ones.
        response: The n observed values of the response, each 0 or 1.

    Example:
        >>> fit = logistic([1, 2, 3, 4, 5, 6], [0, 0, 1, 0, 1, 1])
        >>> fit.standard_errors.round(2).tolist(), round(fit.accuracy, 2)
        ([3.39, 0.91], 0.67)
    """

    coefficients: Array
    covariance: Array = field(repr=False)
    design: Array = field(repr=False)
    response: Array = field(repr=False)

    @property
    def standard_errors(self) -> Array:
        """The standard error of each coefficient."""
        return np.sqrt(np.diag(self.covariance))

    def log_odds(self, X: ArrayLike) -> Array:
        """Return the predicted log-odds of y = 1 at each row of `X`.

        Args:
            X: The predictor values, one row per prediction, without a column of ones. For a fit with one predictor,
                pass a vector.

        Returns:
            A vector with one value for each row of `X`.

        Example:
            >>> logistic([1, 2, 3, 4, 5, 6], [0, 0, 1, 0, 1, 1]).log_odds([2, 5]).round(2).tolist()
            [-1.82, 1.82]
        """
        return build_design_matrix(X, intercept=True) @ self.coefficients

    def probability(self, X: ArrayLike) -> Array:
        """Return the predicted probability of y = 1 at each row of `X`.

        Args:
            X: The predictor values, as for `log_odds`.

        Returns:
            A vector with one probability for each row of `X`.

        Example:
            >>> logistic([1, 2, 3, 4, 5, 6], [0, 0, 1, 0, 1, 1]).probability([2, 5]).round(2).tolist()
            [0.14, 0.86]
        """
        return sigmoid(self.log_odds(X))

    @property
    def accuracy(self) -> float:
        """The fraction of the training observations that are classified correctly at a probability threshold of 0.5."""
        return float(np.mean((self.design @ self.coefficients > 0) == self.response))


def logistic(X: ArrayLike, y: ArrayLike, *, penalty: ArrayLike = 0) -> LogisticFit:
    """Fit a logistic regression of `y` on the columns of `X` and an intercept, by Newton's method.

    Args:
        X: A matrix with one row per observation and no column of ones, or a vector for a single predictor.
        y: The response: 0 or 1 for each observation. Both values must occur.
        penalty: The L2 penalty weight: one number for all coefficients, including the intercept, or one for each,
            intercept first. Half of each weight times its squared coefficient is added to the negative
            log-likelihood. The default gives the maximum-likelihood fit.

    Returns:
        The fit. Its coefficients are the intercept and then one slope for each column of `X`.

    Raises:
        FitError: If the values in `y` are not exactly 0 and 1, if the classes are perfectly separated and there is
            no penalty, or under the same conditions as `ols`.

    Example:
        >>> logistic([1, 2, 3, 4, 5, 6], [0, 0, 1, 0, 1, 1]).coefficients.round(2).tolist()
        [-4.25, 1.21]
    """
    design = build_design_matrix(X, intercept=True)
    response = validate_response(design, y)
    if set(np.unique(response)) != {0, 1}:
        raise FitError(f"y contains {np.unique(response)[:5].tolist()}; it must contain 0 and 1, and no other value.")
    factorize_design(design)  # Reports rank deficiency here, because separation also makes the Hessian singular.
    signed_design = design * (2 * response - 1)[:, None]
    penalty_weights = np.broadcast_to(np.asarray(penalty, dtype=float), design.shape[1])

    def compute_loss(coefficients: Array) -> float:
        return float(np.logaddexp(0, -signed_design @ coefficients).sum() + penalty_weights @ coefficients**2 / 2)

    coefficients = np.zeros(design.shape[1])
    for _ in range(_MAX_ITERATIONS):
        p_observed_class = sigmoid(signed_design @ coefficients)
        p_other_class = sigmoid(-signed_design @ coefficients)
        hessian = design.T * (p_observed_class * p_other_class) @ design + np.diag(penalty_weights)
        try:
            covariance = np.linalg.inv(hessian)
        except np.linalg.LinAlgError:
            break
        step = covariance @ (signed_design.T @ p_other_class - penalty_weights * coefficients)
        if not np.isfinite(step).all() or _is_separating_direction(signed_design @ step, penalty_weights):
            break
        if np.abs(design @ step).max() < 1e-8:
            return LogisticFit(coefficients + step, covariance, design, response)
        # Far from the optimum a full Newton step can overshoot, so halve it until the loss does not increase.
        max_loss = compute_loss(coefficients) * (1 + 1e-12)
        while compute_loss(coefficients + step) > max_loss:
            step /= 2
        coefficients = coefficients + step
    raise FitError(
        "The classes are perfectly separated, so the likelihood has no maximum. "
        "Use data in which the two classes overlap."
    )


def _is_separating_direction(margin_changes: Array, penalty_weights: Array) -> bool:
    """Return True if there is no penalty and a step increases some margins and decreases none.

    The likelihood increases monotonically in such a direction, so it has no maximum.
    """
    return bool(
        not penalty_weights.any()
        and margin_changes.max() > 1e-3
        and margin_changes.min() >= -1e-7 * margin_changes.max()
    )
