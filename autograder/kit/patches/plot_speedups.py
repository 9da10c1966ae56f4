"""Removes redundant work from the plotting libraries, without changing any result.

Student code and otter tests can read every property of a figure, so no patch may skip layout, styling or resampling.
These patches exist only for speed, so a patch whose target has moved is skipped.
"""

import pkgutil
from collections.abc import Callable
from typing import Any

from .batched_bootstrap import wrap_statsmodels_fit
from .deferred_ticks import wrap_axes_constructor


def apply_plot_speedups() -> list[str]:
    """Apply each patch whose target exists, and return the qualified names of the targets that do not."""
    skipped_targets = []
    for owner_name, attribute_name, build_replacement in _PATCHES:
        try:
            owner = pkgutil.resolve_name(owner_name)
            setattr(owner, attribute_name, build_replacement(getattr(owner, attribute_name)))
        except (ImportError, AttributeError):
            skipped_targets.append(f"{owner_name}.{attribute_name}")
    return skipped_targets


# Each row is a module or class, its attribute, and a function from the attribute's value to its replacement.
_PATCHES: tuple[tuple[str, str, Callable[[Any], Any]], ...] = (
    ("matplotlib.axes:Axes", "__init__", wrap_axes_constructor),
    ("seaborn.regression:_RegressionPlotter", "fit_statsmodels", wrap_statsmodels_fit),
)
