"""Converts an axis from the unit that its label states to the unit of the data."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from autograder.checks.plots.axes_data import AxesData

_BASE_UNITS = {"g": ("gram", "gramme"), "m": ("meter", "metre"), "s": ("second",), "l": ("liter", "litre")}
_PREFIXES = (("k", "kilo", 3), ("", "", 0), ("d", "deci", -1), ("c", "centi", -2), ("m", "milli", -3))
# The base unit and the power of ten for each spelling of each unit.
UNITS = {
    spelling: (symbol, exponent)
    for symbol, names in _BASE_UNITS.items()
    for prefix_symbol, prefix, exponent in _PREFIXES
    for spelling in (prefix_symbol + symbol, *(prefix + name + suffix for name in names for suffix in ("", "s")))
} | dict.fromkeys(("kgs", "kilo", "kilos"), ("g", 3))


def list_unit_views(figure_axes: list[AxesData], data_units: Sequence[str]) -> list[list[AxesData]]:
    """Return `figure_axes` and, if a label states another unit, a copy that is converted to `data_units`."""
    exponents = dict(UNITS[unit] for unit in data_units)
    converted = [_convert_axes(axes, exponents) for axes in figure_axes] if exponents else figure_axes
    return [figure_axes] if converted == figure_axes else [figure_axes, converted]


def _convert_axes(axes: AxesData, exponents: dict[str, int]) -> AxesData:
    factors = np.array([_find_conversion_factor(text.label, exponents) for text in axes.axis_texts])
    if (factors == 1).all():
        return axes
    axis_texts = tuple(
        replace(text, ticks=[(position * factor, name) for position, name in text.ticks])
        for text, factor in zip(axes.axis_texts, factors, strict=True)
    )
    return replace(axes.map_vertices(lambda vertices: vertices * factors), axis_texts=axis_texts)


def _find_conversion_factor(label: str, exponents: dict[str, int]) -> float:
    """Return the factor for the last unit in `label` whose base unit is in `exponents`, or 1 if there is none."""
    units = [UNITS[word] for word in re.findall(r"[^\W\d_]+", label.casefold()) if word in UNITS]
    return next((10.0 ** (exponent - exponents[base]) for base, exponent in reversed(units) if base in exponents), 1.0)
