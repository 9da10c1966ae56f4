"""The authoring API, which an assignment's `checks.py` imports."""

from autograder.checks.comparison import Either, either
from autograder.checks.decorators import choice, function, mistake, number, plot, requirement, step, vector, written
from autograder.checks.plots.curves import ZERO_LINE, Band, Curve
from autograder.checks.plots.distributions import Histogram, Quantiles
from autograder.checks.plots.intervals import Intervals
from autograder.checks.plots.points import ColoredPoints, Points
from autograder.checks.plots.spec import Plot
from autograder.checks.plots.surfaces import Plane

__all__ = [
    "ZERO_LINE",
    "Band",
    "ColoredPoints",
    "Curve",
    "Either",
    "Histogram",
    "Intervals",
    "Plane",
    "Plot",
    "Points",
    "Quantiles",
    "choice",
    "either",
    "function",
    "mistake",
    "number",
    "plot",
    "requirement",
    "step",
    "vector",
    "written",
]
