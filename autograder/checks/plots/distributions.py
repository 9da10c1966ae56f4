"""Layers that show the distribution of a sample: Q-Q plots and histograms."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import ndtri

from autograder.checks.plots.axes_data import AxesData
from autograder.checks.plots.base import POINT_TOLERANCE, Defect, Layer, compute_range

_PLOTTING_POSITION_TOLERANCE = 0.02


@dataclass(frozen=True, eq=False)
class Quantiles(Layer):
    """A normal Q-Q plot with the sample on the y axis, on any scale and with any usual plotting positions.

    Args:
        what: The layer's description in feedback, as in "does not show {what}".
        values: The sample.
        costs: The fraction of the question's points that is lost without this layer.

    Example:
        >>> layer = Quantiles("a normal Q-Q plot of the residuals", [0.3, -1.2, 0.8, 0.1])
    """

    what: str
    values: ArrayLike
    _: KW_ONLY
    costs: float = 1

    @property
    def axis_names(self) -> tuple[Sequence[str], Sequence[str]]:
        sample_names = ["sample quantiles", "ordered values", "sorted values", self.what.partition(" of ")[2]]
        return ["theoretical quantiles", "normal quantiles"], sample_names

    @cached_property
    def sample_quantiles(self) -> np.ndarray:
        return _standardize_values(np.sort(np.asarray(self.values, dtype=float)))

    def find_defect(self, axes: AxesData) -> Defect | None:
        sample_size = np.size(self.values)
        groups = [group for group in (axes.points, *axes.point_groups) if group.shape == (sample_size, 2)]
        if len(axes.points) < 2 * sample_size:
            for x, y in (group[np.argsort(group[:, 0])].T for group in groups):
                if _is_rescaled_copy(y, self.sample_quantiles, POINT_TOLERANCE) and any(
                    _is_rescaled_copy(x, quantiles, _PLOTTING_POSITION_TOLERANCE)
                    for quantiles in _list_theoretical_quantiles(sample_size)
                ):
                    return None
        return self.build_missing_defect()


@lru_cache
def _list_theoretical_quantiles(sample_size: int) -> list[np.ndarray]:
    """Return the standardized normal quantiles for each usual plotting position, (i − a) / (n + 1 − 2a)."""
    ranks = np.arange(1, sample_size + 1)
    return [_standardize_values(ndtri((ranks - a) / (sample_size + 1 - 2 * a))) for a in (0, 0.3, 0.5)]


def _standardize_values(values: np.ndarray) -> np.ndarray:
    """Return the z-scores, which are NaN if all the values are equal."""
    centered = values - values.mean()
    return centered / (np.sqrt(centered @ centered / len(values)) or np.nan)


def _is_rescaled_copy(actual: np.ndarray, standardized: np.ndarray, tolerance: float) -> bool:
    return bool(np.abs(standardized - _standardize_values(actual)).max() <= tolerance * compute_range(standardized))


@dataclass(frozen=True, eq=False)
class Histogram(Layer):
    """A histogram of counts or densities, drawn as bars or steps, with any bins.

    It may be split into groups that share their bins, and are layered, stacked or side by side.

    Args:
        what: The layer's description in feedback, as in "does not show {what}".
        values: The sample.
        costs: The fraction of the question's points that is lost without this layer.

    Example:
        >>> layer = Histogram("a histogram of the residuals", [0.3, -1.2, 0.8, 0.1])
    """

    what: str
    values: ArrayLike
    _: KW_ONLY
    costs: float = 1

    @property
    def axis_names(self) -> tuple[Sequence[str], Sequence[str]]:
        return [self.what.partition(" of ")[2]], ["count", "frequency", "density"]

    def find_defect(self, axes: AxesData) -> Defect | None:
        is_shown = axes.dimension_count == 2 and any(map(self._has_matching_counts, axes.histogram_candidates))
        return None if is_shown else self.build_missing_defect()

    def _has_matching_counts(self, bins: np.ndarray) -> bool:
        left, right, height = bins[np.argsort(bins[:, 0])].T
        values = np.sort(np.asarray(self.values, dtype=float))
        half_gap = max(0, (left[1:] - right[:-1]).min()) / 2  # Bars may be drawn narrower than their bins.
        epsilon = 1e-6 * compute_range(values)  # A value on a bin's edge may be counted on either side.
        for padding in (0, half_gap):
            low, high = left - padding, right + padding
            min_counts = np.searchsorted(values, high - epsilon) - np.searchsorted(values, low + epsilon)
            max_counts = np.searchsorted(values, high + epsilon) - np.searchsorted(values, low - epsilon)
            for weights in (height, height * (high - low)):
                counts = weights / weights.sum() * len(values)
                if ((min_counts - 0.01 <= counts) & (counts <= max_counts + 0.01)).all():
                    return True
        return False
