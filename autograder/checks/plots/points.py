"""Layers that are drawn as markers."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from autograder.checks.plots.axes_data import AxesData
from autograder.checks.plots.base import POINT_TOLERANCE, ClutterContext, Defect, Layer, compute_range
from autograder.checks.plots.neighbors import find_nearest_points, match_points

_MIN_EXTRA_POINT_ALLOWANCE = 5
_MAX_UNGROUPED_FRACTION = 0.1
# Less than half, since a panel may overlay a fitted value for each of its points.
_MIN_PANEL_MATCH_FRACTION = 0.4
_MAX_COLOR_SAMPLE_SIZE = 1_000


@dataclass(frozen=True, eq=False)
class Points(Layer):
    """A marker at each (x, y) or (x, y, z), from any plotting call and in any order.

    Args:
        what: The layer's description in feedback, as in "does not show {what}".
        x: The x coordinates.
        y: The y coordinates.
        z: The z coordinates, for a 3-D plot.
        jitter: How far each y may be displaced to separate overlapping markers.
        only_by_yellowbrick: Accept these points only on axes that yellowbrick drew.
        costs: The fraction of the question's points that is lost without this layer.

    Example:
        >>> layer = Points("the data as points", [1, 2, 3], [2.1, 3.9, 6.2], costs=0.5)
    """

    what: str
    x: ArrayLike
    y: ArrayLike
    z: ArrayLike | None = None
    _: KW_ONLY
    jitter: float = 0
    only_by_yellowbrick: bool = False
    costs: float = 1
    clutter_group = "points"
    is_divisible = True

    @cached_property
    def expected_points(self) -> np.ndarray:
        columns = (self.x, self.y, self.z)
        return np.column_stack([np.asarray(column, dtype=float) for column in columns if column is not None])

    @property
    def expected_point_count(self) -> int:
        return len(self.expected_points)

    @property
    def expected_x(self) -> np.ndarray:
        return self.expected_points[:, 0]

    @cached_property
    def outer_points(self) -> np.ndarray:
        """The first few points, and those with an extreme coordinate."""
        points = self.expected_points
        return points[sorted({*range(min(3, len(points))), *points.argmin(axis=0), *points.argmax(axis=0)})]

    @cached_property
    def max_distances(self) -> np.ndarray:
        max_distances = POINT_TOLERANCE * np.array([compute_range(column) for column in self.expected_points.T])
        max_distances[1] += self.jitter
        return max_distances

    def find_defect(self, axes: AxesData) -> Defect | None:
        is_eligible = axes.dimension_count == len(self.max_distances) and (
            axes.is_yellowbrick or not self.only_by_yellowbrick
        )
        # seaborn's `hue` and pandas' `groupby` omit the rows whose group is missing.
        max_omitted_count = min(axes.missing_value_count, _MAX_UNGROUPED_FRACTION * self.expected_point_count)
        # A few points reject most wrong plots, at a fraction of the cost of all of them.
        is_shown = is_eligible and all(
            np.count_nonzero(~match_points(points, axes.points, self.max_distances))
            <= axes.has_grouped_points * max_omitted_count
            for points in (self.outer_points, self.expected_points)
        )
        return None if is_shown else self.build_missing_defect()

    def is_partly_shown_by(self, axes: AxesData, layers: Sequence[Layer]) -> bool:
        point_layers = [layer for layer in layers if layer.expected_point_count]
        is_matched = np.any([layer.match_vertices(axes.points) for layer in point_layers], axis=0)
        return bool(len(axes.points) and is_matched.mean() >= _MIN_PANEL_MATCH_FRACTION)

    def match_vertices(self, vertices: np.ndarray) -> np.ndarray:
        return match_points(vertices, self.expected_points, self.max_distances)

    def has_clutter(self, context: ClutterContext) -> bool:
        allowance = max(_MIN_EXTRA_POINT_ALLOWANCE, context.extra_point_ratio * context.expected_point_count)
        return len(context.remove_matched_vertices(context.axes.points)) > allowance + context.missing_point_count


@dataclass(frozen=True, eq=False)
class ColoredPoints(Points):
    """`Points` whose colors follow any color map as `values` increase.

    Args:
        values: The value that each point's color represents. The other arguments are those of `Points`.

    Example:
        >>> layer = ColoredPoints("the residuals on a map", [0, 1, 2], [5, 3, 4], values=[-1.2, 0.1, 1.1])
    """

    _: KW_ONLY
    values: ArrayLike = ()

    def find_defect(self, axes: AxesData) -> Defect | None:
        if defect := super().find_defect(axes):
            return defect
        order = np.argsort(np.asarray(self.values))
        sample = self.expected_points[order[:: len(order) // _MAX_COLOR_SAMPLE_SIZE + 1]]
        is_drawn, point_indices = find_nearest_points(sample, axes.points, self.max_distances)
        colors = axes.point_colors[point_indices[is_drawn]]
        rgb = (colors[:, None] >> [16, 8, 0]) & 255
        color_range = np.linalg.norm(np.ptp(rgb, axis=0))
        # Sorted by value, the colors of a color map form a short path in RGB space, and unrelated colors a long one.
        path_length = np.linalg.norm(np.diff(rgb, axis=0), axis=1).sum()
        # A color map of the absolute values also gives a short path, but its two ends have the same colors.
        tail_size = max(1, len(rgb) // 3)
        tail_distances = np.linalg.norm(rgb[:tail_size, None] - rgb[-tail_size:], axis=2)
        tail_separation = min(np.median(tail_distances.min(axis=axis)) for axis in (0, 1))
        is_color_map = path_length < 4 * color_range and tail_separation > 0.05 * color_range
        return None if is_color_map else self.build_missing_defect()
