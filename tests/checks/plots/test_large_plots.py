"""A plot of many rows is scored like a small one, up to limits that its feedback names."""

import re
import sys

import numpy as np
import pytest

from autograder.checks import ZERO_LINE, ColoredPoints, Curve, Plot, Points
from autograder.checks.plots.neighbors import find_nearest_points, match_points
from autograder.checks.question_types.plot import PlotType
from autograder.reports.plot_svg import render_axes
from tests.checks.plots.drawing import capture_drawing, compare_drawing
from tests.helpers import run_process


def generate_rows(row_count):
    random = np.random.RandomState(0)
    return random.lognormal(size=row_count), random.normal(size=row_count)


@pytest.mark.parametrize(
    ("code", "row_count", "credit"),
    [
        ("ax.scatter(x, y)", 4_100, 1),
        ("ax.scatter(x, y)", 200_000, 1),
        ("ax.vlines(x, 0, y)", 4_100, 1),
        ("for point in zip(x, y): ax.plot(*point, 'o')", 2_100, 1),
        ("ax.scatter(x, -y)", 20_000, 0),
        ("ax.scatter(x[::2], y[::2])", 20_000, 0),
    ],
)
def test_large_residual_plot(code, row_count, credit):
    x, y = generate_rows(row_count)
    expected = Plot(Points("the residuals", x, y), ZERO_LINE)
    assert compare_drawing(f"{code}\nax.axhline(0)", expected, x=x, y=y).credit == credit


@pytest.mark.parametrize(
    ("code", "f"), [("ax.plot(x, 2 * x)", lambda x: 2 * x), ("x.sort(); ax.plot(x, x**2)", np.square)]
)
def test_curve_through_many_skewed_rows(code, f):
    x, _ = generate_rows(200_000)
    assert compare_drawing(code, Plot(Curve("the curve", f, over=x)), x=x.copy()).credit == 1


@pytest.mark.parametrize(("colors", "credit"), [("x + y", 1), ("y", 0)])
def test_large_colored_plot(colors, credit):
    x, y = np.random.RandomState(0).uniform(size=(2, 30_000))
    expected = Plot(ColoredPoints("the map", x, y, values=x + y))
    assert compare_drawing(f"ax.scatter(x, y, c={colors})", expected, x=x, y=y).credit == credit


@pytest.mark.parametrize(
    ("code", "limit"),
    [("ax.plot(np.zeros(1_000_001), '.')", "1,000,000"), ("answer, _ = plt.subplots(5, 13)", "64")],
)
def test_exceeded_limit_is_named(code, limit):
    assert f"the limit for one figure is {limit}." in capture_drawing(code).reason


@pytest.mark.parametrize(("plot_count", "is_exceeded"), [(5, False), (6, True)])
def test_expected_plots_over_the_vertex_limit_are_reported(plot_count, is_exceeded):
    plots = [Plot(Points("the data", *generate_rows(200_000)))] * plot_count
    assert ("1,000,000" in (PlotType().find_exceeded_limit(plots) or "")) == is_exceeded


def test_redrawn_large_plot_keeps_its_line():
    x, y = generate_rows(30_000)
    figure = capture_drawing("ax.scatter(x, y); ax.axhline(0, color='#ff0000')", x=x, y=y)
    assert re.search(r'<path d="M[^"]+" stroke="#ff0000"', render_axes(figure.panels[0]))


@pytest.mark.parametrize("decimals", [1, 6])
def test_search_of_many_points_agrees_with_the_definition(decimals):
    points, candidates = np.random.RandomState(decimals).normal(size=(2, 2_500, 2)).round(decimals)
    max_distances = np.array([0.03, 0.05])
    distances = (np.abs(points[:, None] - candidates) / max_distances).max(axis=2)
    is_near, indices = find_nearest_points(points, candidates, max_distances)
    assert (is_near == (distances.min(axis=1) <= 1)).all()
    assert (match_points(points, candidates, max_distances) == is_near).all()
    assert distances[is_near, indices[is_near]] == pytest.approx(distances.min(axis=1)[is_near])


def test_search_of_few_points_does_not_import_scipy_spatial():
    code = (
        "import sys, numpy as np; from autograder.checks.plots.neighbors import find_nearest_points\n"
        "find_nearest_points(np.ones((1000, 2)), np.ones((1000, 2)), np.ones(2)); print('scipy.spatial' in sys.modules)"
    )
    assert run_process(sys.executable, "-c", code).stdout.strip() == "False"
