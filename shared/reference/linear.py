"""Ordinary least squares, with inference and influence measures."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from shared.reference.design import Array, QRFactors, build_design_matrix, factorize_design, powers, validate_response

# Infinite degrees of freedom are capped at this value, where the t distribution is numerically normal.
_MAX_DEGREES_OF_FREEDOM = 1e12


@dataclass(frozen=True)
class Significance:
    """The result of a hypothesis test.

    Attributes:
        statistic: The value of the test statistic.
        p_value: The probability, under the null hypothesis, of a statistic at least as extreme.

    Example:
        >>> result = ols([1, 2, 3, 4, 5], [2, 4, 5, 4, 5]).f_test
        >>> round(result.statistic, 2), round(result.p_value, 3)
        (4.5, 0.124)
    """

    statistic: float
    p_value: float


@dataclass(frozen=True)
class LinearFit:
    """An immutable least-squares fit of k coefficients to n observations, as returned by `ols` and `polynomial`.

    Each vector with one element per coefficient lists the intercept first, if the model has one.

    Attributes:
        coefficients: The k estimated coefficients.
        design: The n × k design matrix X. Its first column is all ones if the model has an intercept.
        response: The n observed values of the response.
        factors: The QR factorization of `design`. `factors.unscaled_errors` is the vector of square roots of the
            diagonal of (XᵀX)⁻¹.
        variance_df: The divisor of the residual sum of squares in the estimate of σ². `ols` sets it to n − k.
        test_df: The degrees of freedom of the t distribution in p-values and intervals. `ols` sets it to n − k.
        has_intercept: True if the model has an intercept.
        degree: The degree of a fit from `polynomial`, and otherwise 1.

    Example:
        >>> fit = ols([1, 2, 3, 4, 5], [2, 4, 5, 4, 5])
        >>> round(fit.intercept, 2), fit.slopes.round(2).tolist(), round(fit.r_squared, 2)
        (2.2, [0.6], 0.6)
    """

    coefficients: Array
    design: Array = field(repr=False)
    response: Array = field(repr=False)
    factors: QRFactors = field(repr=False)
    variance_df: float
    test_df: float
    has_intercept: bool = True
    degree: int = 1

    @property
    def n(self) -> int:
        """The number of observations."""
        return len(self.response)

    @property
    def residual_df(self) -> int:
        """The residual degrees of freedom, n − k."""
        return self.n - len(self.coefficients)

    @property
    def predictors(self) -> Array:
        """The design matrix without the intercept's column of ones."""
        return self.design[:, int(self.has_intercept) :]

    @property
    def intercept(self) -> float:
        """The estimated intercept, or 0.0 if the model has none."""
        return float(self.coefficients[0]) if self.has_intercept else 0.0

    @property
    def slopes(self) -> Array:
        """The coefficients without the intercept, in the order of the columns of `predictors`."""
        return self.coefficients[int(self.has_intercept) :]

    def predict(self, X: ArrayLike) -> Array:
        """Return the predicted response at each row of `X`.

        Args:
            X: The predictor values, one row per prediction, without a column of ones. For a fit with one predictor,
                or a fit from `polynomial`, pass a vector of x values.

        Returns:
            A vector with one prediction for each row of `X`.

        Example:
            >>> ols([1, 2, 3, 4, 5], [2, 4, 5, 4, 5]).predict([0, 10]).round(2).tolist()
            [2.2, 8.2]
        """
        return self._build_design(X) @ self.coefficients

    def with_coefficients(self, coefficients: ArrayLike) -> Self:
        """Return a copy of this fit that has the same data and different coefficients.

        Args:
            coefficients: The k replacement coefficients, intercept first.

        Returns:
            A fit whose fitted values, residuals and derived statistics are computed from `coefficients`.

        Example:
            >>> ols([1, 2, 3, 4, 5], [2, 4, 5, 4, 5]).with_coefficients([1, 1]).residuals.tolist()
            [0.0, 1.0, 1.0, -1.0, -1.0]
        """
        return replace(self, coefficients=np.asarray(coefficients, dtype=float).reshape(self.coefficients.shape))

    def _build_design(self, X: ArrayLike) -> Array:
        return build_design_matrix(powers(X, self.degree) if self.degree > 1 else X, intercept=self.has_intercept)

    # Goodness of fit.

    @cached_property
    def fitted(self) -> Array:
        """The fitted value of each observation."""
        return self.design @ self.coefficients

    @cached_property
    def residuals(self) -> Array:
        """The observed value minus the fitted value, for each observation."""
        return self.response - self.fitted

    @property
    def residual_sum_of_squares(self) -> float:
        """The sum of the squared residuals (RSS)."""
        return float(self.residuals @ self.residuals)

    @property
    def residual_se(self) -> float:
        """The residual standard error, which estimates σ: the square root of RSS / `variance_df`."""
        return float(np.sqrt(self.residual_sum_of_squares / self.variance_df))

    @cached_property
    def r_squared(self) -> float:
        """The coefficient of determination, R². Without an intercept it is uncentered, as in R and NIST's results."""
        deviations = self.response - self.response.mean() if self.has_intercept else self.response
        return float(1 - self.residual_sum_of_squares / (deviations @ deviations))

    @property
    def adjusted_r_squared(self) -> float:
        """The adjusted R², 1 − (1 − R²)(n − 1) / (n − k). Without an intercept, n replaces n − 1."""
        return 1 - (1 - self.r_squared) * (self.n - self.has_intercept) / self.residual_df

    @property
    def log_likelihood(self) -> float:
        """The log-likelihood for normal errors with variance RSS / n."""
        return float(-self.n / 2 * (np.log(2 * np.pi * self.residual_sum_of_squares / self.n) + 1))

    @property
    def aic(self) -> float:
        """Akaike's information criterion, 2k − 2 × `log_likelihood`. As in statsmodels, k does not count σ."""
        return 2 * len(self.coefficients) - 2 * self.log_likelihood

    @property
    def bic(self) -> float:
        """The Bayesian information criterion, k ln n − 2 × `log_likelihood`. As in statsmodels, k does not count σ."""
        return float(np.log(self.n)) * len(self.coefficients) - 2 * self.log_likelihood

    # Inference.

    @property
    def standard_errors(self) -> Array:
        """The standard error of each coefficient."""
        return self.residual_se * self.factors.unscaled_errors

    @property
    def t_statistics(self) -> Array:
        """Each coefficient divided by its standard error."""
        return self.coefficients / self.standard_errors

    @property
    def p_values(self) -> Array:
        """The two-sided p-value of each t statistic, on `test_df` degrees of freedom."""
        return two_sided_p(self.t_statistics, self.test_df)

    @property
    def f_test(self) -> Significance:
        """The F test of the null hypothesis that all slopes are zero."""
        slope_count = len(self.slopes)
        statistic = self.r_squared / (1 - self.r_squared) * self.variance_df / slope_count
        return Significance(statistic, upper_tail_of_f(statistic, slope_count, self.variance_df))

    def coefficient_intervals(self, level: float = 0.95) -> Array:
        """Return the confidence interval of each coefficient.

        Args:
            level: The confidence level.

        Returns:
            An array with one row of (lower, upper) for each coefficient.

        Raises:
            ValueError: If `level` is not strictly between 0 and 1.

        Example:
            >>> ols([1, 2, 3, 4, 5], [2, 4, 5, 4, 5]).coefficient_intervals().round(2).tolist()
            [[-0.79, 5.19], [-0.3, 1.5]]
        """
        return self._compute_intervals(self.coefficients, self.standard_errors, level)

    def confidence_interval(self, X: ArrayLike, level: float = 0.95) -> Array:
        """Return the confidence interval for the mean response at each row of `X`.

        Args:
            X: The predictor values, as for `predict`.
            level: The confidence level.

        Returns:
            An array with one row of (lower, upper) for each row of `X`.

        Raises:
            ValueError: If `level` is not strictly between 0 and 1.

        Example:
            >>> ols([1, 2, 3, 4, 5], [2, 4, 5, 4, 5]).confidence_interval([3]).round(2).tolist()
            [[2.73, 5.27]]
        """
        return self._compute_intervals(self.predict(X), self.residual_se * np.sqrt(self._compute_leverage(X)), level)

    def prediction_interval(self, X: ArrayLike, level: float = 0.95) -> Array:
        """Return the prediction interval for one new observation at each row of `X`.

        Args:
            X: The predictor values, as for `predict`.
            level: The coverage probability.

        Returns:
            An array with one row of (lower, upper) for each row of `X`.

        Raises:
            ValueError: If `level` is not strictly between 0 and 1.

        Example:
            >>> ols([1, 2, 3, 4, 5], [2, 4, 5, 4, 5]).prediction_interval([3]).round(2).tolist()
            [[0.88, 7.12]]
        """
        standard_errors = self.residual_se * np.sqrt(1 + self._compute_leverage(X))
        return self._compute_intervals(self.predict(X), standard_errors, level)

    def _compute_leverage(self, X: ArrayLike) -> Array:
        return ((self._build_design(X) @ self.factors.r_inverse) ** 2).sum(axis=1)

    def _compute_intervals(self, estimates: Array, standard_errors: Array, level: float) -> Array:
        if not 0 < level < 1:
            raise ValueError(f"level is {level}; it must be between 0 and 1, such as 0.95.")
        half_widths = special.stdtrit(min(self.test_df, _MAX_DEGREES_OF_FREEDOM), (1 + level) / 2) * standard_errors
        return np.column_stack([estimates - half_widths, estimates + half_widths])

    # Influence.

    @cached_property
    def leverage(self) -> Array:
        """The leverage of each observation: the diagonal of the hat matrix."""
        return (self.factors.q**2).sum(axis=1)

    @property
    def standardised_residuals(self) -> Array:
        """The internally studentized residuals: each residual divided by its standard error."""
        return self.residuals / (self.residual_se * np.sqrt(1 - self.leverage))

    @property
    def studentised_residuals(self) -> Array:
        """The externally studentized residuals: each uses an estimate of σ that excludes its own observation."""
        standardized = self.standardised_residuals
        return standardized * np.sqrt((self.residual_df - 1) / (self.residual_df - standardized**2))

    @property
    def cooks_distance(self) -> Array:
        """Cook's distance for each observation."""
        return self.standardised_residuals**2 * self.leverage / (1 - self.leverage) / len(self.coefficients)


