"""Reduces shapes to plot elements of a size that can be stored. No marker or bar is ever dropped."""

from dataclasses import replace

import numpy as np

from .figure_models import PlotElement
from .figure_shapes import Shape, join_paths

# A longer path is downsampled to about this many vertices, which is finer than any check's tolerance.
_MAX_PATH_VERTICES = 4_000
_MAX_UNMERGED_SHAPES = 100
# The coordinates of a large shape keep this many digits of their spread, which more than halves their JSON.
_SIGNIFICANT_DIGITS = 5


def reduce_shapes(shapes: list[Shape]) -> list[Shape]:
    """Downsample the long paths of one set of axes. Merge its shapes if a loop drew each row by itself."""
    shapes = [shape if shape.kind == "points" else _downsample_paths(shape) for shape in shapes]
    if len(shapes) <= _MAX_UNMERGED_SHAPES:
        return shapes
    groups: dict[object, list[Shape]] = {}
    for index, shape in enumerate(shapes):
        is_one_row = len(shape.vertices) <= 2 and shape.kind in ("points", "line")
        groups.setdefault((shape.kind, shape.legend_text) if is_one_row else index, []).append(shape)
    return [_merge_shapes(group) for group in groups.values()]


def build_element(shape: Shape) -> PlotElement:
    is_large = shape.kind == "points" and len(shape.vertices) > _MAX_PATH_VERTICES
    x, y, *z = ((_round_coordinates(column) if is_large else column).tolist() for column in shape.vertices.T)
    return PlotElement(
        kind=shape.kind,
        x=x,
        y=y,
        z=z[0] if z else None,
        color=shape.color,
        colors=None if shape.vertex_colors is None else shape.vertex_colors.tolist(),
        legend_text=shape.legend_text,
    )


def _merge_shapes(shapes: list[Shape]) -> Shape:
    first, paths = shapes[0], [shape.vertices for shape in shapes]
    if len(shapes) == 1:
        return first
    if first.kind == "line":
        return replace(first, vertices=join_paths(paths, first.vertices.shape[1]))
    colors = [
        np.full(len(shape.vertices), int(shape.color[1:], 16)) if shape.vertex_colors is None else shape.vertex_colors
        for shape in shapes
    ]
    return replace(first, vertices=np.concatenate(paths), vertex_colors=np.concatenate(colors))


def _downsample_paths(shape: Shape) -> Shape:
    if len(shape.vertices) <= _MAX_PATH_VERTICES:
        return shape
    is_kept = np.ones(len(shape.vertices), dtype=bool)
    separators = np.r_[-1, np.flatnonzero(~np.isfinite(shape.vertices).all(axis=1)), len(is_kept)]
    for index in np.flatnonzero(np.diff(separators) > _MAX_PATH_VERTICES):
        path = slice(separators[index] + 1, separators[index + 1])
        is_kept[path] = _select_path_vertices(shape.vertices[path, 0])
    return replace(shape, vertices=shape.vertices[is_kept])


def _select_path_vertices(x: np.ndarray) -> np.ndarray:
    """Return a mask of vertices that are evenly spaced along the path, and of those where x is sparse or extreme."""
    is_kept = np.zeros(len(x), dtype=bool)
    is_kept[np.linspace(0, len(x) - 1, _MAX_PATH_VERTICES // 2).astype(int)] = True
    is_kept[[x.argmin(), x.argmax()]] = True
    bins = np.searchsorted(np.linspace(x.min(), x.max(), _MAX_PATH_VERTICES // 4), x)
    # An area passes each x twice, once on each edge.
    is_kept[np.unique(bins, return_index=True)[1]] = True
    is_kept[len(x) - 1 - np.unique(bins[::-1], return_index=True)[1]] = True
    return is_kept


def _round_coordinates(values: np.ndarray) -> np.ndarray:
    finite_values = values[np.isfinite(values)]
    spread = np.ptp(np.quantile(finite_values, [0.05, 0.95])) if len(finite_values) else 0
    return values.round(_SIGNIFICANT_DIGITS - int(np.ceil(np.log10(spread)))) if 1e-100 < spread < 1e100 else values
