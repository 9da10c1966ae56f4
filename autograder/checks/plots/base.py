"""The interface of a plot layer, and the geometry helpers that layers share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from numpy.typing import ArrayLike

from autograder.checks.plots.axes_data import AxesData

# Tolerances are fractions of an axis's range: about one pixel for points, and one line width for curves.
POINT_TOLERANCE = 0.005
CURVE_TOLERANCE = 0.01
MAX_EXTRA_CURVES = 2
MIN_COVERAGE = 0.75


@dataclass(frozen=True)
class Defect:
    """A difference between axes and a layer. If `has_correct_data`, only the presentation is wrong."""

    message: str
    penalty: float
    mistake: str | None = None
    has_correct_data: bool = False
    is_ambiguous: bool = False


@dataclass(frozen=True)
class ClutterContext:
    """What a layer needs to decide whether axes show competing answers.

    Attributes:
        axes: The student's axes.
        layers: All the layers that are expected on those axes.
        remove_matched_vertices: Returns those of the given vertices that belong to none of `layers`.
        extra_point_ratio: The number of extra points that is allowed for each expected point.
        missing_point_count: The number of points in the layers that `axes` does not show. That many unmatched points
            are the student's attempt at those layers, and are not extra.
    """

    axes: AxesData
    layers: list["Layer"]
    remove_matched_vertices: Callable[[np.ndarray], np.ndarray]
    extra_point_ratio: float
    missing_point_count: int = 0

    @property
    def expected_point_count(self) -> int:
        return sum(layer.expected_point_count for layer in self.layers)


class Layer:
    """One thing that a plot must show. It is identified by the data drawn, not by the call that drew them.

    Attributes:
        what: The layer's description in feedback, as in "does not show {what}".
        costs: The penalty if the layer is missing.
        clutter_group: Layers in one group share one clutter allowance, which the first of them checks.
        is_drawn_as_area: Whether filled areas are candidate answers for this layer.
        is_divisible: Whether each panel of a figure may show a part of the layer. See `is_partly_shown_by`.
        is_drawn_per_group: Whether each panel may show its own layer of this class, such as its group's curve.
        has_categorical_x: Whether x only tells items apart, so that a panel's title can label that axis.
    """

    what: str
    costs: float
    clutter_group: ClassVar[str | None] = None
    is_drawn_as_area: ClassVar[bool] = False
    is_divisible: ClassVar[bool] = False
    is_drawn_per_group: ClassVar[bool] = False
    has_categorical_x: ClassVar[bool] = False

    @property
    def expected_point_count(self) -> int:
        return 0

    @property
    def expected_x(self) -> np.ndarray:
        """The x values of the data, on which the categories of an axis with named ticks may be placed."""
        return np.empty(0)

    @property
    def axis_names(self) -> tuple[Sequence[str], Sequence[str]]:
        """The phrases that name the variables on the x and y axes. By default, `what` gives them as "y against x"."""
        y_name, separator, x_names = self.what.partition(" against ")
        return (x_names.split(" or "), [y_name]) if separator else ((), ())

    def list_named_parts(self) -> Sequence["Layer"]:
        """Return the layers that a legend entry, a tick or a title can name, each by words of its `what`."""
        return [self]

    def is_shown_by(self, axes: AxesData) -> bool:
        """Return True if `axes` has this layer's data, even if they are badly presented."""
        defect = self.find_defect(axes)
        return defect is None or defect.has_correct_data

    def is_partly_shown_by(self, axes: AxesData, layers: Sequence["Layer"]) -> bool:
        """Return True if `axes` is a panel for a part of this divisible layer, which is one of `layers`."""
        return False

    def restrict_to(self, axes: AxesData) -> "Layer":
        """Return what a panel with only the points of `axes` must show of this layer."""
        return self

    def find_defect(self, axes: AxesData) -> Defect | None:
        """Return None if `axes` shows this layer correctly."""
        raise NotImplementedError

    def match_vertices(self, vertices: np.ndarray) -> np.ndarray:
        """Return a mask of the vertices that belong to this layer."""
        return np.zeros(len(vertices), dtype=bool)

    def has_clutter(self, context: ClutterContext) -> bool:
        """Return True if the axes show more extra elements of this layer's kind than decoration explains."""
        return False

    def build_missing_defect(self) -> Defect:
        return Defect(f"does not show {self.what}", self.costs)

    def build_clutter_defect(self) -> Defect:
        return Defect(
            f"shows so much besides {self.what} that it is unclear which is your answer", 1, is_ambiguous=True
        )


def compute_range(values: ArrayLike) -> float:
    """Return the maximum minus the minimum, or 1 if they are equal."""
    array = np.asarray(values, dtype=float)
    return float(array.max() - array.min()) or 1.0


def is_range_covered(actual: np.ndarray, expected: np.ndarray, min_fraction: float = MIN_COVERAGE) -> bool:
    """Return True if the range of `actual` overlaps at least `min_fraction` of the range of `expected`."""
    low, high = expected.min(), expected.max()
    return bool(min(actual.max(), high) - max(actual.min(), low) >= min_fraction * (high - low))
