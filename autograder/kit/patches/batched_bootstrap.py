"""Fits all the bootstrap resamples of a logistic or robust `regplot` at once.

seaborn fits them one by one, so that a few such plots in one cell would exceed its CPU limit. The resamples are
seaborn's own, and the fits equal statsmodels' to within rounding error.
"""

import copy
import functools
import pkgutil
from typing import Any

import numpy as np

_PLOTTER_ATTRIBUTES = frozenset({"x", "y", "ci", "n_boot", "units", "seed"})
_MAX_BATCH_VALUES = 2_000_000
_VERIFIED_RESAMPLE_COUNT = 3
_MAX_LOG_ODDS = 30  # Beyond this, the classes may be separated, and statsmodels clips the probabilities.
_LOGISTIC_ITERATIONS = 12
# The defaults of statsmodels' RLM.
_HUBER_THRESHOLD, _NORMAL_MAD, _RLM_TOLERANCE, _RLM_MAX_ITERATIONS = 1.345, 0.6744897501960817, 1e-8, 50


def wrap_statsmodels_fit(fit: Any) -> Any:
    """Return a replacement for `_RegressionPlotter.fit_statsmodels`. Raise AttributeError if that has changed."""
    if missing_names := _PLOTTER_ATTRIBUTES - set(fit.__code__.co_names):
        raise AttributeError(f"{fit.__name__} no longer uses {sorted(missing_names)}")
    bootstrap = pkgutil.resolve_name("seaborn.algorithms:bootstrap")

    @functools.wraps(fit)
    def fit_batch(plotter: Any, grid: np.ndarray, model: Any, **options: Any) -> Any:
        predict = {"GLM": _predict_logistic, "RLM": _predict_robust}.get(model.__name__)
        x, y = np.asarray(plotter.x), np.asarray(plotter.y)
        is_numeric = x.dtype.kind in "iuf" and y.dtype.kind in "biuf"
        is_simple_bootstrap = plotter.ci is not None and plotter.units is None
        if not (predict and is_numeric and is_simple_bootstrap and 0 < len(x) * plotter.n_boot <= _MAX_BATCH_VALUES):
            return fit(plotter, grid, model, **options)

        def fit_rows(rows: Any) -> Any:
            sample = copy.copy(plotter)
            sample.x, sample.y, sample.ci = x[rows], y[rows], None
            return fit(sample, grid, model, **options)[0]

        estimate = fit_rows(slice(None))
        resamples = bootstrap(np.arange(len(x)), func=np.asarray, n_boot=plotter.n_boot, seed=plotter.seed)
        with np.errstate(all="ignore"):
            curves = predict(x[resamples].astype(float), y[resamples].astype(float), np.asarray(grid))
        is_solved = np.isfinite(curves).all(axis=1)
        # Another version of statsmodels may use another algorithm.
        for index in np.flatnonzero(is_solved)[:_VERIFIED_RESAMPLE_COUNT]:
            is_solved &= np.allclose(curves[index], fit_rows(resamples[index]), rtol=1e-8, atol=1e-10)
        for index in np.flatnonzero(~is_solved):
            curves[index] = fit_rows(resamples[index])
        return estimate, curves

    return fit_batch


def _fit_lines(x: np.ndarray, y: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Return the weighted least-squares intercept and slope of each row, with shape (2, rows, 1)."""

    def compute_mean(values: np.ndarray) -> np.ndarray:
        return (weights * values).sum(axis=1, keepdims=True) / weights.sum(axis=1, keepdims=True)

    x_mean, y_mean = compute_mean(x), compute_mean(y)
    variance = compute_mean((x - x_mean) ** 2)
    # An ill-conditioned fit is left to statsmodels, whose pseudoinverse gives another solution.
    slope = compute_mean((x - x_mean) * (y - y_mean)) / np.where(
        variance > 1e-10 * (1 + x_mean**2) ** 2, variance, np.nan
    )
    return np.array([y_mean - slope * x_mean, slope])


def _predict_logistic(x: np.ndarray, y: np.ndarray, grid: np.ndarray) -> np.ndarray:
    """Return each row's fitted probabilities on `grid`, or NaN if its fit has not converged."""
    log_odds = np.log((y + 0.5) / (1.5 - y))
    for _ in range(_LOGISTIC_ITERATIONS):
        probabilities, previous = 1 / (1 + np.exp(-log_odds)), log_odds
        weights = probabilities * (1 - probabilities)
        intercept, slope = _fit_lines(x, log_odds + (y - probabilities) / weights, weights)
        log_odds = intercept + slope * x
    is_converged = (np.abs(log_odds - previous) < 1e-10) & (np.abs(log_odds) < _MAX_LOG_ODDS)
    # seaborn discards a fit that predicts every row exactly.
    is_inexact = np.abs(y - probabilities).max(axis=1, keepdims=True) > 1e-6
    curves = 1 / (1 + np.exp(-intercept - slope * grid))
    return np.where(is_converged.all(axis=1, keepdims=True) & is_inexact, curves, np.nan)


def _predict_robust(x: np.ndarray, y: np.ndarray, grid: np.ndarray) -> np.ndarray:
    """Return each row's Huber line on `grid`, with the iteration and the stopping rule of statsmodels' RLM."""
    curves, rows = np.empty((len(x), len(grid))), np.arange(len(x))
    weights, previous_deviance = np.ones_like(x), np.full(len(x), np.inf)
    for _ in range(_RLM_MAX_ITERATIONS):
        intercept, slope = _fit_lines(x, y, weights)
        errors = np.abs(y - intercept - slope * x)
        scale = np.median(errors, axis=1, keepdims=True) / _NORMAL_MAD
        curves[rows] = np.where(scale > 1e-9 * np.abs(y).max(axis=1, keepdims=True), intercept + slope * grid, np.nan)
        scaled = errors / ((weights * errors**2).sum(axis=1, keepdims=True) / (x.shape[1] - 2))
        clipped = np.minimum(scaled, _HUBER_THRESHOLD)
        deviance = (clipped * (scaled - clipped / 2)).sum(axis=1)
        is_active = (np.abs(deviance - previous_deviance) > _RLM_TOLERANCE) & np.isfinite(curves[rows, 0])
        weights = np.minimum(1, _HUBER_THRESHOLD * scale / errors)
        x, y, weights, rows, previous_deviance = (values[is_active] for values in (x, y, weights, rows, deviance))
        if not len(rows):
            break
    return curves
