"""Compares numbers, allowing for a tolerance and for rounding."""

import numpy as np
from numpy.typing import ArrayLike

MIN_SIGNIFICANT_FIGURES = 3
_MAX_SIGNIFICANT_FIGURES = 10


def round_to_figures(values: ArrayLike, figure_count: int = MIN_SIGNIFICANT_FIGURES) -> np.ndarray:
    array = np.asarray(values, dtype=float)
    return _round_to_unit(array, _compute_last_digit_unit(array, figure_count))


def round_to_shared_unit(values: ArrayLike, figure_count: int) -> np.ndarray:
    """Return `values` rounded to the decimal place that leaves the largest with `figure_count` figures."""
    array = np.asarray(values, dtype=float)
    return _round_to_unit(array, _compute_last_digit_unit(np.abs(array).max(initial=0), figure_count))


def compute_relative_error(actual: np.ndarray, expected: np.ndarray, *, floor: float, shared_scale: bool) -> float:
    """Return the largest error above `floor`, relative to its expected entry or, with `shared_scale`, the largest."""
    magnitude = np.abs(expected).max(initial=0) if shared_scale else np.abs(expected)
    with np.errstate(over="ignore"):
        errors = np.abs(actual - expected)
        return float(np.max(errors / np.maximum(magnitude, 1e-300), initial=0, where=errors > floor))


def infer_rounding_unit(values: np.ndarray) -> float:
    """Return the unit of the largest value's last digit if all are rounded to three figures or more, or else 0."""
    for figure_count in range(MIN_SIGNIFICANT_FIGURES, _MAX_SIGNIFICANT_FIGURES):
        units = _compute_last_digit_unit(values, figure_count)
        if _is_multiple(values, units).all():
            return float(units.max())
    return 0.0


def is_within_tolerance(
    actual: np.ndarray, expected: np.ndarray, *, tolerance: float, floor: float, shared_scale: bool
) -> bool:
    """Return True if `actual` is within tolerance of `expected`, or is such a value rounded to 3 figures or more.

    With `shared_scale`, the entries measure one quantity, such as residuals. The relative tolerance and the
    significant figures are then those of the largest entry. A `tolerance` of zero allows no rounding.
    """
    if actual.shape != expected.shape:
        return False
    magnitude = np.abs(expected).max(initial=0, keepdims=True) if shared_scale else np.abs(expected)
    with np.errstate(over="ignore", invalid="ignore"):
        excess_error = np.abs(actual - expected) - np.maximum(tolerance * magnitude, floor)
        is_accepted = excess_error <= 0
        if is_accepted.all() or tolerance == 0:
            return bool(is_accepted.all())
        for figure_count in range(MIN_SIGNIFICANT_FIGURES, _MAX_SIGNIFICANT_FIGURES):
            magnitude_unit = _compute_last_digit_unit(magnitude, figure_count)
            for unit in (_compute_last_digit_unit(expected, figure_count), *([magnitude_unit] if shared_scale else [])):
                is_rounded = _is_multiple(actual, unit) & (excess_error <= unit / 2)
                if is_rounded.all():
                    return True
                is_accepted = is_accepted | (is_rounded & (not shared_scale))
            if not (is_accepted | (excess_error <= magnitude_unit / 2)).all():
                break
    return bool(is_accepted.all())


def is_low_precision(values: ArrayLike) -> bool:
    """Return True for small integers, two-figure decimals and constant vectors, which can match by coincidence."""
    array = np.asarray(values, dtype=float)
    with np.errstate(over="ignore", invalid="ignore"):
        is_small_integer = (np.abs(array) < 1000) & (array == np.round(array))
        is_short = is_small_integer | _is_multiple(array, _compute_last_digit_unit(array, 2))
    return bool(is_short.all() or (array.size > 1 and np.ptp(array) == 0))


def _compute_last_digit_unit(values: np.ndarray, figure_count: int) -> np.ndarray:
    """Return the value of one unit in the last of `figure_count` significant figures."""
    magnitude = np.abs(values)
    exponent = np.floor(np.log10(np.maximum(magnitude, 1e-290))) - figure_count + 1
    return np.where(magnitude > 1e-290, 10.0**exponent, 0)


def _round_to_unit(values: np.ndarray, unit: np.ndarray) -> np.ndarray:
    return np.where(unit > 0, np.round(values / np.where(unit > 0, unit, 1)) * unit, values)


def _is_multiple(values: np.ndarray, unit: np.ndarray) -> np.ndarray:
    return np.abs(_round_to_unit(values, unit) - values) <= 1e-14 * np.abs(values)
