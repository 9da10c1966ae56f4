"""Layers that are drawn as lines or as the area between two lines."""

import itertools
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, replace
from functools import cache, cached_property

import numpy as np
from numpy.typing import ArrayLike

from autograder.checks.plots.axes_data import AxesData
from autograder.checks.plots.base import (
    CURVE_TOLERANCE,
    MAX_EXTRA_CURVES,
    MIN_COVERAGE,
    POINT_TOLERANCE,
    ClutterContext,
    Defect,
    Layer,
    compute_range,
    is_range_covered,
)

_INTERPOLATION_TOLERANCE = 0.1
# A grid with steps below this fraction of the range is fine enough for any curve. `np.linspace` gives 49 steps.
_FINE_GRID_STEP = 1 / 30
_MIN_MARKERS_PER_CURVE = 15
_ZIGZAG = Defect(
    "zigzags, because its x values are not in order. Sort them first, or use `np.linspace`",
    0.25,
    "zigzag",
    has_correct_data=True,
)


@dataclass(frozen=True, eq=False)
class Curve(Layer):
    """The graph of a function: a line on any grid that is fine enough to show its shape, or 15 or more markers.

    It may be drawn in several pieces, such as one for each color.

    Args:
        what: The layer's description in feedback, as in "does not show {what}".
        f: Takes an array of x values, and returns their y values.
        over: The x values whose range the curve must span.
        costs: The fraction of the question's points that is lost without this layer.

    Example:
        >>> layer = Curve("the fitted line", lambda x: 1 + 2 * x, over=[0, 10])
    """

    what: str
    f: Callable[[np.ndarray], ArrayLike]
    _: KW_ONLY
    over: ArrayLike
    costs: float = 0.75
    clutter_group = "curves"
    is_drawn_per_group = True

    @cached_property
    def x_values(self) -> np.ndarray:
        return np.sort(np.asarray(self.over, dtype=float).ravel())

    @cached_property
    def y_values(self) -> np.ndarray:
        return np.asarray(self.f(self.x_values), dtype=float)

    @cached_property
    def y_range(self) -> float:
        return compute_range(self.y_values)

    @cached_property
    def y_mean(self) -> float:
        return float(self.y_values.mean())

    @property
    def expected_x(self) -> np.ndarray:
        return self.x_values

    def restrict_to(self, axes: AxesData) -> "Curve":
        return replace(self, over=_select_spanned_values(self.x_values, axes))

    def match_vertices(self, vertices: np.ndarray) -> np.ndarray:
        with np.errstate(all="ignore"):
            expected = np.asarray(self.f(vertices[:, 0]), dtype=float)
            max_error = CURVE_TOLERANCE * np.maximum(self.y_range, np.abs(expected - self.y_mean))
            return np.abs(vertices[:, 1] - expected) <= max_error

    def is_traced_by(self, line: np.ndarray) -> bool:
        """Return True if the vertices of `line`, connected in order of x, draw this curve."""
        if not is_range_covered(line[:, 0], self.x_values) or not self._contains_path(line):
            return False
        x, y = line[np.argsort(line[:, 0])].T
        steps = np.r_[0, np.diff(x), 0][np.searchsorted(x, self.x_values)]  # The step that contains each expected x.
        is_coarse = steps > _FINE_GRID_STEP * compute_range(self.x_values)
        errors = np.abs(np.interp(self.x_values[is_coarse], x, y) - self.y_values[is_coarse])
        return bool((errors <= _INTERPOLATION_TOLERANCE * self.y_range).all())

    def is_traced_by_union(self, pieces: list[np.ndarray]) -> bool:
        """Return True if `pieces`, which each lie on this curve, draw it together. Their gaps count as not drawn."""
        if not pieces:
            return False
        spans = np.array(sorted((piece[:, 0].min(), piece[:, 0].max()) for piece in pieces))
        starts, ends = spans.clip(self.x_values[0], self.x_values[-1]).T
        ends = np.maximum.accumulate(ends)
        covered_length = (ends - np.maximum(starts, np.r_[starts[0], ends[:-1]])).sum()
        return covered_length >= MIN_COVERAGE * np.ptp(self.x_values) and self.is_traced_by(np.concatenate(pieces))

    def find_defect(self, axes: AxesData) -> Defect | None:
        if axes.dimension_count != 2:
            return self.build_missing_defect()
        lines = self._select_pieces(axes.lines)
        ordered_lines = [line for line in lines if not self._is_zigzag(line)]
        if any(map(self.is_traced_by, ordered_lines)) or self.is_traced_by_union(ordered_lines):
            return None
        if any(map(self.is_traced_by, lines)) or self.is_traced_by_union(lines):
            return _ZIGZAG
        groups = self._select_pieces(axes.point_groups)
        is_drawn_as_markers = any(
            sum(map(len, pieces)) >= _MIN_MARKERS_PER_CURVE and self.is_traced_by_union(pieces)
            for pieces in (*([group] for group in groups), groups)
        )
        return None if is_drawn_as_markers else self.build_missing_defect()

    def has_clutter(self, context: ClutterContext) -> bool:
        axes, remove_matched_vertices = context.axes, context.remove_matched_vertices
        paths = list(axes.lines)
        if not context.expected_point_count:  # Otherwise the allowance for extra points limits the markers.
            paths += [group for group in axes.point_groups if len(set(group[:, 1])) > 2]
        if any(layer.is_drawn_as_area for layer in context.layers):
            paths += axes.areas
        extra_paths = [
            path
            for path in paths
            if path[0, 0] != path[-1, 0] or len(path) > 2  # Stems are rejected first, as there can be one for each row.
            if np.ptp(path[:, 1]) > 1e-9
            and is_range_covered(path[:, 0], self.x_values, 0.5)
            and len(remove_matched_vertices(path)) > len(path) / 10
        ]
        # One pair of lines that is symmetric about an expected curve is its confidence band, not a competing answer.
        has_band = any(
            first.shape == second.shape and not len(remove_matched_vertices((first + second) / 2))
            for first, second in itertools.combinations(extra_paths[: MAX_EXTRA_CURVES + 2], 2)
        )
        return len(extra_paths) - 2 * has_band > MAX_EXTRA_CURVES

    def _select_pieces(self, paths: list[np.ndarray]) -> list[np.ndarray]:
        """Return the `paths` that lie on this curve and are not vertical."""
        # Stems are rejected first, as there can be one for each row.
        return [path for path in paths if (len(path) > 2 or path[0, 0] != path[-1, 0]) and self._contains_path(path)]

    def _contains_path(self, path: np.ndarray) -> bool:
        """Return True if the vertices in the range of `over` lie on this curve, or all do if at most two are in it."""
        in_range = path[(path[:, 0] >= self.x_values[0]) & (path[:, 0] <= self.x_values[-1])]
        return bool(self.match_vertices(in_range if len(in_range) > 2 else path).all())

    def _is_zigzag(self, line: np.ndarray) -> bool:
        """Return True if x reverses direction and a segment leaves the curve, which a straight line's never does."""
        x_steps, midpoints = np.diff(line[:, 0]), (line[1:] + line[:-1]) / 2
        return bool(x_steps.min() < 0 < x_steps.max() and not self.match_vertices(midpoints).all())


