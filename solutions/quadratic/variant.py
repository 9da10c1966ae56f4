"""Generates a noisy parabola whose vertex is offset from the center of the x range."""

import numpy as np
import pandas as pd

from autograder.variants import Draw


def generate(plan: np.random.RandomState, rng: np.random.RandomState) -> Draw:
    row_count = plan.randint(28, 41)
    x = rng.uniform(0, 10, row_count).round(2)
    vertex_x = 5 + rng.choice([-1, 1]) * rng.uniform(0.9, 1.8)
    quadratic_coefficient = rng.choice([-1, 1]) * rng.uniform(0.6, 2)
    signal = rng.uniform(110, 160) + quadratic_coefficient * (x - vertex_x) ** 2
    y = signal + rng.normal(0, 4.5 * abs(quadratic_coefficient), row_count)
    return Draw({"curve.csv": pd.DataFrame({"x": x, "y": y.round(2)})})
