"""A curve or a band may be drawn in several pieces."""

import numpy as np
import pytest
from scipy.special import expit

from autograder.checks import Band, Curve, Plot
from tests.checks.plots.drawing import compare_drawing

GRID = np.linspace(-5, 5, 60)
SIGMOID = Plot(Curve("the curve", expit, over=GRID))


@pytest.mark.parametrize(
    ("code", "credit"),
    [
        ("ax.plot(x[x < 0], y[x < 0]); ax.plot(x[x > 0], y[x > 0])", 1),
        ("sns.lineplot(x=x, y=y, hue=y > 0.5, ax=ax); ax.axhline(0.5); ax.axvline(0)", 1),
        ("for i in range(59): ax.plot(x[i : i + 2], y[i : i + 2])", 1),
        ("ax.scatter(x[x < 0], y[x < 0]); ax.scatter(x[x > 0], y[x > 0])", 1),
        ("for i in np.r_[0:30:2, 1:30:2], np.r_[30:60]: ax.plot(x[i], y[i])", 0.75),
        ("ax.plot(x[x < 0], y[x < 0]); ax.plot(x[x > 0], 1 - y[x > 0])", 0),
        ("for _ in range(2): ax.plot(x[x < 0], y[x < 0])", 0),
    ],
)
def test_pieces_on_the_curve_count_together(code, credit):
    assert compare_drawing(code, SIGMOID, x=GRID, y=expit(GRID)).credit == credit


def test_gap_between_pieces_counts_as_not_drawn():
    expected = Plot(Curve("the line", lambda x: x, over=GRID))
    assert compare_drawing("ax.plot(x[:5], x[:5]); ax.plot(x[-5:], x[-5:])", expected, x=GRID).credit == 0


def test_band_may_be_filled_in_pieces():
    expected = Plot(Band("the band", lambda x: x[:, None] + [-1, 1], over=GRID))
    code = "for mask in (x < 0, x > 0): ax.fill_between(x, x - 1, x + 1, where=mask)"
    assert compare_drawing(code, expected, x=GRID).credit == 1