@dataclass(frozen=True, eq=False)
class ZeroLine(Layer):
    """A horizontal line at y = 0 across at least half of the points. Without it, a plot loses 25%."""

    what: str = "a line at zero"
    costs: float = 0.25

    def find_defect(self, axes: AxesData) -> Defect | None:
        if axes.dimension_count == 2 and len(axes.points):
            x, y = axes.points.T
            zero_lines = [
                line for line in axes.lines if (np.abs(line[:, 1]) <= POINT_TOLERANCE * compute_range(y)).all()
            ]
            if any(is_range_covered(line[:, 0], x, 0.5) for line in zero_lines):
                return None
        message = "has no line at zero to compare the residuals with. Add `ax.axhline(0)`"
        return Defect(message, self.costs, "no_zero_line", has_correct_data=True)

    def match_vertices(self, vertices: np.ndarray) -> np.ndarray:
        return vertices[:, 1] == 0


ZERO_LINE = ZeroLine()
"""The layer for a horizontal line at y = 0 across at least half of the points. Without it, a plot loses 25%."""


@dataclass(frozen=True, eq=False)
class Band(Layer):
    """The region between two curves, drawn as a filled area or as two lines.

    Args:
        what: The layer's description in feedback, as in "does not show {what}".
        f: Takes an array of x values, and returns a row of (low, high) for each.
        over: The x values whose range the band must span.
        costs: The fraction of the question's points that is lost without this layer.

    Example:
        >>> from shared.reference import ols
        >>> fit = ols([1, 2, 3, 4], [3.1, 4.9, 7.1, 8.9])
        >>> layer = Band("the 95% confidence band", fit.confidence_interval, over=[1, 4])
    """

    what: str
    f: Callable[[np.ndarray], np.ndarray]
    _: KW_ONLY
    over: ArrayLike
    costs: float = 0.35
    is_drawn_as_area = True
    is_drawn_per_group = True

    @cached_property
    def edges(self) -> list[Curve]:
        # The cache lets one call of `f` serve both edges.
        compute_bounds = cache(lambda x_bytes: self.f(np.frombuffer(x_bytes).copy()))

        def build_edge(column: int) -> Curve:
            return Curve(self.what, lambda x: compute_bounds(x.tobytes())[:, column], over=self.over)

        return [build_edge(0), build_edge(1)]

    def restrict_to(self, axes: AxesData) -> "Band":
        return replace(self, over=_select_spanned_values(self.edges[0].x_values, axes))

    def match_vertices(self, vertices: np.ndarray) -> np.ndarray:
        return self.edges[0].match_vertices(vertices) | self.edges[1].match_vertices(vertices)

    def find_defect(self, axes: AxesData) -> Defect | None:
        if axes.dimension_count != 2:
            return self.build_missing_defect()
        defects = [_find_edge_defect(edge, axes) for edge in self.edges]
        if any(defect and not defect.has_correct_data for defect in defects):
            return self.build_missing_defect()
        return defects[0] or defects[1]


def _select_spanned_values(x_values: np.ndarray, axes: AxesData) -> np.ndarray:
    """Return the `x_values` in the range of the points of `axes`, or all of them if that leaves no range."""
    x = axes.points[:, 0]
    selected = x_values[(x.min(initial=np.inf) <= x_values) & (x_values <= x.max(initial=-np.inf))]
    return selected if len(selected) and np.ptp(selected) > 0 else x_values


def _find_edge_defect(edge: Curve, axes: AxesData) -> Defect | None:
    pieces = []
    for area in axes.areas:
        edge_vertices = area[edge.match_vertices(area)]
        if len(edge_vertices) >= max(2, len(area) / 3):
            x_steps = np.diff(area[:, 0])
            is_zigzag = np.count_nonzero(np.diff(np.sign(x_steps)[x_steps != 0])) > 2
            if edge.is_traced_by(edge_vertices):
                return _ZIGZAG if is_zigzag else None
            pieces += [] if is_zigzag else [edge_vertices]
    return None if edge.is_traced_by_union(pieces) else edge.find_defect(axes)
