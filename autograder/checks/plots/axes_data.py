"""Converts captured axes to arrays, grouped by the role of each plot element."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from autograder.checks.plots.histogram_bins import iterate_histogram_bins
from autograder.kit.answers.figure_models import CapturedAxes, PlotElement

_MAX_COORDINATE = 1e100  # Larger coordinates count as not drawn, so that no arithmetic on them can overflow.
_PATH_FIELDS = ("point_groups", "lines", "areas", "bars", "surfaces")


@dataclass(frozen=True)
class AxisText:
    """What is written along one axis.

    Attributes:
        label: The axis label, which may be empty.
        is_inherited: Whether the label was written for other axes too.
        ticks: The position and text of each tick that shows text in place of its coordinate.
        column_names: The names of the data columns that contain the points' coordinates on this axis.
    """

    label: str
    is_inherited: bool
    ticks: Sequence[tuple[float, str]]
    column_names: Sequence[str]


@dataclass(frozen=True, eq=False)
class AxesData:
    """Every array has one row for each vertex.

    `points` is the concatenation of `point_groups`, and `point_colors` has a 0xRRGGBB value for each of its rows.
    `legend_parts` has the text of each legend entry, with what is drawn in its style. `missing_value_count` is
    the number of rows that a plot omits if it groups them by a column with missing values.
    """

    axis_texts: tuple[AxisText, ...]
    title: str
    legend_parts: list[tuple[str, "AxesData"]]
    point_groups: list[np.ndarray]
    points: np.ndarray
    point_colors: np.ndarray
    lines: list[np.ndarray]
    areas: list[np.ndarray]
    bars: list[np.ndarray]
    surfaces: list[np.ndarray]
    is_yellowbrick: bool
    has_grouped_points: bool
    missing_value_count: int

    @property
    def dimension_count(self) -> int:
        return len(self.axis_texts)

    @cached_property
    def histogram_candidates(self) -> list[np.ndarray]:
        """Each set of elements that could be a histogram, as rows of (left, right, height)."""
        return [bins for bins in iterate_histogram_bins(self.bars, self.areas, self.lines) if len(bins) > 1]

    @cached_property
    def transposed(self) -> "AxesData":
        """The same data with x and y exchanged."""
        column_order = [1, 0, 2][: self.dimension_count]
        moved = self.map_vertices(lambda vertices: vertices[:, column_order])
        return replace(moved, axis_texts=tuple(self.axis_texts[column] for column in column_order))

    def map_vertices(self, move: Callable[[np.ndarray], np.ndarray]) -> "AxesData":
        """Return a copy in which each array of vertices is replaced by the result of `move`."""
        fields = {name: list(map(move, getattr(self, name))) for name in _PATH_FIELDS}
        parts = [(text, part.map_vertices(move)) for text, part in self.legend_parts]
        return replace(self, points=move(self.points), legend_parts=parts, **fields)  # type: ignore[arg-type]

    def select_x_range(self, low: float, high: float) -> "AxesData":
        """Return a copy with only the points and the paths whose mean x is from `low` to `high`."""
        is_selected = (low <= self.points[:, 0]) & (self.points[:, 0] <= high)
        fields = {
            name: [path for path in getattr(self, name) if len(path) and low <= path[:, 0].mean() <= high]
            for name in _PATH_FIELDS
        }
        points, colors = self.points[is_selected], self.point_colors[is_selected]
        return replace(self, points=points, point_colors=colors, **fields)  # type: ignore[arg-type]


def merge_axes(axes_list: Sequence[AxesData]) -> AxesData:
    """Return the first axes with everything that is drawn on any of them."""
    fields = {name: [path for axes in axes_list for path in getattr(axes, name)] for name in _PATH_FIELDS}
    return replace(
        axes_list[0],
        points=np.concatenate([axes.points for axes in axes_list]),
        point_colors=np.concatenate([axes.point_colors for axes in axes_list]),
        has_grouped_points=True,
        **fields,  # type: ignore[arg-type]
    )


def build_axes_data(axes: CapturedAxes, missing_value_count: int = 0) -> AxesData:
    elements_by_entry: dict[tuple[str, str], list[PlotElement]] = {}
    for element in axes.marks:
        elements_by_entry.setdefault((element.legend_text, element.color), []).append(element)
    parts = [(text, _convert_elements(axes, elements)) for (text, _), elements in elements_by_entry.items() if text]
    return replace(_convert_elements(axes, axes.marks), legend_parts=parts, missing_value_count=missing_value_count)


def _convert_elements(axes: CapturedAxes, elements: Sequence[PlotElement]) -> AxesData:
    groups, colors = [np.empty((0, len(axes.labels)))], [np.empty(0, dtype=int)]
    paths: dict[str, list[np.ndarray]] = {"line": [], "area": [], "bars": [], "surface": []}
    for element in elements:
        vertices, is_drawn = _extract_vertices(element)
        if element.kind == "points":
            groups.append(vertices[is_drawn])
            colors.append(np.array(element.colors or [int(element.color[1:], 16)] * len(is_drawn), dtype=int)[is_drawn])
        else:
            paths[element.kind] += (
                [vertices[is_drawn]] if element.kind == "surface" else _split_paths(vertices, is_drawn)
            )
    points, point_colors = np.concatenate(groups), np.concatenate(colors)
    if points.shape == (0, 2):  # In a plot without markers, each bar or stem represents a point.
        stems = [line for line in paths["line"] if len(line) == 2 and line[0, 0] == line[1, 0]]
        points = _extract_endpoints([*paths["bars"], *stems])
        point_colors = np.zeros(len(points), dtype=int)
    ticks, column_names = dict(enumerate(axes.ticks)), dict(enumerate(axes.column_names))
    return AxesData(
        axis_texts=tuple(
            AxisText(label, index in axes.inherited_labels, ticks.get(index, ()), column_names.get(index, ()))
            for index, label in enumerate(axes.labels)
        ),
        title=axes.title,
        legend_parts=[],
        point_groups=[group for group in groups if len(group)],
        points=points,
        point_colors=point_colors,
        lines=[line for line in paths["line"] if len(line) > 1],
        areas=paths["area"],
        bars=paths["bars"],
        surfaces=paths["surface"],
        is_yellowbrick=axes.by_yellowbrick,
        has_grouped_points=axes.has_grouped_points,
        missing_value_count=0,
    )


def compute_vertical_extents(paths: list[np.ndarray]) -> np.ndarray:
    """Return a row of (center x, bottom, top) for each vertical bar or line."""
    if not paths:
        return np.empty((0, 3))
    vertices, starts = np.concatenate(paths), np.cumsum([0, *map(len, paths[:-1])])
    low, high = np.minimum.reduceat(vertices, starts), np.maximum.reduceat(vertices, starts)
    return np.column_stack([(low[:, 0] + high[:, 0]) / 2, low[:, 1], high[:, 1]])


def _extract_endpoints(paths: list[np.ndarray]) -> np.ndarray:
    """Return the other end of each bar or stem that has one end at y = 0."""
    extents = compute_vertical_extents(paths)
    return np.reshape([(x, bottom + top) for x, bottom, top in extents if 0 in (bottom, top)], (-1, 2))


def _extract_vertices(element: PlotElement) -> tuple[np.ndarray, np.ndarray]:
    """Return the vertices, and a mask of those that are drawn."""
    vertices = np.array([element.x, element.y] if element.z is None else [element.x, element.y, element.z]).T
    return vertices, (np.abs(vertices) < _MAX_COORDINATE).all(axis=1)


def _split_paths(vertices: np.ndarray, is_drawn: np.ndarray) -> list[np.ndarray]:
    boundaries = np.flatnonzero(np.diff(np.concatenate([[False], is_drawn, [False]])))
    return [vertices[start:stop] for start, stop in zip(boundaries[::2], boundaries[1::2], strict=True)]
