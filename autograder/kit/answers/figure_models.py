"""A captured figure as serializable models. Every size is a hard limit, and field names are stored."""

from typing import Annotated, Literal, Self

from pydantic import Field, FiniteFloat, NonNegativeInt, model_validator

from ..base import MAX_TEXT_LENGTH, FrozenModel

MAX_AXES_COUNT = 64
MAX_ELEMENT_COUNT = 2_000
MAX_VERTEX_COUNT = 1_000_000
MAX_NAME_COUNT = 100

PlotLabel = Annotated[str, Field(max_length=MAX_TEXT_LENGTH)]
NamedTicks = Annotated[list[tuple[FiniteFloat, PlotLabel]], Field(max_length=MAX_NAME_COUNT)]
ColumnNames = Annotated[list[PlotLabel], Field(max_length=MAX_NAME_COUNT)]
Coordinates = Annotated[list[float], Field(max_length=MAX_VERTEX_COUNT)]
RgbColor = Annotated[int, Field(ge=0, le=0xFFFFFF)]
PlotElementKind = Literal["points", "line", "area", "bars", "surface"]


class PlotElement(FrozenModel):
    """One item drawn on axes, in data coordinates. A NaN vertex separates its segments.

    `color` is the color of the whole element. `colors` has one color per vertex, for a scatter plot that sets them.
    `legend_text` is the text of the legend entry that has the element's style.
    """

    kind: PlotElementKind
    x: Coordinates
    y: Coordinates
    z: Coordinates | None = None
    color: Annotated[str, Field(pattern="^#[0-9a-f]{6}$")] = "#1f77b4"
    colors: Annotated[list[RgbColor], Field(max_length=MAX_VERTEX_COUNT)] | None = None
    legend_text: PlotLabel = ""

    @model_validator(mode="after")
    def _validate_sizes(self) -> Self:
        if any(len(column) != len(self.x) for column in (self.y, self.z, self.colors) if column is not None):
            raise ValueError("x, y, z and colors must have the same length")
        return self


class CapturedAxes(FrozenModel):
    """One set of axes.

    Attributes:
        labels: The axis label, possibly empty, of each of the two or three dimensions.
        marks: The plot elements.
        by_yellowbrick: Whether a yellowbrick visualizer drew on these axes.
        inherited_labels: The dimensions whose label comes from other axes, the figure or the ticks.
        ticks: For x and y, the position and text of each tick that shows text in place of its coordinate.
        column_names: For each dimension, the names of the student's DataFrame columns that contain the points' values.
        has_grouped_points: Whether the points differ in color, marker or size, or come from several calls.
    """

    labels: Annotated[tuple[PlotLabel, ...], Field(min_length=2, max_length=3)]
    title: PlotLabel = ""
    marks: Annotated[list[PlotElement], Field(max_length=MAX_ELEMENT_COUNT)]
    by_yellowbrick: bool = False
    inherited_labels: Annotated[tuple[int, ...], Field(max_length=3)] = ()
    ticks: tuple[NamedTicks, NamedTicks] = ([], [])
    column_names: Annotated[tuple[ColumnNames, ...], Field(max_length=3)] = ()
    has_grouped_points: bool = False

    @model_validator(mode="after")
    def _validate_dimensions(self) -> Self:
        if any((element.z is None) != (len(self.labels) == 2) for element in self.marks):
            raise ValueError("plot elements must have the same number of dimensions as their axes")
        return self


class FigureAnswer(FrozenModel):
    """A plot.

    Attributes:
        panels: Its axes.
        missing_value_count: The most missing values in a column of the student's DataFrames. A plot that groups its
            points by such a column omits that many rows.
        capture_error: The exception that kept goodfit from reading the figure. The answer then cannot be scored.
    """

    type: Literal["figure"] = "figure"
    panels: Annotated[list[CapturedAxes], Field(max_length=MAX_AXES_COUNT)]
    missing_value_count: NonNegativeInt = 0
    capture_error: PlotLabel = ""

    @model_validator(mode="after")
    def _validate_total_size(self) -> Self:
        elements = [element for axes in self.panels for element in axes.marks]
        if len(elements) > MAX_ELEMENT_COUNT or sum(len(element.x) for element in elements) > MAX_VERTEX_COUNT:
            raise ValueError(f"the figure exceeds {MAX_ELEMENT_COUNT} plot elements or {MAX_VERTEX_COUNT} vertices")
        return self
