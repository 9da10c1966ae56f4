"""Reads an x axis whose ticks are names. The coordinates under such ticks are arbitrary: January can be at 0 or 1."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest

import numpy as np

from autograder.checks.comparison import get_primary_option
from autograder.checks.plots.axes_data import AxesData
from autograder.checks.plots.base import Defect, Layer
from autograder.checks.plots.naming import build_naming_defect
from autograder.checks.plots.spec import Plot

# `calendar` gives these in the grader's locale, which must not affect a score.
_CALENDARS = (
    [
        "january",
        "february",
        "march",
        "april",
        "may",
        "june",
        "july",
        "august",
        "september",
        "october",
        "november",
        "december",
    ],
    ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"],
)
_MAX_UNEVEN_CATEGORY_COUNT = 12
# Libraries dodge and jitter markers by up to this fraction of the distance between categories.
_MAX_MARKER_OFFSET = 0.41


def iterate_category_views(figure_axes: list[AxesData], plot: Plot) -> Iterator[list[AxesData]]:
    """Yield `figure_axes`, and then copies with their categories moved to each set of x values they could stand for."""
    yield figure_axes
    if any(len(axes.axis_texts[0].ticks) > 1 for axes in figure_axes):
        expected_x = _list_distinct_x([get_primary_option(options) for options in plot.layers])
        for views in zip_longest(*(_iterate_axes_views(axes, expected_x) for axes in figure_axes)):
            yield [view or axes for view, axes in zip(views, figure_axes, strict=True)]


def find_tick_order_defect(panels: Sequence[AxesData], layers: Sequence[Layer]) -> Defect | None:
    """Return a defect if the data are in calendar order, and their months or weekdays are named in another."""
    for axes in panels:
        names = [name for _, name in sorted(axes.axis_texts[0].ticks)]
        ranks = _find_calendar_ranks(names)
        if ranks is not None and not _is_cyclic_order(ranks) and len(names) == len(_list_distinct_x(layers)):
            return build_naming_defect(f"has its values under the wrong names: {', '.join(names[:3])}, and so on")
    return None


def _list_distinct_x(layers: Sequence[Layer]) -> np.ndarray:
    """Return the distinct x values of the expected points or, if there are none, of the other layers."""
    point_layers = [layer for layer in layers if layer.expected_point_count]
    return np.unique(np.concatenate([layer.expected_x for layer in point_layers or layers]))


def _iterate_axes_views(axes: AxesData, expected_x: np.ndarray) -> Iterator[AxesData]:
    ticks = sorted(dict(axes.axis_texts[0].ticks).items())
    if len(ticks) < 2 or not len(expected_x):
        return
    positions, names = np.array([position for position, _ in ticks]), [name for _, name in ticks]
    targets = dict.fromkeys(tuple(target) for target in _iterate_targets(names, expected_x))
    for target in targets:
        yield _move_categories(axes, positions, np.array(target, dtype=float))


def _iterate_targets(names: list[str], expected_x: np.ndarray) -> Iterator[np.ndarray]:
    """Yield the x values that ticks with these names, from left to right, could stand for."""
    has_tick_per_value = len(names) == len(expected_x)
    if (numbers := _parse_numbers(names)) is not None:
        # Many unevenly spaced numbers are a measurement that was plotted as text, which distorts the axis.
        steps = np.diff(numbers)
        if steps.min() > 0 and (len(numbers) <= _MAX_UNEVEN_CATEGORY_COUNT or np.allclose(steps, steps[0])):
            yield numbers
    elif (ranks := _find_calendar_ranks(names)) is not None:
        yield from (ranks + 1, ranks)
        if has_tick_per_value:
            yield expected_x[ranks.argsort().argsort()]
        if has_tick_per_value and _is_cyclic_order(ranks):  # The week or the year starts elsewhere.
            yield expected_x
    elif has_tick_per_value:
        yield expected_x


def _parse_numbers(names: list[str]) -> np.ndarray | None:
    try:
        numbers = np.array([float(name) for name in names])
    except ValueError:
        return None
    return numbers if (np.abs(numbers) < 1e100).all() else None


def _find_calendar_ranks(names: list[str]) -> np.ndarray | None:
    """Return each name's index in the year or the week, or None unless they are all months or all weekdays."""
    prefixes = [name.casefold().strip(". ") for name in names]
    for calendar in _CALENDARS:
        ranks = [[rank for rank, entry in enumerate(calendar) if entry.startswith(prefix)] for prefix in prefixes]
        if names and all(len(matches) == 1 for matches in ranks) and len(set(prefixes)) == len(names):
            return np.ravel(ranks)
    return None


def _is_cyclic_order(ranks: np.ndarray) -> bool:
    return bool(np.count_nonzero(np.diff(ranks, append=ranks[0]) < 0) <= 1)


def _move_categories(axes: AxesData, positions: np.ndarray, targets: np.ndarray) -> AxesData:
    """Return `axes` with each tick's vertices moved from its position to its target."""
    steps, target_steps = np.diff(positions), np.diff(targets)

    def move_vertices(vertices: np.ndarray) -> np.ndarray:
        # Each x is interpolated between its two ticks, or extrapolated from the nearest two.
        indices = np.clip(np.searchsorted(positions, vertices[:, 0]) - 1, 0, len(steps) - 1)
        x = targets[indices] + (vertices[:, 0] - positions[indices]) / steps[indices] * target_steps[indices]
        return np.column_stack([x, vertices[:, 1:]])

    moved = axes.map_vertices(move_vertices)
    nearest = np.searchsorted(positions[:-1] + steps / 2, axes.points[:, 0])
    if (np.abs(axes.points[:, 0] - positions[nearest]) <= _MAX_MARKER_OFFSET * steps.min()).all():
        moved = replace(moved, points=np.column_stack([targets[nearest], axes.points[:, 1:]]))
    # The names are accounted for, so they are not compared with the order of the data again.
    return replace(moved, axis_texts=(replace(axes.axis_texts[0], ticks=()), *axes.axis_texts[1:]))
