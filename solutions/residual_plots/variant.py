"""Generates a small sample from a noisy line, and four responses that each have a different residual pattern."""

import numpy as np
import pandas as pd

from autograder.variants import Draw
from autograder.variants.noise import carried_over


def generate(plan: np.random.RandomState, rng: np.random.RandomState) -> Draw:
    row_count = plan.randint(30, 46)
    patterns = dict(zip("abcd", plan.permutation(["none", "curved", "funnel", "dependent"]), strict=True))

    x = rng.uniform(1, 20, row_count).round(2)
    slope = rng.choice([-1, 1]) * rng.uniform(1.2, 4)
    noise = abs(slope) * rng.choice([3, 7.5]) * rng.normal(size=row_count)
    line_table = pd.DataFrame({"x": x, "y": (rng.uniform(110, 160) + slope * x + noise).round(2)})

    x = rng.uniform(1, 10, 150).round(2)
    errors = {
        "none": rng.normal(0, 2, len(x)),
        "curved": rng.choice([-0.5, 0.5]) * (x - 5.5) ** 2 + rng.normal(0, 1.3, len(x)),
        "funnel": 0.45 * (x - 0.5) * rng.normal(size=len(x)),
        "dependent": 2 * carried_over(rng, len(x), 0.9),
    }
    responses = {
        column: (rng.uniform(5, 20) + rng.uniform(2, 4) * x + errors[pattern]).round(2)
        for column, pattern in patterns.items()
    }
    return Draw({"line.csv": line_table, "patterns.csv": pd.DataFrame({"x": x, **responses})}, {"planted": patterns})
