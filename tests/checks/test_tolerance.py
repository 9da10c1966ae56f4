import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from autograder.checks.tolerance import is_within_tolerance

deterministic_settings = settings(derandomize=True, deadline=None, database=None, max_examples=150)
given_rounded_numbers = given(
    mantissa=st.floats(1, 9.99),
    exponent=st.integers(-12, 12),
    sign=st.sampled_from([-1, 1]),
    figure_count=st.integers(3, 12),
)


def is_accepted_after_rounding(actual, expected, figure_count):
    rounded = float(f"{actual:.{figure_count}g}")
    return is_within_tolerance(np.array(rounded), np.array(expected), tolerance=1e-4, floor=0, shared_scale=False)


@deterministic_settings
@given_rounded_numbers
def test_value_rounded_to_three_figures_or_more_is_accepted(mantissa, exponent, sign, figure_count):
    expected = sign * mantissa * 10.0**exponent
    assert is_accepted_after_rounding(expected, expected, figure_count)


@deterministic_settings
@given_rounded_numbers
def test_value_that_differs_in_the_third_figure_is_rejected(mantissa, exponent, sign, figure_count):
    expected = sign * mantissa * 10.0**exponent
    assert not is_accepted_after_rounding(expected + sign * 0.02 * 10.0**exponent, expected, figure_count)
