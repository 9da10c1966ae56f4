"""Construction, validation and QR factorization of design matrices."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]
"""The type of a NumPy array of 64-bit floats, of any shape."""


class FitError(ValueError):
    """Raised when the data are invalid or do not determine a unique fit.

    Example:
        >>> from shared.reference import ols
        >>> try:
        ...     ols([1, 2], [3, 5])
        ... except FitError as error:
        ...     print(error)
        2 rows are too few for 2 coefficients; pass at least 3 rows.
    """


def powers(x: ArrayLike, degree: int) -> Array:
    """Return the polynomial features of `x`, without a column of ones.

    Args:
        x: The n values of one predictor.
        degree: The highest power.

    Returns:
        An array of shape (n, degree) whose columns are x, x², and so on.

    Raises:
        ValueError: If `degree` is less than 1.

    Example:
        >>> powers([2, 3], degree=3).tolist()
        [[2.0, 4.0, 8.0], [3.0, 9.0, 27.0]]
    """
    if degree < 1:
        raise ValueError(f"degree is {degree}; it must be at least 1.")
    return np.asarray(x, dtype=float).reshape(-1, 1) ** np.arange(1, degree + 1)


def build_design_matrix(predictors: ArrayLike, *, intercept: bool) -> Array:
    """Return `predictors` with one row per observation, and a first column of ones if `intercept` is True."""
    matrix = np.asarray(predictors, dtype=float)
    if matrix.ndim > 2:
        raise FitError(f"X has shape {matrix.shape}; pass a vector, or a matrix with one row per observation.")
    if matrix.ndim < 2:
        matrix = matrix.reshape(-1, 1)
    return np.column_stack([np.ones(len(matrix)), matrix]) if intercept else matrix


def validate_response(design: Array, response: ArrayLike) -> Array:
    """Return `response` as a vector. Raise FitError for mismatched shapes, non-finite values or too few rows."""
    y = np.asarray(response, dtype=float)
    row_count, column_count = design.shape
    if y.shape not in ((row_count,), (row_count, 1)):
        raise FitError(f"X has {row_count} rows but y has shape {y.shape}; pass one response per row.")
    if not (np.isfinite(design).all() and np.isfinite(y).all()):
        raise FitError("X or y contains NaN or infinite values; drop those rows first.")
    if row_count <= column_count:
        raise FitError(
            f"{row_count} rows are too few for {column_count} coefficients; pass at least {column_count + 1} rows."
        )
    return y.ravel()


@dataclass(frozen=True)
class QRFactors:
    """The QR factorization of an n × k design matrix X, with R stored as its inverse.

    Attributes:
        q: The n × k matrix Q, whose columns are orthonormal.
        r_inverse: The inverse of the k × k upper triangular matrix R.
    """

    q: Array
    r_inverse: Array

    def solve(self, y: Array) -> Array:
        """Return the least-squares coefficients for the response vector `y`."""
        return self.r_inverse @ (self.q.T @ y)

    @property
    def unscaled_errors(self) -> Array:
        """The square roots of the diagonal of (XᵀX)⁻¹: the standard errors of the coefficients when σ = 1."""
        return np.linalg.norm(self.r_inverse, axis=1)


def factorize_design(design: Array) -> QRFactors:
    """Return the QR factorization of `design`. Raise FitError if `design` is rank-deficient."""
    # Scaling the columns makes the rank test independent of their units. Scaling by powers of two is exact.
    column_scales = np.ldexp(1.0, np.frexp(np.linalg.norm(design, axis=0))[1])
    q, r = np.linalg.qr(design / column_scales)
    singular_values = np.linalg.svd(r, compute_uv=False)
    if singular_values[-1] <= singular_values[0] * len(design) * np.finfo(float).eps:
        raise FitError(
            "X is rank-deficient: a column is constant or a linear combination of the others. Drop that column."
        )
    return QRFactors(q, np.linalg.inv(r) / column_scales[:, None])
