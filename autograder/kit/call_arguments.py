"""The arguments of a call to a student's function, as serializable models. Their field names are stored.

Both the student's function and the reference function receive `decode_argument` of the same model. NumPy and pandas
are imported on use, because the supervisor imports this module.
"""

from typing import Any, Literal

from .base import FrozenModel

Scalar = bool | int | float | str | None


class ColumnArgument(FrozenModel):
    """One column, or one level of an index. `dtype` is None for strings, whose dtype depends on pandas' version."""

    name: Scalar
    values: list[Scalar]
    dtype: str | None
    categories: list[Scalar] | None = None
    is_ordered: bool = False


class PandasArgument(FrozenModel):
    """A DataFrame, or a Series as its only column. `index` is empty for the default index."""

    type: Literal["DataFrame", "Series"]
    columns: list[ColumnArgument]
    index: list[ColumnArgument]


Argument = Scalar | list[float] | list[list[float]] | list[str] | PandasArgument


def encode_argument(value: Any) -> Argument:
    """Return `value` in serializable form. Raise ValueError or TypeError if it has none."""
    import numpy as np
    import pandas as pd

    if isinstance(value, pd.DataFrame | pd.Series):
        columns = [value] if isinstance(value, pd.Series) else [column for _, column in value.items()]
        has_default_index = value.index.names == [None] and value.index.equals(pd.RangeIndex(len(value)))
        levels = [] if has_default_index else map(value.index.get_level_values, range(value.index.nlevels))
        return PandasArgument(
            type="Series" if isinstance(value, pd.Series) else "DataFrame",
            columns=list(map(_encode_column, columns)),
            index=list(map(_encode_column, levels)),
        )
    array = np.asarray(value)
    if array.ndim == 0 and isinstance(array.item(), Scalar):
        return array.item()
    if array.ndim == 1 and array.size and all(isinstance(item, str) for item in value):
        return array.tolist()
    if array.ndim not in (1, 2):
        raise ValueError(
            f"an input of type {type(value).__name__} cannot be passed to a student's function. Use a number, a "
            "string, None, a list of strings, an array of one or two dimensions, a Series or a DataFrame"
        )
    return array.astype(float).tolist()


def decode_argument(argument: Argument) -> Any:
    """Return a new copy of the value that `argument` encodes. A list of numbers becomes an array of floats."""
    import numpy as np
    import pandas as pd

    if isinstance(argument, list):
        return list(argument) if argument and isinstance(argument[0], str) else np.array(argument)
    if not isinstance(argument, PandasArgument):
        return argument
    columns, levels = (list(map(_decode_column, part)) for part in (argument.columns, argument.index))
    value = columns[0] if argument.type == "Series" else pd.concat(columns, axis=1)
    if levels:
        value.index = pd.Index(levels[0]) if len(levels) == 1 else pd.MultiIndex.from_arrays(levels)
    return value


def _encode_column(column: Any) -> ColumnArgument:
    import numpy as np
    import pandas as pd

    def encode_values(values: Any) -> list[Scalar]:
        items = (item.item() if isinstance(item, np.generic) else item for item in values)
        return [None if pd.isna(item) else item if isinstance(item, Scalar) else str(item) for item in items]

    is_categorical = isinstance(column.dtype, pd.CategoricalDtype)
    return ColumnArgument(
        name=encode_values([column.name])[0],
        values=encode_values(column),
        dtype=None if column.dtype.kind == "O" else str(column.dtype),
        categories=encode_values(column.dtype.categories) if is_categorical else None,
        is_ordered=is_categorical and bool(column.dtype.ordered),
    )


def _decode_column(column: ColumnArgument) -> Any:
    import pandas as pd

    dtype = column.dtype if column.categories is None else pd.CategoricalDtype(column.categories, column.is_ordered)
    return pd.Series(column.values, dtype=dtype, name=column.name)
