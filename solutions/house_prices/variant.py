"""Generates a small sample of house prices, so that using z for t, or n for n − 2, changes the answers measurably."""

import numpy as np
import pandas as pd

from autograder.variants import Draw


def generate(plan: np.random.RandomState, rng: np.random.RandomState) -> Draw:
    row_count = plan.randint(13, 19)
    size = 55 + rng.choice(136, row_count, replace=False)
    noise_sd = rng.uniform(26, 34)
    # The mean price at size 120 is 0, 1.3 or 3 noise standard deviations above or below 300.
    mean_price_at_120 = 300 + noise_sd * rng.choice([-3, -1.3, 0, 0, 1.3, 3, -3, 3])
    price = mean_price_at_120 + rng.uniform(0.9, 1.4) * (size - 120) + rng.normal(0, noise_sd, row_count)
    return Draw({"houses.csv": pd.DataFrame({"size": size, "price": price.round(1)})})
