"""A plot may have a panel for each group or slope, and may omit the rows whose group is missing."""

import numpy as np
import pandas as pd
import pytest

from autograder.checks import ZERO_LINE, Curve, Intervals, Plot, Points
from tests.checks.plots.drawing import compare_drawing

RANDOM = np.random.RandomState(0)
ROWS = pd.DataFrame({"x": np.sort(RANDOM.uniform(0, 10, 96)), "e": RANDOM.normal(size=96), "g": np.arange(96) // 12})
ROWS["y"] = ROWS.x**2 + ROWS.e
RESIDUAL_PLOT = Plot(Points("the residuals", ROWS.x, ROWS.e), ZERO_LINE)
FIT_PLOT = Plot(Points("the data", ROWS.x, ROWS.y, costs=0.5), Curve("the parabola", np.square, over=ROWS.x))
SLOPES = np.array([2.0, -1.0, 40.0])
SLOPE_PLOT = Plot(
    Intervals("the slopes", SLOPES, SLOPES[:, None] + [-0.5, 0.5], labels=["age", "dose", "weight"]), either_way=True
)


def build_panel_code(statement, panel_count=8):
    """Return code that runs `statement` for the axes `a` and the `rows` of each of the first groups."""
    return (
        f"answer, axes = plt.subplots(1, {panel_count}); answer.supxlabel('a'); answer.supylabel('b')\n"
        f"for a, (g, rows) in zip(axes, table.groupby('g')): {statement}"
    )


@pytest.mark.parametrize(
    ("statement", "panel_count", "credit"),
    [
        ("a.scatter(rows.x, rows.e); a.axhline(0)", 8, 1),
        ("a.scatter(table.x, table.e, c='grey'); a.scatter(rows.x, rows.e); a.axhline(0)", 8, 1),
        ("a.scatter(rows.x, rows.e); g and a.axhline(0)", 8, 0.75),
        ("a.scatter(rows.e, rows.x); a.axvline(0)", 8, 0.5),
        ("a.scatter(rows.x, rows.e); a.axhline(0)", 7, 0),
        ("a.scatter(rows.x, rows.e - rows.e.mean()); a.axhline(0)", 8, 0),
        ("a.scatter(rows.x, rows.e); a.scatter(rows.x, -rows.e); a.axhline(0)", 8, 0),
        ("a.scatter(table.x, table.e * (g - 2)); a.axhline(0)", 8, 0),
    ],
)
def test_residuals_in_a_panel_for_each_group(statement, panel_count, credit):
    assert compare_drawing(build_panel_code(statement, panel_count), RESIDUAL_PLOT, table=ROWS).credit == credit


@pytest.mark.parametrize(
    ("curve", "is_correct"),
    [
        ("rows.x**2", True),
        ("np.polyval(np.polyfit(rows.x, rows.y, 1), rows.x)", False),
        ("rows.x**2 + (g == 3)", False),
    ],
)
def test_each_panel_needs_the_curve_across_its_own_points(curve, is_correct):
    code = build_panel_code(f"a.scatter(rows.x, rows.y); a.plot(rows.x, {curve})")
    assert (compare_drawing(code, FIT_PLOT, table=ROWS).credit == 1) == is_correct


def test_points_and_curve_on_separate_axes_are_not_one_plot():
    code = build_panel_code("a.plot(table.x, table.x**2) if g else a.scatter(table.x, table.y)", 2)
    assert compare_drawing(code, FIT_PLOT, table=ROWS).credit == 0.5


@pytest.mark.parametrize(("second_slope", "credit"), [(2, 1), (1, 0.25)])
def test_each_group_may_have_its_own_line(second_slope, credit):
    table = ROWS.assign(g=ROWS.g % 2, y=ROWS.x * (1 + ROWS.g % 2) + ROWS.e)
    lines = [Curve(f"line {slope}", lambda x, slope=slope: slope * x, over=table.x) for slope in (1, 2)]
    code = build_panel_code(f"a.scatter(rows.x, rows.y); a.plot(rows.x, rows.x * (1, {second_slope})[g])", 2)
    assert compare_drawing(code, Plot(Points("the data", table.x, table.y), *lines), table=table).credit == credit


@pytest.mark.parametrize(
    ("statement", "credit"),
    [
        ("a.errorbar([name], [slope], 0.5, fmt='o'); a.set_ylabel('b')", 1),
        ("a.errorbar([slope], [0], xerr=0.5, fmt='o'); a.axvline(0); a.set(title=name, yticks=[], xlabel='b')", 1),
        ("a.bar([0], [slope], yerr=0.5); a.set(title=name[::-1], ylabel='b')", 1),
        ("a.bar([0], [slope], yerr=0.5); a.set(title=names[names.index(name) - 1], ylabel='b')", 0.75),
        ("a.errorbar([name], [slope], 0.5 if slope > 0 else 0.25, fmt='o'); a.set_ylabel('b')", 0),
    ],
)
def test_intervals_in_a_panel_for_each_slope(statement, credit):
    code = f"answer, axes = plt.subplots(1, 3)\nfor a, name, slope in zip(axes, names, slopes): {statement}"
    assert compare_drawing(code, SLOPE_PLOT, names=["age", "dose", "weight"], slopes=SLOPES).credit == credit


@pytest.mark.parametrize(
    ("code", "missing_count", "credit"),
    [
        ("sns.scatterplot(table, x='x', y='e', hue='sex', ax=ax)", 5, 1),
        ("sns.scatterplot(table, x='x', y='e', style='sex', legend=False, ax=ax)", 5, 1),
        ("for _, rows in table.groupby('sex'): ax.plot(rows.x, rows.e, 'o')", 5, 1),
        ("sns.scatterplot(table, x='x', y='e', hue='sex', ax=ax)", 30, 0),
        ("sns.scatterplot(table.dropna(), x='x', y='e', ax=ax)", 5, 0),
        ("sns.scatterplot(table[:-2], x='x', y='e', hue='sex', ax=ax)", 5, 0),
        ("sns.scatterplot(table[table.e < table.e.max()], x='x', y='e', hue='sex', ax=ax)", 0, 0),
    ],
)
def test_only_rows_without_a_group_may_be_omitted(code, missing_count, credit):
    table = ROWS.assign(sex=[None] * missing_count + ["f", "m"] * 20 + ["f"] * (56 - missing_count))
    assert compare_drawing(f"{code}\nax.axhline(0)", RESIDUAL_PLOT, table=table).credit == credit
