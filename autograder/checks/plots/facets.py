"""Reads several axes as one plot that has a panel for each group of the data."""

from collections.abc import Iterator
from operator import methodcaller

from autograder.checks.comparison import get_primary_option
from autograder.checks.plots.axes_data import AxesData, merge_axes
from autograder.checks.plots.base import Defect, Layer
from autograder.checks.plots.spec import Plot, select_layer


def find_facets(plot: Plot, figure_axes: list[AxesData]) -> list[AxesData]:
    """Return the axes that each show a part of a divisible layer of `plot`, which they all show together."""
    candidates = [axes for axes in figure_axes if axes.dimension_count == figure_axes[0].dimension_count]
    divisible_options = [options for options in plot.layers if get_primary_option(options).is_divisible]
    if len(candidates) < 2 or not divisible_options:
        return []
    find_defect = methodcaller("find_defect", merge_axes(candidates))
    layers = [
        layer for layer, defect in (select_layer(options, find_defect) for options in divisible_options) if not defect
    ]
    return [axes for axes in candidates if any(layer.is_partly_shown_by(axes, layers) for layer in layers)]


def select_facet_layers(plot: Plot, facets: list[AxesData]) -> Iterator[tuple[Layer, Defect | None]]:
    """Yield the best option for each layer of `plot`, and its defect.

    A divisible layer is compared with all the panels together. A layer that is drawn for each group must be on some
    panel, and each panel must have one of its class. Any other layer must be on every panel.
    """
    merged = merge_axes(facets)

    def find_defect(layer: Layer) -> Defect | None:
        if layer.is_divisible:
            return layer.find_defect(merged)
        defects = [layer.restrict_to(axes).find_defect(axes) for axes in facets]
        if layer.is_drawn_per_group:
            siblings = [other for other in map(get_primary_option, plot.layers) if type(other) is type(layer)]
            defects = [
                defect
                for axes, defect in zip(facets, defects, strict=True)
                if defect is None
                or defect.has_correct_data
                or not any(other.restrict_to(axes).is_shown_by(axes) for other in siblings)
            ] or defects
        return max(filter(None, defects), key=lambda defect: defect.penalty, default=None)

    return (select_layer(options, find_defect) for options in plot.layers)
