"""The layer for estimates with error bars."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass

import numpy as np
from numpy.typing import ArrayLike

from autograder.checks.plots.axes_data import AxesData, compute_vertical_extents
from autograder.checks.plots.base import POINT_TOLERANCE, Defect, Layer
from autograder.checks.plots.neighbors import find_nearest_points


@dataclass(frozen=True, eq=False)
class Intervals(Layer):
    """Vertical error bars or lines, each with a marker, a line's vertex or a bar's end at its estimate.

    Args:
        what: The layer's description in feedback, as in "does not show {what}".
        estimates: The point estimates.
        bounds: A row of (low, high) for each estimate.
        labels: The name of each estimate. An interval that is drawn under the name of another costs 25%.
            By default, these are the labels of a vector question that has the same values.
        costs: The fraction of the question's points that is lost without this layer.

    Example:
        >>> layer = Intervals("each slope with its 95% interval", [2.0, -1.0], [[1.5, 2.5], [-1.8, -0.2]])
    """

    what: str
    estimates: ArrayLike
    bounds: ArrayLike
    _: KW_ONLY
    labels: Sequence[str] = ()
    costs: float = 1
    is_divisible = True
    has_categorical_x = True

    def __post_init__(self) -> None:
        if len(self.labels) not in (0, np.size(self.estimates)):
            raise ValueError(f"Intervals has {np.size(self.estimates)} estimates, but labels={self.labels!r}.")

    @property
    def axis_names(self) -> tuple[Sequence[str], Sequence[str]]:
        either_names = ["coefficient", "slope", "estimate"]  # These are right on either axis.
        return ["predictor", "variable", "term", *either_names], ["magnitude", *either_names]

    def list_named_parts(self) -> Sequence[Layer]:
        rows = zip(self.labels, np.asarray(self.estimates), np.asarray(self.bounds), strict=False)
        return [Intervals(str(label), [estimate], [bounds]) for label, estimate, bounds in rows]

    def is_shown_by(self, axes: AxesData) -> bool:
        # A legend entry's style can be that of the error bars only, so the markers are not required.
        return axes.dimension_count == 2 and all(map(len, self._find_x_positions(axes)))

    def is_partly_shown_by(self, axes: AxesData, layers: Sequence[Layer]) -> bool:
        return any(map(len, self._find_x_positions(axes)))

    def find_defect(self, axes: AxesData) -> Defect | None:
        if axes.dimension_count != 2:
            return self.build_missing_defect()
        bar_extents = compute_vertical_extents(axes.bars)
        # By default, `errorbar` connects the estimates with a line and draws no markers.
        connecting_lines = [line for line in axes.lines if not _is_vertical(line)]
        markers = np.concatenate([axes.points, bar_extents[:, [0, 1]], bar_extents[:, [0, 2]], *connecting_lines])
        estimates = np.asarray(self.estimates, dtype=float)
        if max(len(axes.lines) - len(connecting_lines), len(bar_extents)) > 2 * (len(estimates) + 1) + 1:
            return self.build_clutter_defect()
        for estimate, x, max_error in zip(estimates, self._find_x_positions(axes), self._max_errors, strict=True):
            centers = np.column_stack([x, np.full(len(x), estimate)])
            if not find_nearest_points(centers, markers, np.array([0.25, 2 * max_error]))[0].any():
                return self.build_missing_defect()
        return None

    @property
    def _max_errors(self) -> np.ndarray:
        return POINT_TOLERANCE * np.diff(np.asarray(self.bounds, dtype=float))[:, 0]

    def _find_x_positions(self, axes: AxesData) -> list[np.ndarray]:
        """Return, for each interval, the x of the vertical lines and floating bars that have its bounds."""
        extents = compute_vertical_extents([*filter(_is_vertical, axes.lines), *axes.bars])
        return [
            extents[(np.abs(extents[:, 1:] - bounds) <= max_error).all(axis=1), 0]
            for bounds, max_error in zip(np.asarray(self.bounds, dtype=float), self._max_errors, strict=True)
        ]


def _is_vertical(line: np.ndarray) -> bool:
    return bool(np.ptp(line[:, 0]) < 1e-9)
