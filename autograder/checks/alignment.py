"""Arranges the entries of an answer so that each is compared with the expected entry of the same label or row."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from autograder.kit.answers.labels import convert_to_labels, find_label_indices, has_default_index
from autograder.kit.answers.models import Answer, NumericAnswer
from autograder.kit.question_spec import QuestionSpec


@dataclass(frozen=True, eq=False)
class LabeledArray:
    """A parsed array, with what the answer says about the identity of its entries.

    Attributes:
        values: The entries, without axes of length one. They are already in the order of the question's `labels`.
        row_labels: The label of each row, unless there are none or the question has its own `labels`.
        column_labels: The heading of each column of a DataFrame.
        row_orders: For a `rows=` question, each order in which the student holds the rows, as the data file's row
            number for each entry. None is the file's own order. Empty if the student reordered nothing.
    """

    values: np.ndarray
    row_labels: list[str] | None = None
    column_labels: list[str] | None = None
    row_orders: tuple[np.ndarray | None, ...] = ()

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> np.ndarray:
        return np.array(self.values, dtype=dtype, copy=copy)

    def list_arrangements(self, expected: Any) -> list[np.ndarray]:
        """Return `values` in each order of `expected` that the labels and the row orders justify."""
        if isinstance(expected, pd.DataFrame):
            expected = expected.squeeze()
        values, row_labels, column_labels = self.values, self.row_labels, self.column_labels
        if isinstance(expected, pd.DataFrame) and values.ndim == 2:
            if self._is_transposed(expected):
                values, row_labels, column_labels = values.T, column_labels, row_labels
            if (indices := _match_index(column_labels, expected.columns)) is not None:
                values = values[:, indices]
        is_labeled = isinstance(expected, pd.Series | pd.DataFrame) and values.shape == expected.shape
        if self.row_orders and len(values) == len(self.values):
            return [values if order is None else _undo_order(values, order) for order in self.row_orders]
        if not is_labeled or (indices := _match_index(row_labels, expected.index)) is None:
            return [values]
        # A default index may number the positions of a sorted result, and not the rows that they came from.
        return [values[indices], values] if has_default_index(expected.index) else [values[indices]]

    def _is_transposed(self, expected: pd.DataFrame) -> bool:
        if self.values.T.shape != expected.shape or has_default_index(expected.columns):
            return False
        headings = convert_to_labels(expected.columns)
        return (
            find_label_indices(self.column_labels, headings) is None
            and find_label_indices(self.row_labels, headings) is not None
        )


def build_labeled_array(values: np.ndarray, answer: Answer, spec: QuestionSpec) -> LabeledArray:
    """Return `values`, which were parsed from `answer`, with the labels and row orders that apply to them."""
    if not isinstance(answer, NumericAnswer):
        labels = getattr(answer, "labels", None)
        return LabeledArray(values, None if spec.labels or values.ndim != 1 else labels)
    has_same_rows = values.shape[:1] == answer.shape[:1]
    orders = [order.rows for order in answer.row_orders if order.file == spec.rows and has_same_rows]
    return LabeledArray(
        values,
        answer.labels if has_same_rows and not spec.labels else None,
        answer.columns if values.shape == answer.shape else None,
        tuple(None if rows is None else np.array(rows) for rows in orders),
    )


def _match_index(labels: list[str] | None, index: pd.Index) -> list[int] | None:
    return None if labels is None else find_label_indices(labels, convert_to_labels(index), allow_partial=True)


def _undo_order(values: np.ndarray, order: np.ndarray) -> np.ndarray:
    restored = np.empty_like(values)
    restored[order] = values
    return restored
