"""Generates study hours and exam results, with a low or high slope and a decision boundary below or above 4 hours."""

import numpy as np
import pandas as pd

from autograder.variants import Draw


def generate(plan: np.random.RandomState, rng: np.random.RandomState) -> Draw:
    row_count = plan.randint(60, 91)
    hours = rng.uniform(0.5, 8, row_count).round(1)
    slope = rng.choice([0.8, 1.4]) * rng.uniform(0.9, 1.1)
    boundary = rng.choice([3.2, 4.9]) + rng.uniform(-0.2, 0.2)
    passed = slope * (hours - boundary) + rng.logistic(size=row_count) > 0
    return Draw({"exam.csv": pd.DataFrame({"hours": hours, "passed": passed.astype(int)})})
