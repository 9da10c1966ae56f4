"""Inputs that shared.reference rejects."""

import numpy as np
import pytest

from shared.reference import FitError, logistic, ols


@pytest.mark.parametrize(
    ("fit_model", "X", "y", "expected_message"),
    [
        (ols, [[1, 2], [2, 4], [3, 6], [4, 8]], [1, 3, 2, 5], "rank-deficient"),
        (ols, [7, 7, 7], [1, 3, 2], "rank-deficient"),
        (ols, [1, 2, np.nan], [1, 3, 2], "NaN"),
        (ols, [1, 2, 3], [1, 3], "one response per row"),
        (ols, [1, 2], [1, 3], "too few"),
        (logistic, [1, 2, 3, 4], [0, 0, 1, 1], "separated"),
        (logistic, [1, 2, 3, 3, 4, 5], [0, 0, 0, 1, 1, 1], "separated"),
        (logistic, [5, 5, 5, 5], [0, 1, 0, 1], "rank-deficient"),
        (logistic, [1, 2, 3, 4], [1, 2, 1, 2], "0 and 1"),
    ],
)
def test_data_without_a_unique_fit_raise_fit_error(fit_model, X, y, expected_message):
    with pytest.raises(FitError, match=expected_message):
        fit_model(X, y)
