"""Answers as serializable models: the only values that leave a student's process.

The grader validates what it receives against these models, so every size here is a hard limit.
Field names and `type` tags are stored in gradebooks, and change only with a migration.
"""

from math import prod
from typing import Annotated, Literal, Self

from pydantic import Field, FiniteFloat, NonNegativeInt, model_validator

from ..base import MAX_TEXT_LENGTH, FrozenModel
from .figure_models import FigureAnswer

MAX_VALUE_COUNT = 1_000_000
MAX_TOTAL_VALUE_COUNT = 3_000_000  # Numbers and coordinates in all the correct answers of one assignment.
MAX_CALL_COUNT = 50
MAX_ROW_ORDER_COUNT = 6
MAX_STRING_COUNT = 200
MAX_WRITTEN_LENGTH = 100_000

BoundedText = Annotated[str, Field(max_length=MAX_TEXT_LENGTH)]
BoundedFloats = Annotated[list[float], Field(max_length=MAX_VALUE_COUNT)]
BoundedLabels = Annotated[list[BoundedText], Field(max_length=MAX_VALUE_COUNT)]


class MissingAnswer(FrozenModel):
    """A variable with no value. `why` is the cause: it is undefined, holds the starter's `...`, or is None."""

    type: Literal["missing"] = "missing"
    why: Literal["undefined", "placeholder", "none"] = "undefined"


class UnusableAnswer(FrozenModel):
    """A value that cannot be captured. `reason` completes a sentence that starts with the variable's name."""

    type: Literal["unusable"] = "unusable"
    reason: BoundedText


class RowOrder(FrozenModel):
    """An order in which a student holds the rows of the data file `file`.

    `rows` has the file's row number for each row of the answer, or is None for the file's own order.
    """

    file: BoundedText
    rows: Annotated[list[int], Field(max_length=MAX_VALUE_COUNT)] | None


class NumericAnswer(FrozenModel):
    """A scalar or an array, tagged "numbers".

    Attributes:
        values: The entries, in row-major order.
        labels: One label per row.
        columns: One heading per column of a DataFrame.
        row_orders: The orders that the rows may be in. A file with no entry has only its own order.
    """

    type: Literal["numbers"] = "numbers"
    shape: Annotated[tuple[NonNegativeInt, ...], Field(max_length=4)]
    values: BoundedFloats
    labels: BoundedLabels | None = None
    columns: BoundedLabels | None = None
    row_orders: Annotated[list[RowOrder], Field(max_length=MAX_ROW_ORDER_COUNT)] = Field(default_factory=list)

    @model_validator(mode="after")
    def _validate_sizes(self) -> Self:
        if prod(self.shape) != len(self.values) or max(self.shape, default=0) > MAX_VALUE_COUNT:
            raise ValueError("shape does not match the number of values")
        if self.labels is not None and (len(self.labels),) != self.shape[:1]:
            raise ValueError("labels must have one entry per row")
        if self.columns is not None and (len(self.columns),) != self.shape[1:]:
            raise ValueError("columns must have one entry per column")
        for rows in (order.rows for order in self.row_orders if order.rows is not None):
            if (len(rows),) != self.shape[:1] or set(rows) != set(range(len(rows))):
                raise ValueError("a row order must be a permutation of the rows")
        return self


class TextAnswer(FrozenModel):
    """One or more strings, tagged "words". `labels` has one label per string."""

    type: Literal["words"] = "words"
    # One character more than `MAX_WRITTEN_LENGTH` shows that a written answer exceeds it.
    values: Annotated[
        list[Annotated[str, Field(max_length=MAX_WRITTEN_LENGTH + 1)]], Field(max_length=MAX_STRING_COUNT)
    ]
    labels: BoundedLabels | None = None

    @model_validator(mode="after")
    def _validate_sizes(self) -> Self:
        if self.labels is not None and len(self.labels) != len(self.values):
            raise ValueError("labels must have one entry per value")
        return self


SerializedValue = MissingAnswer | UnusableAnswer | NumericAnswer | TextAnswer | FigureAnswer


class FunctionAnswer(FrozenModel):
    """A student's function, tagged "returns". `results` has the return value of each call."""

    type: Literal["returns"] = "returns"
    results: Annotated[list[Annotated[SerializedValue, Field(discriminator="type")]], Field(max_length=MAX_CALL_COUNT)]

    @model_validator(mode="after")
    def _validate_total_size(self) -> Self:
        if sum(len(result.values) for result in self.results if isinstance(result, NumericAnswer)) > MAX_VALUE_COUNT:
            raise ValueError(f"results exceed {MAX_VALUE_COUNT} values")
        return self


class OtterTestAnswer(FrozenModel):
    """The result of one test file of an otter assignment, tagged "tested". `possible` is its maximum score."""

    type: Literal["tested"] = "tested"
    score: FiniteFloat
    possible: FiniteFloat
    feedback: BoundedText


Answer = Annotated[SerializedValue | FunctionAnswer | OtterTestAnswer, Field(discriminator="type")]
