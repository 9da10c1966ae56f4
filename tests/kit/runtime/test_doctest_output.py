"""NumPy's own legacy print mode is the reference for NumPy 1's output."""

import numpy as np
import pytest

from autograder.kit.runtime.doctest_output import convert_to_numpy_1_repr


def generate_values():
    random = np.random.RandomState(0)
    numbers = [*random.normal(size=100) * 10.0 ** random.randint(-9, 20, size=100), 0.0, np.nan, -np.inf]
    return [
        *(scalar_type(number) for number in numbers for scalar_type in (np.float32, np.float64, np.complex128)),
        *(scalar_type(7) for scalar_type in (np.int8, np.uint16, np.int64, np.longlong, np.longdouble, np.float16)),
        *(np.True_, np.False_, np.int32(-3), np.complex64(2j), np.complex128(1e-9j), np.complex128(1 - 2j)),
        *(np.str_("it's (a)"), np.str_("\"'\\"), np.bytes_(b"x"), np.datetime64("2020-01-02"), np.timedelta64(3, "D")),
        *(np.arange(2000), np.zeros((40, 50)), np.zeros((0, 3)), "np.True_", "np.int64(3)"),
    ]


@pytest.mark.parametrize("wrap", [lambda value: value, lambda value: {"key": (value, [value])}], ids=["bare", "nested"])
def test_conversion_matches_the_legacy_print_mode(wrap):
    values = list(map(wrap, generate_values()))
    with np.printoptions(legacy="1.25"):
        expected = list(map(repr, values))
    assert [convert_to_numpy_1_repr(repr(value)) for value in values] == expected
