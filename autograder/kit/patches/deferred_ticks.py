"""Creates the ticks of new axes on first use, exactly as their constructor would have.

Ticks are two thirds of the cost of new axes, and most code never reads them.
"""

import functools
import pkgutil
from collections.abc import Callable
from contextvars import ContextVar
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.axis import Axis

_TICK_LIST_NAMES = ("majorTicks", "minorTicks")
# The attribute of an Axis that has the rcParams from which its deferred ticks take their style.
_DEFERRED_RC_PARAMS = "_goodfit_deferred_rc_params"
_axes_under_construction: ContextVar[object] = ContextVar("axes_under_construction", default=None)


def wrap_axes_constructor(construct: Any) -> Any:
    """Patch `Axis`, and return the replacement for `Axes.__init__`. If a name has moved, raise and patch nothing."""
    lazy_list_class = pkgutil.resolve_name("matplotlib.axis:_LazyTickList")
    tick_lists = {name: vars(Axis).get(name) for name in _TICK_LIST_NAMES}
    if not isinstance(matplotlib.rcParams, dict) or any(
        type(item) is not lazy_list_class for item in tick_lists.values()
    ):
        raise AttributeError("matplotlib has changed how it stores ticks or rcParams")
    replacements = {name: _DeferredTickList(name, tick_list) for name, tick_list in tick_lists.items()} | {
        "set_tick_params": _wrap_tick_styler(Axis.set_tick_params),
        "set_clip_path": _wrap_tick_styler(Axis.set_clip_path),
        "reset_ticks": _wrap_tick_reset(Axis.reset_ticks),
    }
    for name, replacement in replacements.items():
        setattr(Axis, name, replacement)

    @functools.wraps(construct)
    def construct_without_ticks(axes: Any, *args: Any, **kwargs: Any) -> None:
        if type(axes) is not Axes:  # Other projections treat their ticks differently.
            construct(axes, *args, **kwargs)
            return
        token = _axes_under_construction.set(axes)
        try:
            construct(axes, *args, **kwargs)
            for spine in axes.spines.values():
                spine.get_position()  # The first call resets the ticks.
        finally:
            _axes_under_construction.reset(token)
        rc_params = _copy_rc_params()
        for axis in (axes.xaxis, axes.yaxis):
            setattr(axis, _DEFERRED_RC_PARAMS, rc_params)

    return construct_without_ticks


class _DeferredTickList:
    """Replaces a descriptor that creates an axis's first tick, and stores the list as an instance attribute."""

    def __init__(self, name: str, tick_list: Any) -> None:
        self._name, self._tick_list = name, tick_list

    def __get__(self, axis: Any, owner: type | None = None) -> Any:
        if axis is None or _DEFERRED_RC_PARAMS not in vars(axis):
            return self._tick_list.__get__(axis, owner)
        _create_deferred_ticks(axis)
        return getattr(axis, self._name)


def _create_deferred_ticks(axis: Any) -> None:
    rc_params = vars(axis).pop(_DEFERRED_RC_PARAMS, None)
    if rc_params is not None:
        current_params = _copy_rc_params()
        dict.update(matplotlib.rcParams, rc_params)
        try:
            axis.set_clip_path(axis.axes.patch)  # This creates both tick lists.
        finally:
            dict.update(matplotlib.rcParams, current_params)


def _copy_rc_params() -> dict[Any, Any]:
    """Copy rcParams as a plain dict, which avoids validating each of its 300 values."""
    return dict(dict.items(matplotlib.rcParams))


def _wrap_tick_styler(apply_style: Callable[..., Any]) -> Any:
    """Stop an `Axis` method from creating ticks in the constructor of its axes."""

    @functools.wraps(apply_style)
    def style_ticks(axis: Any, *args: Any, **kwargs: Any) -> Any:
        if axis.axes is not _axes_under_construction.get():
            _create_deferred_ticks(axis)
            return apply_style(axis, *args, **kwargs)
        absent_names = [name for name in _TICK_LIST_NAMES if name not in vars(axis)]
        vars(axis).update({name: [] for name in absent_names})
        try:
            return apply_style(axis, *args, **kwargs)
        finally:
            for name in absent_names:
                vars(axis).pop(name, None)

    return style_ticks


def _wrap_tick_reset(reset: Callable[[Any], None]) -> Any:
    @functools.wraps(reset)
    def reset_deferred_ticks(axis: Any) -> None:
        vars(axis).pop(_DEFERRED_RC_PARAMS, None)
        reset(axis)

    return reset_deferred_ticks
