"""Names the estimates of `Intervals` after the entries of a vector question that has the same values."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from autograder.checks.comparison import Either
from autograder.checks.plots.intervals import Intervals
from autograder.checks.plots.spec import Plot

LabeledValues = Sequence[tuple[Sequence[str], Any]]


def infer_interval_labels(expected: Any, labeled_values: LabeledValues) -> Any:
    """Return `expected`, a plot question's value or a part of one, with labels on its unlabeled `Intervals`."""
    match expected:
        case Either():
            return Either(tuple(infer_interval_labels(expected.options, labeled_values)))
        case list() | tuple():
            return [infer_interval_labels(item, labeled_values) for item in expected]
        case Plot():
            layers = infer_interval_labels(expected.layers, labeled_values)
            return Plot(
                *layers,
                either_way=expected.either_way,
                overlay=expected.overlay,
                units=expected.units,
                variables=expected.variables,
            )
        case Intervals() if not len(expected.labels):
            return replace(expected, labels=_find_labels(np.asarray(expected.estimates, dtype=float), labeled_values))
    return expected


def _find_labels(estimates: np.ndarray, labeled_values: LabeledValues) -> list[str]:
    for labels, values in labeled_values:
        if np.shape(values) == (len(labels),):
            is_equal = np.isclose(estimates[:, None], np.asarray(values, dtype=float), rtol=1e-9, atol=0)
            if (is_equal.sum(axis=1) == 1).all():
                names = [str(name) for name in (values.index if isinstance(values, pd.Series) else labels)]
                return [names[index] for index in is_equal.argmax(axis=1)]
    return []
