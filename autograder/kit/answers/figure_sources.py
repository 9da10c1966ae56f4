"""Relates a plot's points to the student's DataFrames."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from .figure_models import MAX_NAME_COUNT
from .figure_text import truncate_label

_MAX_TABLE_COUNT = 20
_SAMPLE_SIZE = 12


class SourceTables:
    """The DataFrames among `values`, which are a student's variables."""

    def __init__(self, values: Iterable[Any]) -> None:
        tables = {id(value): value for value in values if type(value) is pd.DataFrame}
        self._tables = [table for table in tables.values() if table.shape[1] <= MAX_NAME_COUNT][:_MAX_TABLE_COUNT]

    @cached_property
    def _numeric_columns(self) -> list[tuple[str, np.ndarray]]:
        columns = ((name, column.to_numpy()) for table in self._tables for name, column in table.items())
        return [(name, values) for name, values in columns if isinstance(name, str) and values.dtype.kind in "biuf"]

    def count_missing_values(self) -> int:
        """Return the most missing values in one column."""
        return max((int(table.isna().to_numpy().sum(axis=0).max(initial=0)) for table in self._tables), default=0)

    def list_column_names(self, coordinates: np.ndarray) -> list[str]:
        """Return the names of the columns that contain a sample of `coordinates`."""
        sample = coordinates[np.isfinite(coordinates)]
        sample = sample[:: len(sample) // _SAMPLE_SIZE + 1]
        if len(set(sample)) < 2:
            return []
        names = (name for name, values in self._numeric_columns if all(value in values for value in sample))
        return list(dict.fromkeys(map(truncate_label, names)))[:MAX_NAME_COUNT]
