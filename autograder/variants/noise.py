"""Random errors for generators, built from draws that are the same on every machine."""

import itertools
import math

import numpy as np


def carried_over(rng: np.random.RandomState, n: int, correlation: float) -> np.ndarray:
    """Return an AR(1) series with variance one.

    Args:
        rng: The generator's random stream.
        n: The length of the series.
        correlation: The correlation between consecutive errors.

    Example:
        >>> carried_over(np.random.RandomState(0), 3, 0.8).round(2).tolist()
        [1.76, 1.65, 1.91]
    """
    innovation_scale = math.sqrt(1 - correlation**2)
    series = itertools.accumulate(
        rng.normal(size=n), lambda previous, innovation: correlation * previous + innovation_scale * innovation
    )
    return np.array(list(series))


def made_normal(rng: np.random.RandomState, errors: np.ndarray) -> np.ndarray:
    """Return a standard normal sample with the same ranks as `errors`.

    Args:
        rng: The generator's random stream.
        errors: Errors whose pattern is kept, and whose distribution is replaced.

    Example:
        >>> made_normal(np.random.RandomState(0), np.array([5, -20, 100])).round(2).tolist()
        [0.98, 0.4, 1.76]
    """
    return np.sort(rng.normal(size=len(errors)))[np.argsort(np.argsort(errors, kind="stable"))]
