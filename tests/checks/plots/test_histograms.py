"""A histogram may be split into groups."""

import numpy as np
import pytest

from autograder.checks import Histogram, Plot
from tests.checks.plots.drawing import compare_drawing

VALUES = np.random.RandomState(0).normal(size=80)
GROUPS = np.arange(80) % 3
EXPECTED = Plot(Histogram("a histogram of the residuals", VALUES), either_way=True)


@pytest.mark.parametrize(
    "code",
    [
        "sns.histplot(x=e, hue=g, ax=ax)",
        "sns.histplot(y=e, hue=g, multiple='stack', stat='density', ax=ax)",
        "sns.histplot(x=e, hue=g, multiple='dodge', ax=ax)",
        "sns.histplot(x=e, hue=g, element='step', ax=ax)",
        "ax.hist([e[g == 0], e[g > 0]], stacked=True)",
        "ax.hist([e[g == 0], e[g > 0]])",
    ],
)
@pytest.mark.parametrize(("values", "credit"), [(VALUES, 1), (-VALUES, 0)], ids=["correct", "negated"])
def test_groups_of_a_histogram_count_together(code, values, credit):
    assert compare_drawing(code, EXPECTED, e=values, g=GROUPS).credit == credit


def test_histogram_without_one_group_is_wrong():
    assert compare_drawing("ax.hist([e[g == 0], e[g == 1]], stacked=True)", EXPECTED, e=VALUES, g=GROUPS).credit == 0
