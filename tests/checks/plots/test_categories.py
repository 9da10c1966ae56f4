"""The coordinates under named ticks are arbitrary, and so is the grid of a curve."""

import calendar

import numpy as np
import pandas as pd
import pytest

from autograder.checks import Curve, Plot, Points
from tests.checks.plots.drawing import compare_drawing

MONTHS = list(calendar.month_abbr[1:])
SALES = np.array([3.0, 5, 9, 14, 22, 31, 35, 33, 25, 16, 8, 4.5])
VARIABLES = {"months": MONTHS, "sales": SALES, "by_name": pd.Series(SALES, MONTHS)}


@pytest.mark.parametrize("first_month", [0, 1])
@pytest.mark.parametrize(
    ("code", "credit"),
    [
        ("ax.scatter(range(1, 13), sales); ax.set_xticks(range(1, 13), months); ax.set_xlabel('')", 1),
        ("ax.plot(range(1, 13), sales, 'o-'); ax.set_xticks(range(1, 13, 3), months[::3])", 1),
        ("ax.bar(months, sales)", 1),
        ("ax.bar(range(1, 13), sales); ax.set_xticks(range(1, 13), list('JFMAMJJASOND'))", 1),
        ("by_name.sort_index().plot.bar(ax=ax)", 1),
        ("sns.stripplot(x=months, y=sales, ax=ax)", 1),
        ("ax.bar(sorted(months), sales)", 0.75),
        ("ax.bar(months, sales[::-1])", 0),
        ("ax.bar(months, np.roll(sales, 1))", 0),
    ],
)
def test_months_are_identified_by_their_names(code, credit, first_month):
    expected = Plot(Points("the sales", np.arange(12) + first_month, SALES))
    actual_credit = compare_drawing(code, expected, **VARIABLES).credit
    # Under scrambled names, the positions agree with the expected x only if those start at 0.
    assert actual_credit == (0 if credit == 0.75 and first_month else credit)


def test_curve_is_read_on_named_months():
    expected = Plot(Curve("the trend", lambda x: 3 + 2 * x, over=np.arange(1, 13)))
    assert compare_drawing("ax.plot(months, 3 + 2 * np.arange(1, 13))", expected, months=MONTHS).credit == 1


def test_numbers_as_categories_are_read_as_numbers():
    expected = Plot(Points("the sales", np.arange(2001, 2013), SALES))
    assert compare_drawing("pd.Series(sales, range(2001, 2013)).plot.bar(ax=ax)", expected, sales=SALES).credit == 1


def test_measurements_plotted_as_text_are_wrong():
    x, y = np.sort(np.random.RandomState(0).uniform(size=(2, 30)))
    assert compare_drawing("ax.scatter(x.astype(str), y)", Plot(Points("the data", x, y)), x=x, y=y).credit == 0


@pytest.mark.parametrize(("grid_size", "credit"), [(50, 1), (10, 0)])
def test_default_linspace_grid_is_fine_enough_for_a_steep_curve(grid_size, credit):
    chebyshev = np.polynomial.Chebyshev.basis(15)
    expected = Plot(Curve("the curve", chebyshev, over=np.linspace(-1, 1, 300)))
    code = f"grid = np.linspace(-1, 1, {grid_size}); ax.plot(grid, f(grid))"
    assert compare_drawing(code, expected, f=chebyshev).credit == credit
