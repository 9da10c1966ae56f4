"""Finds the orders in which a student holds the rows of a data file. This runs in the student's process.

An answer with one entry per row is correct in the order of its own labels, or of a table that the student sorted.
Columns are recognized by their values, since students rename them and convert them to arrays.
"""

import contextlib
import io
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from pandas.util import hash_array

from .models import MAX_ROW_ORDER_COUNT, Answer, NumericAnswer, RowOrder
from .parsing import count_data_rows

_MAX_COLUMNS_PER_TABLE = 100
_MAX_REORDERED_COLUMNS = 100


@dataclass(frozen=True, eq=False)
class _ColumnMatch:
    """A student's column that has the same values as a file's column, in any order. Both are arrays of hashes."""

    actual: np.ndarray
    original: np.ndarray
    is_reordered: bool
    is_in_data_frame: bool


class _DataFile:
    def __init__(self, content: bytes) -> None:
        self.content, self.row_count = content, count_data_rows(content)

    @cached_property
    def _columns_by_checksum(self) -> dict[int, list[np.ndarray]]:
        table, columns = pd.read_csv(io.BytesIO(self.content)), dict[int, list[np.ndarray]]()
        for column in (np.arange(len(table)), *(column for _, column in table.items())):
            hashes = _hash_column(column)
            columns.setdefault(int(hashes.sum()), []).append(hashes)
        return columns

    def match_column(self, column: Any, *, is_in_data_frame: bool = False) -> list[_ColumnMatch]:
        """Return a match for each column of the file, or for its row numbers, that `column` is a permutation of."""
        actual = _hash_column(column)
        originals = self._columns_by_checksum.get(int(actual.sum()), [])
        if any(np.array_equal(actual, original) for original in originals):
            return [_ColumnMatch(actual, actual, False, is_in_data_frame)]
        return [_ColumnMatch(actual, original, True, is_in_data_frame) for original in originals]


class RowOrderFinder:
    """Adds row orders to captured answers, for the CSV files in `data_directory`."""

    def __init__(self, data_directory: Path) -> None:
        self._data_directory = data_directory
        self._files: dict[str, _DataFile] = {}

    def add_row_orders(self, answer: Answer, namespace: Mapping[str, Any]) -> Answer:
        """Return `answer` with its possible row orders, unless the only one is that of the file."""
        if not isinstance(answer, NumericAnswer) or not answer.shape or answer.shape[0] < 2:
            return answer
        row_orders = []
        for path in sorted(self._data_directory.glob("*.csv")):
            with contextlib.suppress(OSError, ValueError):  # The student's code can write any file there.
                file = self._read_file(path)
                if file.row_count == answer.shape[0]:
                    orders = _list_orders(file, answer, namespace)
                    row_orders += [RowOrder(file=path.name, rows=rows) for rows in orders if orders != [None]]
        return answer.model_copy(update={"row_orders": row_orders[:MAX_ROW_ORDER_COUNT]}) if row_orders else answer

    def _read_file(self, path: Path) -> _DataFile:
        content = path.read_bytes()
        if path.name not in self._files or self._files[path.name].content != content:  # A holdout run replaces it.
            self._files[path.name] = _DataFile(content)
        return self._files[path.name]


def _list_orders(file: _DataFile, answer: NumericAnswer, namespace: Mapping[str, Any]) -> list[list[int] | None]:
    """Return each order as the file's row number for each entry. None is the file's own order."""
    orders: list[list[int] | None] = [None]
    if answer.labels is not None and len(set(answer.labels)) == file.row_count:
        labels = np.array(answer.labels, dtype=object)
        with contextlib.suppress(ValueError):
            labels = labels.astype(float)
        matches = [match for match in file.match_column(labels) if match.is_reordered]
        orders = [_compute_order(match.actual, match.original) for match in matches] or orders
    variables = list(namespace.values())
    if len(answer.shape) == 2 and answer.shape[1] > 1:  # A matrix that includes a data column identifies its own rows.
        variables.insert(0, pd.DataFrame(np.reshape(answer.values, answer.shape)))
    for order in _iterate_table_orders(_match_variables(file, variables)):
        if order not in orders:
            orders.append(order)
        if len(orders) >= MAX_ROW_ORDER_COUNT:
            break
    return orders


def _match_variables(file: _DataFile, variables: list[Any]) -> list[_ColumnMatch]:
    matches = []
    for value in variables:
        if isinstance(value, pd.DataFrame | pd.Series | np.ndarray) and value.shape[:1] == (file.row_count,):
            with contextlib.suppress(TypeError, ValueError):  # A column of objects may not be hashable.
                for column in _list_columns(value):
                    matches += file.match_column(column, is_in_data_frame=isinstance(value, pd.DataFrame))
    return matches


def _list_columns(value: pd.DataFrame | pd.Series | np.ndarray) -> list[Any]:
    if isinstance(value, pd.DataFrame):
        return [value.index, *(column for _, column in value.iloc[:, :_MAX_COLUMNS_PER_TABLE].items())]
    return list(np.asarray(value).reshape(len(value), -1).T[:_MAX_COLUMNS_PER_TABLE])


def _iterate_table_orders(matches: list[_ColumnMatch]) -> Iterator[list[int]]:
    """Yield the order of each set of columns whose rows, taken together, are the rows of the file."""
    pending = [match for match in matches if match.is_reordered][:_MAX_REORDERED_COLUMNS]
    while pending:
        first = pending[0]
        actual, original, members = first.actual, first.original, [first]
        for match in [*pending[1:], *(match for match in matches if not match.is_reordered)]:
            joint_actual, joint_original = _join_hashes(actual, match.actual), _join_hashes(original, match.original)
            if joint_actual.sum() == joint_original.sum():
                actual, original = joint_actual, joint_original
                members.append(match)
        pending = [match for match in pending if match not in members]
        if _is_table([match for match in members if match.is_reordered]):
            yield _compute_order(actual, original)


def _is_table(columns: list[_ColumnMatch]) -> bool:
    """Return False for one column alone, such as `np.sort(x)`, unless it identifies the rows of a DataFrame."""
    return len({id(column.original) for column in columns}) > 1 or any(
        column.is_in_data_frame and 2 * len(np.unique(column.actual)) > len(column.actual) for column in columns
    )


def _compute_order(actual: np.ndarray, original: np.ndarray) -> list[int]:
    order = np.empty(len(actual), dtype=int)
    order[np.argsort(actual, kind="stable")] = np.argsort(original, kind="stable")
    return order.tolist()


def _hash_column(column: Any) -> np.ndarray:
    array = np.asarray(column)
    if array.dtype.kind not in "biuf":
        return hash_array(array.astype(object))
    # Rounding hides the last-digit differences between CSV parsers. Adding 0 turns -0.0 into 0.0.
    with np.errstate(all="ignore"):
        mantissas, exponents = np.frexp(array.astype(float))
        return hash_array(np.ldexp(np.round(mantissas * 2**36), exponents - 36) + 0.0)


def _join_hashes(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return hash_array(first * np.uint64(1_000_003) + second)
