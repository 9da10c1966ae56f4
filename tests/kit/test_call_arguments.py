"""A student's function receives the inputs that the check generated."""

import numpy as np
import pandas as pd
import pytest
from pydantic import TypeAdapter

from autograder.checks import function
from autograder.kit.call_arguments import decode_argument, encode_argument
from autograder.kit.protocol import Call, ExecutionRequest, Program
from tests.scoring.schemes import score_code

TABLE = pd.DataFrame(
    {
        "x": [0.1 + 0.2, np.nan, -np.inf],
        "count": [1, 2, 3],
        "flag": [True, False, True],
        "name": ["a", None, "c"],
        "size": pd.Categorical(["small", "large", None], ["small", "large"], ordered=True),
        "day": pd.to_datetime(["2026-01-31", "2026-02-01", None]),
        "nullable": pd.array([1, None, 3], dtype="Int64"),
    }
)


def transfer_argument(value):
    request = ExecutionRequest(program=Program(cells=[]), wanted={"f": [[encode_argument(value)]]})
    return decode_argument(ExecutionRequest.model_validate_json(request.model_dump_json()).wanted["f"][0][0])


@pytest.mark.parametrize(
    "table",
    [
        TABLE,
        TABLE[::-1],
        TABLE.set_index("day"),
        TABLE.set_index(["flag", "count"]),
        pd.DataFrame(np.eye(2)),
        TABLE[:0],
    ],
)
def test_data_frame_keeps_its_values_dtypes_and_index(table):
    pd.testing.assert_frame_equal(transfer_argument(table), table, check_exact=True, check_dtype=not table.empty)


@pytest.mark.parametrize("series", [TABLE["x"], pd.Series([1.5, 2.5], index=["a", "b"])])
def test_series_keeps_its_name_and_index(series):
    pd.testing.assert_series_equal(transfer_argument(series), series, check_exact=True)


@pytest.mark.parametrize("value", [3, 3.0, True, None, "x", "1.5", ["x", "y"]])
def test_plain_value_keeps_its_type(value):
    assert repr(transfer_argument(value)) == repr(value)


def test_stored_call_still_decodes_to_floats_and_arrays():
    call = TypeAdapter(Call).validate_json("[2.0, [1.0, 2.0], [[1.0], [2.0]]]")
    assert [np.shape(decode_argument(argument)) for argument in call] == [(), (2,), (2, 1)]


def test_unsupported_input_is_refused_by_name():
    with pytest.raises(ValueError, match="type dict"):
        encode_argument({"a": 1})


@pytest.mark.parametrize(
    ("body", "score"),
    [
        ("table.iloc[:row_count].mean()", 1),
        ("table[['b', 'a']].iloc[list(range(row_count))].mean()", 1),
        ("table.iloc[:row_count].mean().set_axis(['b', 'a'])", 0),
        ("table.mean()", 0),
    ],
)
def test_function_of_a_data_frame_is_scored(tmp_path, body, score):
    @function(inputs=lambda rng: [(pd.DataFrame(rng.normal(size=(6, 2)), columns=["a", "b"]), 3)])
    def head_means(table, row_count):
        """The column means of the first rows."""
        return table.head(row_count).mean()

    code = f"head_means = lambda table, row_count: {body}"
    assert score_code(tmp_path, [head_means], code)["head_means"].score == score
