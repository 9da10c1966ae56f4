"""Samples the Palmer penguins, always with missing values, and generates one new penguin that may be out of range."""

import numpy as np
import pandas as pd

from autograder.variants import Draw
from shared.penguins import load_penguins

PENGUINS = load_penguins().astype({"flipper_length_mm": "Int64", "body_mass_g": "Int64"})
IS_MASS_MISSING = PENGUINS["body_mass_g"].isna().to_numpy()
IS_ONLY_SEX_MISSING = PENGUINS["sex"].isna().to_numpy() & ~IS_MASS_MISSING
# Bill and flipper lengths, in millimeters: a small and a large penguin, then two outside the observed range.
NEW_PENGUIN_MEASUREMENTS = [(39, 186), (48, 217), (35, 160), (54, 243)]


def generate(plan: np.random.RandomState, rng: np.random.RandomState) -> Draw:
    strata = [
        (~IS_MASS_MISSING & ~IS_ONLY_SEX_MISSING, plan.randint(110, 161)),
        (IS_ONLY_SEX_MISSING, plan.randint(3, 9)),
        (IS_MASS_MISSING, 2),
    ]
    row_indices = np.concatenate(
        [rng.choice(np.flatnonzero(mask), sample_size, replace=False) for mask, sample_size in strata]
    )
    bill, flipper = NEW_PENGUIN_MEASUREMENTS[rng.randint(len(NEW_PENGUIN_MEASUREMENTS))]
    new_penguin = {
        "bill_length_mm": [round(bill + rng.uniform(-2, 2), 1)],
        "flipper_length_mm": [flipper + rng.randint(-4, 5)],
    }
    return Draw({"penguins.csv": PENGUINS.iloc[np.sort(row_indices)], "new_penguin.csv": pd.DataFrame(new_penguin)})
