"""Questions whose answer is an array of numbers."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from autograder.checks.alignment import LabeledArray, build_labeled_array
from autograder.checks.comparison import CORRECT, INCORRECT, Comparison
from autograder.checks.question_types.base import NumericType, convert_expected_value
from autograder.checks.tolerance import compute_relative_error, infer_rounding_unit
from autograder.kit.answers.models import Answer
from autograder.kit.question_spec import QuestionSpec

_MAX_DISPLAYED_ENTRIES = 5


@dataclass(frozen=True)
class VectorType(NumericType):
    """`rows` names a data file with one row for each entry. With `any_offset`, only differences are compared."""

    labels: tuple[str, ...]
    rows: str | None
    any_offset: bool
    name = "vector"

    def __post_init__(self) -> None:
        if len(set(self.labels)) < len(self.labels):
            raise ValueError(f"labels={list(self.labels)} repeats a label. Give each entry its own.")

    def get_spec_fields(self) -> Mapping[str, Any]:
        return {"labels": self.labels, "rows": self.rows}

    def parse_answer(self, answer: Answer, spec: QuestionSpec, get_expected: Callable[[], Any]) -> LabeledArray:
        return build_labeled_array(super().parse_answer(answer, spec, get_expected), answer, spec)

    def list_aligned_pairs(self, actual: Any, expected: Any) -> list[tuple[np.ndarray, np.ndarray]]:
        labeled = actual if isinstance(actual, LabeledArray) else LabeledArray(np.atleast_1d(np.squeeze(actual)))
        expected = self._restore_file_order(expected)
        expected_array = np.atleast_1d(convert_expected_value(expected))
        return [(array, expected_array) for array in labeled.list_arrangements(expected)]

    def compare_value(self, actual: LabeledArray | np.ndarray, expected: Any) -> Comparison:
        pairs = self.list_aligned_pairs(actual, expected)
        actual_array, expected_array = pairs[0]
        if actual_array.shape != expected_array.shape:
            return Comparison(False, 0, f"has the wrong shape, {np.shape(actual)}")
        return CORRECT if any(self._is_match(*pair) for pair in pairs) else INCORRECT

    def compute_array_error(self, actual: np.ndarray, expected: np.ndarray) -> float:
        if self.any_offset:
            actual, expected = actual - actual.mean(), expected - expected.mean()
        shared_scale = self.any_offset or self.rows is not None
        return compute_relative_error(actual, expected, floor=self.floor, shared_scale=shared_scale)

    def convert_to_step_value(self, actual: LabeledArray, expected: Any) -> Any:
        """Return the entries in the order of `expected`, and with its labels if it is a Series or a DataFrame."""
        ordered = self._restore_file_order(expected)
        arrays = actual.list_arrangements(ordered)
        if arrays[0].shape != np.shape(ordered):
            return arrays[0]
        # A wrong answer is usually a multiple of the expected one, or near it, in the order that the student used.
        deviations = np.asarray(ordered, dtype=float) - np.asarray(ordered, dtype=float).mean(axis=0)
        with np.errstate(all="ignore"):
            array = max(arrays, key=lambda array: abs(np.vdot(array, deviations)))
        if isinstance(ordered, pd.Series):
            labeled = pd.Series(array, ordered.index, name=ordered.name)
        elif isinstance(ordered, pd.DataFrame):
            labeled = pd.DataFrame(array, ordered.index, ordered.columns)
        else:
            return array
        return labeled if ordered is expected else labeled.loc[expected.index]

    def describe_value(self, actual: LabeledArray) -> str:
        values = actual.values
        if values.ndim > 1:
            return f"is a table of shape {values.shape}"
        entries = ", ".join(f"{entry:.6g}" for entry in values[:_MAX_DISPLAYED_ENTRIES])
        return f"is [{entries}{', …' if len(values) > _MAX_DISPLAYED_ENTRIES else ''}]"

    def _is_match(self, actual: np.ndarray, expected: np.ndarray) -> bool:
        if not self.any_offset:
            return self.is_close(actual, expected, shared_scale=self.rows is not None)
        # Rounding must not be coarse enough to hide the differences between the entries.
        rounding_error = min(infer_rounding_unit(actual), np.ptp(expected) / 20)
        return bool(np.ptp(actual - expected) <= max(self.tolerance * np.ptp(expected), rounding_error))

    def _restore_file_order(self, expected: Any) -> Any:
        """Undo a check's own sorting of the data file's rows, which the index of its result records."""
        if self.rows is None or not isinstance(expected, pd.Series | pd.DataFrame):
            return expected
        index = expected.index
        if index.dtype.kind != "i" or index.name is not None or index.is_monotonic_increasing or not index.is_unique:
            return expected
        return expected.sort_index()
