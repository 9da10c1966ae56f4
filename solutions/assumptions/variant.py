"""Generates five responses that each violate at most one assumption, and a line with one influential row."""

import numpy as np
import pandas as pd

from autograder.variants import Draw
from autograder.variants.noise import carried_over, made_normal

VIOLATIONS = ["none", "unequal variance", "non-normal", "time", "space"]
INFLUENCE_ROW_COUNT = 30


def generate(plan: np.random.RandomState, rng: np.random.RandomState) -> Draw:
    row_count = plan.randint(120, 141)
    violations = dict(zip("abcde", plan.permutation(VIOLATIONS), strict=True))

    x = rng.uniform(1, 3.5, row_count).round(2)
    # Each grid cell has at most one point, so that points do not overlap on the map.
    grid_cells = rng.choice(144, row_count, replace=False)
    east, north = ((8 * cell_index + rng.uniform(1, 7, row_count)).round(1) for cell_index in divmod(grid_cells, 12))
    spatial_signal = np.sin(east / 14 + rng.uniform(0, 6)) + np.sin(north / 14 + rng.uniform(0, 6))
    errors = {
        "none": rng.normal(size=row_count),
        "unequal variance": made_normal(rng, (x - 0.6) * rng.normal(size=row_count)),
        "non-normal": 3.5 * (rng.uniform(size=row_count) ** 3 - 0.25),
        "time": made_normal(rng, carried_over(rng, row_count, 0.75)),
        "space": made_normal(rng, spatial_signal + rng.normal(0, 0.25, row_count)),
    }
    responses = {
        fleet: (rng.uniform(38, 46) - rng.uniform(4, 7) * x + 2 * errors[violation]).round(2)
        for fleet, violation in violations.items()
    }
    samples = pd.DataFrame({"x": x, "east": east, "north": north, **responses})
    return Draw({"samples.csv": samples, "influence.csv": generate_influence_data(rng)}, {"planted": violations})


def generate_influence_data(rng: np.random.RandomState) -> pd.DataFrame:
    """Return data in which different rows have the largest leverage, residual and Cook's distance."""
    x, errors = rng.uniform(8, 16, INFLUENCE_ROW_COUNT), rng.normal(size=INFLUENCE_ROW_COUNT)
    leverage_index, outlier_index, influential_index = rng.choice(INFLUENCE_ROW_COUNT - 1, 3, replace=False)
    offset = rng.choice([-1, 1]) * rng.choice([3.6, 3.9, 4.2, 8.5])
    x[leverage_index], errors[leverage_index] = rng.uniform(0.5, 1.5), -0.3 * offset
    x[outlier_index], errors[outlier_index] = rng.uniform(11.5, 12.5), rng.choice([-1, 1]) * abs(offset)
    x[influential_index], errors[influential_index] = rng.uniform(20.5, 21.5) + (abs(offset) > 5), offset
    return pd.DataFrame({"x": x.round(2), "y": (rng.uniform(10, 20) + rng.uniform(1, 2) * x + errors).round(2)})