def two_sided_p(t: ArrayLike, df: float) -> Array:
    """Return the two-sided p-value of each t statistic.

    Args:
        t: One t statistic, or an array of them.
        df: The degrees of freedom. `np.inf` gives the normal distribution.

    Returns:
        P(|T| ≥ |t|), with the same shape as `t`.

    Example:
        >>> two_sided_p([2.228, -1.0], df=10).round(3).tolist()
        [0.05, 0.341]
    """
    return 2 * special.stdtr(min(df, _MAX_DEGREES_OF_FREEDOM), -np.abs(t))


def upper_tail_of_f(statistic: float, between: float, within: float) -> float:
    """Return the p-value of an F statistic.

    Args:
        statistic: The F statistic.
        between: The numerator degrees of freedom.
        within: The denominator degrees of freedom.

    Returns:
        P(F ≥ `statistic`).

    Example:
        >>> round(upper_tail_of_f(4.10, between=2, within=10), 3)
        0.05
    """
    return float(special.fdtrc(between, within, statistic))


def ols(X: ArrayLike, y: ArrayLike, *, intercept: bool = True) -> LinearFit:
    """Regress `y` on the columns of `X` by ordinary least squares.

    Args:
        X: A matrix with one row per observation and no column of ones, or a vector for a single predictor.
        y: The response, with one value per observation.
        intercept: If False, the fit is constrained to pass through the origin.

    Returns:
        The fit. Its coefficients are the intercept, if there is one, and then one slope for each column of `X`.

    Raises:
        FitError: If the shapes of `X` and `y` do not match, a value is NaN or infinite, there are no more rows than
            coefficients, or the design matrix is rank-deficient.

    Example:
        >>> ols([1, 2, 3, 4, 5], [2, 4, 5, 4, 5]).coefficients.round(2).tolist()
        [2.2, 0.6]
    """
    design = build_design_matrix(X, intercept=intercept)
    response = validate_response(design, y)
    factors = factorize_design(design)
    coefficients = factors.solve(response)
    # One step of iterative refinement recovers the precision that is lost on an ill-conditioned design.
    coefficients = coefficients + factors.solve(response - design @ coefficients)
    residual_df = len(response) - len(coefficients)
    return LinearFit(coefficients, design, response, factors, residual_df, residual_df, intercept)


def polynomial(x: ArrayLike, y: ArrayLike, degree: int) -> LinearFit:
    """Fit a polynomial in `x` to `y` by ordinary least squares.

    Args:
        x: The values of the single predictor.
        y: The response, with one value per observation.
        degree: The highest power of `x`.

    Returns:
        The fit. Its coefficients are in order of increasing power, which is the reverse of `np.polyfit`.

    Raises:
        ValueError: If `degree` is less than 1.
        FitError: Under the same conditions as `ols`.

    Example:
        >>> polynomial([0, 1, 2, 3], [1, 6, 17, 34], degree=2).coefficients.round(2).tolist()
        [1.0, 2.0, 3.0]
    """
    return replace(ols(powers(x, degree), y), degree=degree)
