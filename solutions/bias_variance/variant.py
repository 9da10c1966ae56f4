"""Generates a sine wave of low or high frequency, so that degree 3 or degree 7 has the lowest prediction error."""

import numpy as np
import pandas as pd

from autograder.variants import Draw

FOLD_COUNT = 5


def generate(plan: np.random.RandomState, rng: np.random.RandomState) -> Draw:
    row_count = FOLD_COUNT * plan.randint(10, 13)
    # Nearly uniform spacing, slightly denser at the ends, and interleaved folds keep the degree 15 design
    # well conditioned, so that every library computes the same fit.
    jittered_grid = np.linspace(-1, 1, row_count) + rng.uniform(-0.6, 0.6, row_count) / row_count
    x = (jittered_grid * (1.3 - 0.3 * jittered_grid**2)).clip(-1, 1).round(3)
    fold_labels = np.concatenate([rng.permutation(FOLD_COUNT) for _ in range(row_count // FOLD_COUNT)])
    signal = 2 + rng.uniform(1.5, 2.5) * np.sin(rng.choice([2.6, 5.2]) * x + rng.uniform(-0.4, 0.4))
    y = signal + rng.normal(0, 0.55, row_count)
    row_order = rng.permutation(row_count)
    wave = pd.DataFrame({"x": x[row_order], "y": y[row_order].round(3), "fold": fold_labels[row_order]})
    return Draw({"wave.csv": wave})
