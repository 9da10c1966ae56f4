"""An axis may be in another metric unit if its label states that unit."""

import numpy as np
import pytest

from autograder.checks import Plot, Points
from tests.checks.plots.drawing import compare_drawing

LENGTH, MASS = np.random.RandomState(0).normal([40, 4000], [5, 500], size=(30, 2)).T
POINTS = Points("mass against length", LENGTH, MASS)


@pytest.mark.parametrize(
    ("x_divisor", "x_label", "y_divisor", "y_label", "credit"),
    [
        (1, "Length", 1000, "Mass (kg)", 1),
        (10, "length_cm", 1000, "Mass in kilograms", 1),
        (1, "Length (mm)", 1, "Mass (g)", 1),
        (1, "Length", 1000, "Mass", 0),
        (1, "Length", 1000, "Mass (g)", 0),
        (1, "Length", 100, "Mass (kg)", 0),
        (1, "Length (kg)", 1000, "Mass", 0),
    ],
)
def test_rescaled_axis_must_state_its_unit(x_divisor, x_label, y_divisor, y_label, credit):
    code = f"ax.scatter(x / {x_divisor}, y / {y_divisor}); ax.set(xlabel={x_label!r}, ylabel={y_label!r})"
    assert compare_drawing(code, Plot(POINTS, units=["mm", "g"]), x=LENGTH, y=MASS).credit == credit


@pytest.mark.parametrize("units", [["stone"], ["g", "kg"], "g"])
def test_invalid_units_are_rejected(units):
    with pytest.raises(ValueError, match="one metric unit per quantity"):
        Plot(POINTS, units=units)
