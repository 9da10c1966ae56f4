"""A small regression library: the fits and diagnostics from which checks compute expected values.

Example:
    >>> fit = ols([1, 2, 3, 4], [3.1, 4.9, 7.1, 8.9])
    >>> fit.coefficients.round(2).tolist()
    [1.1, 1.96]
"""

from shared.reference.design import Array, FitError, powers
from shared.reference.diagnostics import breusch_pagan, cross_validated_mse, curvature, durbin_watson, shapiro_wilk, vif
from shared.reference.linear import LinearFit, Significance, ols, polynomial, two_sided_p, upper_tail_of_f
from shared.reference.logit import LogisticFit, logistic, sigmoid

__all__ = [
    "Array",
    "FitError",
    "LinearFit",
    "LogisticFit",
    "Significance",
    "breusch_pagan",
    "cross_validated_mse",
    "curvature",
    "durbin_watson",
    "logistic",
    "ols",
    "polynomial",
    "powers",
    "shapiro_wilk",
    "sigmoid",
    "two_sided_p",
    "upper_tail_of_f",
    "vif",
]
