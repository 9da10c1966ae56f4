"""The expected value of a plot question."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from pandas import DataFrame

from autograder.checks.comparison import Either, get_options
from autograder.checks.plots.base import Defect, Layer
from autograder.checks.plots.units import UNITS


@dataclass(frozen=True, init=False)
class Plot:
    """One set of axes that must show all the given layers.

    Args:
        *layers: Layers such as `Points` and `Curve`, or `either(...)` of layers.
        either_way: Accept the plot with x and y exchanged.
        overlay: Accept a second set of points, such as fitted values. Use it only where those points could not be
            a competing answer.
        units: The metric units of the data, such as `["g", "mm"]`, with at most one each for mass, length, time and
            volume. An axis may then be in another metric unit that its label states, as in "Mass (kg)".
        variables: The table of data. An axis of points that is labeled as one of its numeric columns, and does not
            show that column, costs 25%. Omit a column whose name is a fair label for derived values, such as the
            response in a plot of fitted values.

    Example:
        >>> from autograder.checks import ZERO_LINE, Points
        >>> expected = Plot(Points("the residuals", [1, 2, 3], [0.1, -0.2, 0.1]), ZERO_LINE)
    """

    layers: tuple[Layer | Either, ...]
    either_way: bool
    overlay: bool
    units: tuple[str, ...]
    variables: DataFrame | None = field(compare=False, repr=False)

    def __init__(
        self,
        *layers: Layer | Either,
        either_way: bool = False,
        overlay: bool = False,
        units: Sequence[str] = (),
        variables: DataFrame | None = None,
    ) -> None:
        if not layers or not all(isinstance(option, Layer) for layer in layers for option in get_options(layer)):
            raise TypeError(f"Plot takes layers such as Points and Curve, not {layers!r}.")
        if isinstance(units, str) or len({UNITS[unit][0] for unit in units if unit in UNITS}) != len(units):
            raise ValueError(
                f"Plot takes a list with one metric unit per quantity, such as ['g', 'mm'], not {units!r}."
            )
        if not isinstance(variables, DataFrame | None):
            raise TypeError(f"Plot takes a DataFrame as `variables`, not {type(variables).__name__}.")
        object.__setattr__(self, "layers", layers)
        object.__setattr__(self, "variables", variables)
        object.__setattr__(self, "units", tuple(units))
        object.__setattr__(self, "either_way", either_way)
        object.__setattr__(self, "overlay", overlay)

    @property
    def min_point_count(self) -> int:
        """The fewest points that a correct plot has."""
        return sum(min(layer.expected_point_count for layer in get_options(options)) for options in self.layers)


def select_layer(
    layer_options: Layer | Either, find_defect: Callable[[Layer], Defect | None]
) -> tuple[Layer, Defect | None]:
    """Return the option that has no defect or the least costly one, and that defect."""
    failures = []
    for layer in get_options(layer_options):
        defect = find_defect(layer)
        if defect is None:
            return layer, None
        failures.append((layer, defect))
    return min(failures, key=lambda failure: failure[1].penalty)
