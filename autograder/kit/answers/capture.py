"""The default capture, which serializes the value of a student's variable as an answer model."""

import copy
import itertools
import numbers
from collections.abc import Iterator, Mapping, Sequence, Set, ValuesView
from typing import Any

import numpy as np
import pandas as pd
from pydantic import ValidationError

from ..base import truncate_text
from ..call_arguments import decode_argument
from ..protocol import Call
from .figures import capture_figure
from .labels import convert_to_labels, has_default_index
from .models import (
    MAX_STRING_COUNT,
    MAX_VALUE_COUNT,
    Answer,
    FunctionAnswer,
    MissingAnswer,
    NumericAnswer,
    SerializedValue,
    TextAnswer,
    UnusableAnswer,
)

OVERSIZED_ANSWER = UnusableAnswer(
    reason=f"is larger than the limit for one answer, {MAX_VALUE_COUNT:,} numbers or {MAX_STRING_COUNT} strings"
)


def capture_variable(namespace: Mapping[str, Any], name: str, calls: Sequence[Call] = ()) -> Answer:
    """Return the serialized value of the variable `name` or, if there are `calls`, the result of each call to it."""
    if name not in namespace:
        return MissingAnswer()
    value = namespace[name]
    if not calls or value is None or value is Ellipsis:
        return serialize_value(value, namespace)
    if not callable(value):
        return UnusableAnswer(reason=f"is {_describe_type(value)}, not a function")
    try:
        return FunctionAnswer(results=[_capture_call_result(value, call) for call in calls])
    except ValidationError:
        return OVERSIZED_ANSWER


def _capture_call_result(function: Any, call: Call) -> SerializedValue:
    try:
        return serialize_value(function(*map(decode_argument, call)), {})
    except MemoryError:
        raise
    except BaseException as error:
        return UnusableAnswer(reason=truncate_text(f"raised {type(error).__name__}: {error}", 300))


def serialize_value(value: Any, namespace: Mapping[str, Any]) -> SerializedValue:
    """Return `value` as an answer model. `namespace` is searched for the yellowbrick visualizer that drew a plot."""
    if value is None:
        return MissingAnswer(why="none")
    if value is Ellipsis:
        return MissingAnswer(why="placeholder")
    try:
        return capture_figure(value, namespace) or _serialize_numbers_or_text(value)
    except (ValidationError, RecursionError):
        return OVERSIZED_ANSWER
    except MemoryError:
        raise
    except Exception:  # The value can be any object, and reading it can raise any exception.
        return UnusableAnswer(reason=f"is {_describe_type(value)}, which cannot be read as numbers, words or a plot")


def _describe_type(value: Any) -> str:
    return truncate_text(f"of type {type(value).__name__}", 80)


def _serialize_numbers_or_text(value: Any) -> SerializedValue:
    if isinstance(value, pd.DataFrame):
        value = _move_labels_to_index(value)
    labels, content = _split_labels_and_content(value)
    if np.prod(content.shape if isinstance(content, np.ndarray) else ()) > MAX_VALUE_COUNT:
        return OVERSIZED_ANSWER
    if isinstance(content, np.ndarray) and content.dtype.kind in "biuf":
        array = np.asarray(content, dtype=float)
    else:
        items = content.tolist() if isinstance(content, np.ndarray) else content
        items = items if isinstance(items, list) else [items]
        if any(item is Ellipsis for item in items) or (items and all(item is None for item in items)):
            return MissingAnswer(why="placeholder")
        if any(isinstance(item, str) for item in items):
            return TextAnswer(values=[truncate_text(str(item)) for item in items], labels=labels)
        array = _stack_items(items) if isinstance(content, list | np.ndarray) else np.array(_convert_to_float(content))
    has_headings = isinstance(value, pd.DataFrame) and not has_default_index(value.columns)
    columns = convert_to_labels(value.columns) if has_headings else None
    return NumericAnswer(shape=array.shape, values=array.ravel().tolist(), labels=labels, columns=columns)


def _split_labels_and_content(value: Any) -> tuple[list[str] | None, Any]:
    """Return the value's labels, if it has any, and its content as an array, a list or a scalar."""
    if isinstance(value, pd.Series | pd.DataFrame):
        return (None if has_default_index(value.index) else convert_to_labels(value.index)), value.to_numpy()
    if isinstance(value, pd.Interval):
        return None, [value.left, value.right]
    if isinstance(value, Iterator):  # Such as `reversed(...)`. Consume a copy, so the student's is not exhausted.
        value = list(itertools.islice(copy.deepcopy(value), MAX_VALUE_COUNT + 1))
    if isinstance(value, list) and value and all(_is_label_value_pair(item) for item in value):
        value = dict(value)
    if isinstance(value, Mapping):
        return convert_to_labels(value), list(value.values())
    if isinstance(value, np.poly1d):
        return None, value.coeffs
    if isinstance(value, np.polynomial.Polynomial):
        return None, value.coef
    if isinstance(value, list | tuple | ValuesView | Set | range):
        return None, list(itertools.islice(value, MAX_VALUE_COUNT + 1))
    if hasattr(value, "__array__") and not isinstance(value, str):
        return None, np.asarray(value)
    return None, value


def _is_label_value_pair(item: Any) -> bool:
    return isinstance(item, tuple) and len(item) == 2 and isinstance(item[0], str)


def _move_labels_to_index(table: pd.DataFrame) -> pd.DataFrame | pd.Series:
    """Return `table` indexed by its header if it has one row, and otherwise by its first non-numeric column, if any."""
    label_columns = table.select_dtypes(exclude=["number", "bool"]).columns
    if len(table) == 1:
        return table.iloc[0]
    if len(label_columns) and table.shape[1] > 1:
        table = table.set_index(label_columns[0])
    return table.iloc[:, 0] if table.shape[1] == 1 else table


def _stack_items(items: list[Any]) -> np.ndarray:
    """Stack items of one shape as rows. Flatten and concatenate items of mixed shapes, as in [intercept_, coef_]."""
    if all(isinstance(item, int | float | np.integer | np.floating | np.bool_) for item in items):
        return np.array(items, dtype=float)
    rows = [_serialize_numbers_or_text(item) for item in items]
    arrays = [np.reshape(row.values, row.shape) for row in rows if isinstance(row, NumericAnswer)]
    if len(arrays) < len(rows):
        raise TypeError("items contains a non-numeric value")
    if len({array.shape for array in arrays}) <= 1:
        return np.array(arrays)
    return np.concatenate([array.ravel() for array in arrays])


def _convert_to_float(value: Any) -> float:
    if not isinstance(value, numbers.Number) and not hasattr(value, "__float__"):
        raise TypeError("value is not a number")
    return float(value)
