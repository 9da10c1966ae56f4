"""Captures the matplotlib figure that a student's variable refers to, without rendering it."""

import sys
from collections.abc import Mapping
from typing import Any

import matplotlib
import matplotlib.pyplot as plt
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.container import Container
from matplotlib.figure import FigureBase

from ..base import truncate_text
from .figure_models import MAX_AXES_COUNT, MAX_ELEMENT_COUNT, MAX_VERTEX_COUNT, CapturedAxes, FigureAnswer
from .figure_reduction import build_element, reduce_shapes
from .figure_shapes import Shape, extract_shapes
from .figure_sources import SourceTables
from .figure_text import Legend, get_axis_labels, get_own_labels, get_title, list_named_ticks
from .models import UnusableAnswer


class _InvalidPlotError(Exception):
    """A seaborn.objects plot cannot be compiled. The student's own notebook cannot show it either."""


def capture_figure(value: Any, namespace: Mapping[str, Any]) -> FigureAnswer | UnusableAnswer | None:
    """Return the plot that `value` refers to, or None if it is not a plotting object.

    A failure to read a plotting object is never the student's fault, and is returned in `capture_error`.
    """
    try:
        axes_list = _find_axes(value)
        return None if axes_list is None else _capture_axes_list(axes_list, [value, *namespace.values()])
    except _InvalidPlotError as error:
        return UnusableAnswer(reason=truncate_text(f"is a plot that cannot be drawn: {error}", 300))
    except (MemoryError, RecursionError):
        raise
    except Exception as error:
        message = f"{type(error).__name__}: {error} (matplotlib {matplotlib.__version__})"
        return FigureAnswer(panels=[], capture_error=truncate_text(message, 300))


def _capture_axes_list(axes_list: list[Axes], variables: list[Any]) -> FigureAnswer | UnusableAnswer:
    panels: list[tuple[list[Axes], list[Shape]]] = []
    visited_axes: set[Axes] = set()
    for axes in axes_list:
        if axes not in visited_axes and axes.get_visible() and axes.get_label() != "<colorbar>":
            twins = _list_twin_axes(axes)
            visited_axes.update(twins)
            legend = Legend.read_axes(twins)
            panels.append((twins, reduce_shapes([shape for twin in twins for shape in extract_shapes(twin, legend)])))
    if reason := _describe_exceeded_limit([shapes for _, shapes in panels]):
        return UnusableAnswer(reason=reason)
    tables = SourceTables(variables)
    # The public `ax` of a visualizer that has no axes yet would create some.
    yellowbrick_axes = [vars(variable)["_ax"] for variable in variables if _is_visualizer(variable)]
    captured = [_capture_axes(twins[0], shapes, tables, twins[0] in yellowbrick_axes) for twins, shapes in panels]
    is_grouped = len(captured) > 1 or any(axes.has_grouped_points for axes in captured)
    return FigureAnswer(panels=captured, missing_value_count=tables.count_missing_values() if is_grouped else 0)


def _describe_exceeded_limit(shapes_by_axes: list[list[Shape]]) -> str | None:
    shapes = [shape for shapes in shapes_by_axes for shape in shapes]
    for count, limit, unit in (
        (len(shapes_by_axes), MAX_AXES_COUNT, "axes"),
        (len(shapes), MAX_ELEMENT_COUNT, "separately drawn elements"),
        (sum(len(shape.vertices) for shape in shapes), MAX_VERTEX_COUNT, "vertices (points, and corners of lines)"),
    ):
        if count > limit:
            return f"has {count:,} {unit}, and the limit for one figure is {limit:,}. Draw only what is asked for"
    return None


def _capture_axes(axes: Axes, shapes: list[Shape], tables: SourceTables, by_yellowbrick: bool) -> CapturedAxes:
    point_groups = [shape.vertices for shape in shapes if shape.kind == "points"]
    return CapturedAxes(
        labels=get_axis_labels(axes),
        title=get_title(axes),
        marks=[build_element(shape) for shape in shapes],
        by_yellowbrick=by_yellowbrick,
        inherited_labels=tuple(index for index, label in enumerate(get_own_labels(axes)) if not label.strip()),
        ticks=(list_named_ticks(axes.xaxis), list_named_ticks(axes.yaxis)),
        column_names=tuple(map(tables.list_column_names, max(point_groups, key=len).T)) if point_groups else (),
        has_grouped_points=sum(len(group) > 1 for group in point_groups) > 1 or _has_varied_markers(axes, shapes),
    )


def _has_varied_markers(axes: Axes, shapes: list[Shape]) -> bool:
    scatters = [artist for artist in axes.collections if isinstance(artist, PathCollection)]
    return any(shape.vertex_colors is not None and np.ptp(shape.vertex_colors) > 0 for shape in shapes) or any(
        len(scatter.get_paths()) > 1 or len(scatter.get_sizes()) > 1 for scatter in scatters
    )


def _is_library_instance(value: Any, module_name: str, *class_names: str) -> bool:
    """Return True if `value` is an instance of one of the classes, without importing their module."""
    module = sys.modules.get(module_name)
    return module is not None and issubclass(type(value), tuple(getattr(module, name) for name in class_names))


def _is_visualizer(value: Any) -> bool:
    return _is_library_instance(value, "yellowbrick.base", "Visualizer")


def _find_axes(value: Any) -> list[Axes] | None:
    """Return the axes that `value` refers to, or None if it is not a plotting object."""
    if value is plt:
        return list(plt.gcf().axes) if plt.get_fignums() else []
    if isinstance(value, Axes):
        return [value]
    if isinstance(value, FigureBase):
        return value.get_axes()  # type: ignore[attr-defined]
    if isinstance(value, Artist):
        return _find_axes(value.axes or value.figure)
    if isinstance(value, Container):
        return _find_axes(value.get_children())
    if _is_visualizer(value):
        return [value.ax]
    if any(cls.__module__.startswith("seaborn.") for cls in type(value).__mro__):
        return _find_seaborn_axes(value)
    if type(value).__module__.startswith("sklearn.") and hasattr(value, "figure_"):  # A scikit-learn Display object.
        return _find_axes(value.figure_)
    if isinstance(value, list | tuple) or (isinstance(value, np.ndarray) and value.dtype == object):
        items = value.flat[:100] if isinstance(value, np.ndarray) else value[:100]
        axes_lists = [axes_list for item in items if (axes_list := _find_axes(item)) is not None]
        return [axes for axes_list in axes_lists for axes in axes_list] if axes_lists else None
    return None


def _find_seaborn_axes(value: Any) -> list[Axes] | None:
    if _is_library_instance(value, "seaborn.objects", "Plot"):
        try:
            value = value.plot()
        except MemoryError:
            raise
        except Exception as error:
            raise _InvalidPlotError(f"{type(error).__name__}: {error}") from error
    if hasattr(value, "save"):  # A compiled seaborn.objects plot has no public accessor for its figure.
        return _find_axes(value._figure)
    return _find_axes(getattr(value, "figure", None))


def _list_twin_axes(axes: Axes) -> list[Axes]:
    """Return `axes` and the axes that `twinx` overlaid on them, which appear as one plot."""
    bounds = axes.get_position(original=True).bounds
    siblings = [sibling for sibling in axes.get_shared_x_axes().get_siblings(axes) if sibling is not axes]
    return [axes, *(sibling for sibling in siblings if sibling.get_position(original=True).bounds == bounds)]
