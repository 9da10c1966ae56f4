"""Compares a figure with the plots that it should contain."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import product
from operator import methodcaller

import numpy as np

from autograder.checks.comparison import Comparison
from autograder.checks.plots.axes_data import AxesData, merge_axes
from autograder.checks.plots.base import ClutterContext, Defect, Layer
from autograder.checks.plots.categories import find_tick_order_defect, iterate_category_views
from autograder.checks.plots.facets import find_facets, select_facet_layers
from autograder.checks.plots.naming import find_naming_defect, find_variable_label_defect
from autograder.checks.plots.spec import Plot, select_layer
from autograder.checks.plots.units import list_unit_views

_MISSING_LABEL_PENALTY = 0.1
_SWAPPED_AXES_CREDIT = 0.5
# Extra elements are allowed until they could be a way to offer several answers at once.
_EXTRA_POINT_RATIO = 0.25
_MAX_EXTRA_AXES = 5
_MESSAGE_SEPARATOR = ". It also "


@dataclass(frozen=True)
class _Match:
    """The comparison of a plot with one set of axes, or with several `panels` that share its data."""

    comparison: Comparison
    panels: list[AxesData]
    layers: list[Layer]


def compare_figure(figure_axes: list[AxesData], expected: Plot | list[Plot]) -> Comparison:
    """Search all the axes for each expected plot. Each plot is worth an equal fraction of the credit."""
    plots = [expected] if isinstance(expected, Plot) else list(expected)
    if not plots or not all(isinstance(plot, Plot) for plot in plots):
        raise TypeError(f"a plot question must return a Plot or a list of them, not {expected!r}")
    max_extra_count = _MAX_EXTRA_AXES if len(plots) == 1 else len(figure_axes)
    matches = [_find_best_match(plot, figure_axes, max_extra_count) for plot in plots]
    comparisons = [match.comparison for match in matches]
    messages = dict.fromkeys(comparison.message for comparison in comparisons if comparison.message)
    comparison = Comparison(
        is_correct=all(comparison.is_correct for comparison in comparisons),
        credit=sum(comparison.credit for comparison in comparisons) / len(comparisons),
        message=_MESSAGE_SEPARATOR.join(messages),
        mistake=min(comparisons, key=lambda comparison: comparison.credit).mistake,
    )
    defect = find_naming_defect([(axes, match.layers) for match in matches for axes in match.panels])
    for plot, match in zip(plots, matches, strict=True):
        if defect is None and plot.variables is not None:
            defect = find_variable_label_defect([(axes, match.layers) for axes in match.panels], plot.variables)
    if defect is None:
        return comparison
    return replace(
        comparison,
        credit=comparison.credit * (1 - defect.penalty),
        message=_MESSAGE_SEPARATOR.join([*messages, defect.message]),
        mistake=comparison.mistake or defect.mistake,
    )


def _find_best_match(plot: Plot, figure_axes: list[AxesData], max_extra_count: int) -> _Match:
    matches = []
    for match in _iterate_matches(plot, figure_axes, max_extra_count):
        if match.comparison.credit == 1:
            return match
        matches.append(match)
    if len(figure_axes) > 1 + max_extra_count and not any(match.comparison.credit for match in matches):
        message = f"contains {len(figure_axes)} plots. Keep only the axes with the one that is asked for"
        return _Match(Comparison(False, 0, message), [], [])
    # On a tie, cluttered axes that contain the expected data give more useful feedback than axes that lack them.
    return max(matches, key=lambda match: (*match.comparison.rank, match.comparison.is_ambiguous))


def _iterate_matches(plot: Plot, figure_axes: list[AxesData], max_extra_count: int) -> Iterator[_Match]:
    """Yield a match for each way to read the figure that leaves at most `max_extra_count` axes unused."""
    for unit_view, is_transposed in product(list_unit_views(figure_axes, plot.units), (False, True)):
        oriented_axes = [axes.transposed for axes in unit_view] if is_transposed else unit_view
        for view in iterate_category_views(oriented_axes, plot):
            for panels, selections in _iterate_selections(plot, view, len(view) - max_extra_count):
                match = _build_match(plot, panels, selections, is_transposed)
                credit = match.comparison.credit
                if is_transposed and not plot.either_way and panels[0].dimension_count == 2 and credit > 0:
                    # Courses' copies of wrong.toml match "wrong way round".
                    message = "has its axes the wrong way round. The first argument of `scatter` or `plot` is x"
                    match = _Match(Comparison(False, _SWAPPED_AXES_CREDIT * credit, message, "axes_swapped"), [], [])
                yield match


def _iterate_selections(
    plot: Plot, figure_axes: list[AxesData], min_panel_count: int
) -> Iterator[tuple[list[AxesData], Iterable[tuple[Layer, Defect | None]]]]:
    """Yield each set of panels that could show `plot`, with the best option for each layer and its defect."""
    for axes in figure_axes if min_panel_count <= 1 else ():
        yield [axes], (select_layer(options, methodcaller("find_defect", axes)) for options in plot.layers)
    facets = find_facets(plot, figure_axes)
    if len(facets) >= max(2, min_panel_count):
        yield facets, select_facet_layers(plot, facets)


def _build_match(
    plot: Plot, panels: list[AxesData], selections: Iterable[tuple[Layer, Defect | None]], is_transposed: bool
) -> _Match:
    layers, defects = [], []
    missing_point_count = 0
    for layer, defect in selections:
        if defect is not None and defect.penalty >= 1:
            return _build_failure(defect)
        layers.append(layer)
        missing_point_count += layer.expected_point_count if defect and not defect.has_correct_data else 0
        defects += [defect] if defect and defect not in defects else []
    if sum(not defect.has_correct_data for defect in defects) == len(layers):
        return _build_failure(defects[0])
    if _has_clutter(layers, panels, _EXTRA_POINT_RATIO + plot.overlay, missing_point_count):
        return _build_failure(layers[0].build_clutter_defect())
    label_defects = _find_missing_label_defect(panels, layers, is_transposed), find_tick_order_defect(panels, layers)
    defects += filter(None, label_defects)
    comparison = Comparison(
        is_correct=all(defect.has_correct_data for defect in defects),
        credit=max(0, 1 - sum(defect.penalty for defect in defects)),
        message=_MESSAGE_SEPARATOR.join(defect.message for defect in defects),
        mistake=max(defects, key=lambda defect: defect.penalty).mistake if defects else None,
    )
    return _Match(comparison, panels, layers)


def _find_missing_label_defect(panels: list[AxesData], layers: list[Layer], is_transposed: bool) -> Defect | None:
    can_title_label_x = len(panels) > 1 and any(layer.has_categorical_x for layer in layers)
    axis_names = {
        ("yxz" if is_transposed else "xyz")[index]
        for axes in panels
        for index, text in enumerate(axes.axis_texts)
        if not text.label and not (index == 0 and can_title_label_x and axes.title)
    }
    message = f"has no label on its {' or '.join(sorted(axis_names))} axis. Say what each axis shows"
    return Defect(message, _MISSING_LABEL_PENALTY, "no_labels", has_correct_data=True) if axis_names else None


def _build_failure(defect: Defect) -> _Match:
    return _Match(Comparison(False, 0, defect.message, is_ambiguous=defect.is_ambiguous), [], [])


def _has_clutter(
    layers: list[Layer], panels: list[AxesData], extra_point_ratio: float, missing_point_count: int
) -> bool:
    # Matching against a set of points is the slowest test, so it gets only the vertices that the others leave.
    fastest_first = sorted(layers, key=lambda layer: layer.expected_point_count > 0)

    def remove_matched_vertices(vertices: np.ndarray) -> np.ndarray:
        for layer in fastest_first:
            vertices = vertices[~layer.match_vertices(vertices)] if len(vertices) else vertices
        return vertices

    first_in_each_group = {layer.clutter_group: layer for layer in reversed(layers)}
    return any(
        layer.has_clutter(ClutterContext(axes, layers, remove_matched_vertices, extra_point_ratio, missing_point_count))
        for layer in first_in_each_group.values()
        for axes in ([merge_axes(panels)] if layer.is_divisible else panels)
    )
