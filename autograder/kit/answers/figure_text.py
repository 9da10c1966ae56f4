"""Reads the text of matplotlib's axes: axis labels, named ticks and legend entries."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.category import StrCategoryFormatter
from matplotlib.collections import Collection, LineCollection, PathCollection
from matplotlib.colors import to_rgba, to_rgba_array
from matplotlib.legend import Legend as LegendArtist
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.ticker import FixedFormatter, FuncFormatter, ScalarFormatter

from ..base import truncate_text
from .figure_models import MAX_NAME_COUNT

_MAX_LABEL_LENGTH = 200
_INVISIBLE_STYLES = ("None", "none", "", " ")


@dataclass(frozen=True)
class Legend:
    """A legend's texts by style. A reader, too, identifies an entry's artists by their style."""

    texts_by_style: Mapping[Hashable, list[str]]

    @classmethod
    def read_axes(cls, twin_axes: list[Axes]) -> Self:
        """Return the entries of the legends on `twin_axes` or, if there are none, of their figure's legends."""
        legends = [child for axes in twin_axes for child in axes.get_children() if isinstance(child, LegendArtist)]
        texts_by_style: dict[Hashable, list[str]] = {}
        for legend in filter(Artist.get_visible, legends or twin_axes[0].figure.legends):
            handles = [handle for handle in legend.legend_handles if handle is not None]
            for handle, text in zip(handles, legend.get_texts(), strict=False):
                if style := _find_style(handle):
                    texts_by_style.setdefault(style, []).append(text.get_text())
        return cls(texts_by_style)

    def find_text(self, artist: Artist) -> str:
        """Return the text of the entry for `artist`, or "" if no entry or several entries could be its own."""
        texts = self.texts_by_style.get(_find_style(artist), []) if self.texts_by_style else []
        if len(texts) > 1:
            texts = [text for text in texts if text == artist.get_label()]
        return truncate_label(texts[0]) if texts else ""


def has_markers(line: Line2D) -> bool:
    return str(line.get_marker()) not in _INVISIBLE_STYLES


def has_line(line: Line2D) -> bool:
    return line.get_linestyle() not in _INVISIBLE_STYLES and line.get_linewidth() > 0


def truncate_label(text: str) -> str:
    return truncate_text(text, _MAX_LABEL_LENGTH)


def get_title(axes: Any) -> str:
    return truncate_label(" ".join(filter(None, map(axes.get_title, ("left", "center", "right")))))


def get_own_labels(axes: Any) -> list[str]:
    return [axes.get_xlabel(), axes.get_ylabel(), *([axes.get_zlabel()] if axes.name == "3d" else [])]


def get_axis_labels(axes: Any) -> tuple[str, ...]:
    """Return each axis label. An unlabeled axis inherits that of its row or column in a grid, or of the figure."""
    if axes.name == "3d":
        return tuple(map(truncate_label, get_own_labels(axes)))
    own_box = axes.get_position(original=True)
    axes_boxes = [(other, other.get_position(original=True)) for other in (axes, *axes.figure.axes)]
    x_labels = [other.get_xlabel() for other, box in axes_boxes if abs(box.x0 - own_box.x0) < 0.01]
    y_labels = [other.get_ylabel() for other, box in axes_boxes if abs(box.y0 - own_box.y0) < 0.01]
    candidates_by_axis = [*x_labels, axes.figure.get_supxlabel()], [*y_labels, axes.figure.get_supylabel()]
    labels = [next((label for label in candidates if label.strip()), "") for candidates in candidates_by_axis]
    return tuple(
        truncate_label(label or _join_category_names(axis))
        for label, axis in zip(labels, (axes.xaxis, axes.yaxis), strict=True)
    )


def list_named_ticks(axis: Any) -> list[tuple[float, str]]:
    """Return the position and text of each tick, if the axis shows given texts in place of coordinates."""
    if not isinstance(axis.get_major_formatter(), FixedFormatter | FuncFormatter | StrCategoryFormatter):
        return []
    ticks = [(position, truncate_label(text)) for position, text in _format_ticks(axis) if np.isfinite(position)]
    return [tick for tick in ticks if tick[1].strip()] if len(ticks) <= MAX_NAME_COUNT else []


def _join_category_names(axis: Any) -> str:
    """Return the tick labels of a categorical axis, which count as its label, or "" for a numeric axis."""
    if isinstance(axis.get_major_formatter(), ScalarFormatter):
        return ""
    names = [text for _, text in _format_ticks(axis) if text]
    return ", ".join(names) if all(name[0].isalpha() for name in names) else ""


def _format_ticks(axis: Any) -> list[tuple[float, str]]:
    """Return the position and text of each major tick, without creating the ticks' artists."""
    try:
        positions = axis.get_majorticklocs()
        texts = axis.get_major_formatter().format_ticks(positions)
    except Exception:  # The student's formatter can fail, and so can a locator on data that do not fit its scale.
        return []
    return [(float(position), str(text)) for position, text in zip(positions, texts, strict=True)]


def _find_style(artist: Any) -> Hashable | None:
    """Return what identifies `artist` in a legend, or None if it has no single color."""
    if isinstance(artist, Line2D):
        color = to_rgba(artist.get_color(), artist.get_alpha())
        return ("line", color, artist.get_linestyle()) if has_line(artist) else ("points", color)
    if isinstance(artist, Patch):
        return "area", to_rgba(artist.get_facecolor()), artist.get_hatch()
    if not isinstance(artist, Collection):
        return None
    is_line = isinstance(artist, LineCollection)
    colors = to_rgba_array(Collection.get_edgecolor(artist) if is_line else Collection.get_facecolor(artist))
    if not len(colors) or (colors != colors[0]).any():
        return None
    if is_line:
        return "line", tuple(colors[0]), "-"
    is_scatter = isinstance(artist, PathCollection)
    return ("points", tuple(colors[0])) if is_scatter else ("area", tuple(colors[0]), artist.get_hatch())
