"""Wrong points cost their own layer. Only points in addition to those make a plot ambiguous."""

import numpy as np

from autograder.checks import Curve, Plot, Points
from tests.checks.plots.drawing import compare_drawing

X, NOISE = np.random.RandomState(0).normal(size=(2, 50))
Y = X + NOISE
EXPECTED = Plot(Points("the data", X, Y, costs=0.25), Curve("the line", lambda x: x, over=X))


def test_wrong_points_are_reported_as_the_missing_layer():
    comparison = compare_drawing("ax.scatter(sorted(x), sorted(y)); ax.plot(x, x)", EXPECTED, x=X, y=Y)
    assert (comparison.credit, comparison.message) == (0.75, "does not show the data")


def test_wrong_points_beside_the_correct_ones_are_ambiguous():
    code = "ax.scatter(x, y); ax.scatter(sorted(x), sorted(y)); ax.plot(x, x)"
    assert "unclear which is your answer" in compare_drawing(code, EXPECTED, x=X, y=Y).message
