"""Layers that are drawn as 3-D surfaces."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from autograder.checks.plots.axes_data import AxesData
from autograder.checks.plots.base import (
    CURVE_TOLERANCE,
    MAX_EXTRA_CURVES,
    ClutterContext,
    Defect,
    Layer,
    compute_range,
    is_range_covered,
)


@dataclass(frozen=True, eq=False)
class Plane(Layer):
    """The surface z = f(x, y), drawn as a surface, a wireframe or a grid of markers.

    Args:
        what: The layer's description in feedback, as in "does not show {what}".
        f: Takes rows of (x, y), and returns their z values.
        over: The rows of (x, y) whose range the surface must span.
        costs: The fraction of the question's points that is lost without this layer.

    Example:
        >>> layer = Plane("the fitted plane", lambda rows: 1 + rows @ [2, 3], over=[[0, 0], [1, 0], [0, 1]])
    """

    what: str
    f: Callable[[np.ndarray], ArrayLike]
    _: KW_ONLY
    over: ArrayLike
    costs: float = 0.75
    clutter_group = "surfaces"

    @cached_property
    def xy_values(self) -> np.ndarray:
        return np.asarray(self.over, dtype=float)

    @cached_property
    def z_range(self) -> float:
        return compute_range(self.f(self.xy_values))

    def match_vertices(self, vertices: np.ndarray) -> np.ndarray:
        return np.abs(vertices[:, 2] - np.asarray(self.f(vertices[:, :2]))) <= CURVE_TOLERANCE * self.z_range

    def find_defect(self, axes: AxesData) -> Defect | None:
        if axes.dimension_count != 3:
            return self.build_missing_defect()
        if any(map(self._is_shown_by, (*axes.surfaces, *axes.point_groups))):
            return None
        wireframe = [line for line in axes.lines if self.match_vertices(line).all()]
        return None if wireframe and self._is_shown_by(np.concatenate(wireframe)) else self.build_missing_defect()

    def has_clutter(self, context: ClutterContext) -> bool:
        extra_count = sum(len(context.remove_matched_vertices(surface)) > 0 for surface in context.axes.surfaces)
        return extra_count >= MAX_EXTRA_CURVES

    def _is_shown_by(self, vertices: np.ndarray) -> bool:
        return (
            len(vertices) > 2 and bool(self.match_vertices(vertices).all()) and self._is_area_covered(vertices[:, :2])
        )

    def _is_area_covered(self, xy_values: np.ndarray) -> bool:
        columns = zip(xy_values.T, self.xy_values.T, strict=True)
        if not all(is_range_covered(actual, expected, 0.5) for actual, expected in columns):
            return False
        # A diagonal line in the plane covers both ranges too, but does not show the plane.
        return bool(abs(np.corrcoef(xy_values.T)[0, 1]) < 0.99)
