"""Reads the geometry of matplotlib's artists, in data coordinates, without rendering them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from matplotlib import collections
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import to_hex, to_rgba_array
from matplotlib.container import ErrorbarContainer
from matplotlib.figure import Figure
from matplotlib.lines import AxLine, Line2D
from matplotlib.patches import Polygon, Rectangle, StepPatch
from mpl_toolkits.mplot3d import art3d

from .figure_models import PlotElementKind
from .figure_text import Legend, has_line, has_markers


@dataclass(frozen=True)
class Shape:
    """A plot element with its vertices as an array, before it is reduced for storage."""

    kind: PlotElementKind
    vertices: np.ndarray
    color: str
    legend_text: str
    vertex_colors: np.ndarray | None = None


def extract_shapes(axes: Axes, legend: Legend) -> list[Shape]:
    """Return the visible, non-empty shapes of `axes`."""
    if axes.name == "3d":
        _verify_3d_extraction()
    return _extract_unverified_shapes(axes, legend)


def join_paths(paths: Iterable[Any], dimension_count: int = 2) -> np.ndarray:
    """Return the vertices of all `paths`, with a NaN vertex between each two."""
    separator = np.full((1, dimension_count), np.nan)
    parts = [part for path in paths for part in (np.reshape(path, (-1, dimension_count)), separator)]
    return np.concatenate(parts[:-1]) if parts else separator[:0]


@cache
def _verify_3d_extraction() -> None:
    """Raise RuntimeError unless known 3-D plots are read correctly, which depends on private attributes."""
    axes: Any = Figure().add_subplot(projection="3d")
    grid = (*np.meshgrid([0, 1], [0, 1]), np.eye(2))
    for draw in (axes.scatter, axes.plot_surface, axes.plot_wireframe):
        draw(*grid)
    expected = frozenset({(0, 0, 1), (1, 0, 0), (0, 1, 0), (1, 1, 1)})
    actual = {
        shape.kind: {tuple(vertex) for vertex in shape.vertices if np.isfinite(vertex).all()}
        for shape in _extract_unverified_shapes(axes, Legend({}))
    }
    if actual != dict.fromkeys(("points", "surface", "line"), expected):
        raise RuntimeError("the vertices of a known 3-D plot were read wrongly")


def _extract_unverified_shapes(axes: Axes, legend: Legend) -> list[Shape]:
    dimension_count = 3 if axes.name == "3d" else 2
    error_bars = [container for container in axes.containers if isinstance(container, ErrorbarContainer)]
    error_bar_caps = {cap for error_bar in error_bars for cap in error_bar.lines[1]}
    artists = [artist for artist in axes.get_children() if artist.get_visible() and np.any(artist.get_alpha() != 0)]
    shapes: list[Shape] = []
    for artist in artists:
        if isinstance(artist, collections.Collection):
            shapes += _extract_collection_shapes(artist, axes, legend.find_text(artist))
    for artist in artists:
        if isinstance(artist, Line2D) and artist not in error_bar_caps:
            shapes += _extract_line_shapes(artist, axes, legend.find_text(artist))
    if dimension_count == 2:
        shapes += _extract_patch_shapes([artist for artist in artists if artist is not axes.patch], axes, legend)
        shapes += _extract_spine_shapes(axes)
    return [shape for shape in shapes if len(shape.vertices) and shape.vertices.shape[1] == dimension_count]


def _build_shape(kind: Any, vertices: Any, color: Any, legend_text: str, vertex_colors: Any = None) -> Shape:
    colors = to_rgba_array(color)
    hex_color = to_hex(colors[len(colors) // 2]) if len(colors) else "#1f77b4"
    return Shape(
        kind, np.ma.filled(np.ma.asarray(vertices, dtype=float), np.nan), hex_color, legend_text, vertex_colors
    )


def _convert_to_data_coordinates(vertices: Any, transform: Any, axes: Axes) -> Any:
    """Return `vertices` in data coordinates. Functions such as `axhline` store some as fractions of the axes."""
    if transform is axes.transData or not len(vertices):
        return vertices
    axes.get_xlim()  # Applies any pending autoscaling, on which both transforms depend.
    return axes.transData.inverted().transform(transform.transform(vertices))


def _extract_line_shapes(line: Line2D, axes: Axes, legend_text: str) -> Iterator[Shape]:
    if isinstance(line, art3d.Line3D):
        vertices = np.column_stack(line.get_data_3d())
    else:
        axes.get_xlim()
        vertices = _convert_to_data_coordinates(line.get_xydata(), line.get_transform(), axes)
        if isinstance(line, AxLine) and np.ptp(vertices[:, 0]) > 0:  # The line is infinite: extend it to the x limits.
            (x0, y0), (x1, y1) = vertices
            vertices = np.array([(x, y0 + (x - x0) * (y1 - y0) / (x1 - x0)) for x in axes.get_xlim()])
    if has_markers(line):
        yield _build_shape("points", vertices, line.get_color(), legend_text)
    if has_line(line):
        yield _build_shape("line", vertices, line.get_color(), legend_text)


def _extract_collection_shapes(artist: Any, axes: Axes, legend_text: str) -> Iterator[Shape]:
    # The 3-D classes have no public accessor for their data, and their color getters run a projection first.
    face_colors = collections.Collection.get_facecolor(artist)
    edge_colors = collections.Collection.get_edgecolor(artist)
    color = face_colors if len(face_colors) else edge_colors
    if isinstance(artist, art3d.Path3DCollection):
        yield _build_shape("points", np.ma.column_stack(artist._offsets3d), color, legend_text)
    elif isinstance(artist, art3d.Poly3DCollection):
        vertices = artist._faces if hasattr(artist, "_faces") else artist._vec[:3].T
        is_padding = np.broadcast_to(artist._invalid_vertices if vertices.ndim == 3 else False, vertices.shape[:-1])
        yield _build_shape("surface", _deduplicate_rows(vertices[~is_padding]), color, legend_text)
    elif isinstance(artist, art3d.Line3DCollection):
        yield _build_shape("line", join_paths(artist._segments3d, 3), edge_colors, legend_text)
    elif isinstance(artist, collections.PathCollection):
        offsets = _convert_to_data_coordinates(artist.get_offsets(), artist.get_offset_transform(), axes)
        yield _build_shape("points", offsets, color, legend_text, _find_point_colors(artist, len(offsets)))
    elif isinstance(artist, collections.LineCollection | collections.PolyCollection):
        paths = join_paths(path.vertices for path in artist.get_paths())
        vertices = _convert_to_data_coordinates(paths, artist.get_transform(), axes)
        is_line = isinstance(artist, collections.LineCollection)
        yield _build_shape("line" if is_line else "area", vertices, edge_colors if is_line else color, legend_text)


def _deduplicate_rows(rows: np.ndarray) -> np.ndarray:
    rows = rows[np.lexsort(rows.T)]
    return rows[np.r_[True, np.diff(rows, axis=0).any(axis=1)][: len(rows)]]


def _find_point_colors(scatter: Any, point_count: int) -> np.ndarray | None:
    """Return each point's color as a 24-bit RGB integer, or None if the points are not colored individually."""
    scatter.update_scalarmappable()
    colors = scatter.get_facecolor()
    return np.round(colors[:, :3] * 255).astype(int) @ [65536, 256, 1] if len(colors) == point_count > 1 else None


def _extract_patch_shapes(artists: list[Artist], axes: Axes, legend: Legend) -> Iterator[Shape]:
    """Yield one shape for all the patches of one kind that have the same legend entry."""
    groups: dict[tuple[str, str], list[Any]] = {}
    for artist in artists:
        if isinstance(artist, Rectangle | Polygon | StepPatch):
            kind = "bars" if isinstance(artist, Rectangle) else "area"
            groups.setdefault((kind, legend.find_text(artist)), []).append(artist)
    for (kind, legend_text), patches in groups.items():
        outlines = [
            _convert_to_data_coordinates(
                patch.get_patch_transform().transform(patch.get_path().vertices), patch.get_data_transform(), axes
            )
            for patch in patches
        ]
        yield _build_shape(kind, join_paths(outlines), patches[0].get_facecolor(), legend_text)


def _extract_spine_shapes(axes: Axes) -> Iterator[Shape]:
    """Yield a horizontal line if the x axis was moved to y = 0, since it then serves as a zero line."""
    spine = axes.spines.get("bottom")
    if spine is not None and spine.get_visible() and spine.get_position() in ("zero", ("data", 0)):
        yield _build_shape("line", np.column_stack([axes.get_xlim(), (0, 0)]), "black", "")
