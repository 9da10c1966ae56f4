"""Generates salaries with correlated predictors. Education and performance may each be significant or not."""

import numpy as np
import pandas as pd

from autograder.variants import Draw


def generate(plan: np.random.RandomState, rng: np.random.RandomState) -> Draw:
    row_count = plan.randint(30, 43)
    experience = rng.uniform(0, 25, row_count).round(1)
    education = (17.5 - 0.14 * experience + rng.normal(0, 1.7, row_count)).round().astype(int)
    performance = (5 + 0.11 * experience + rng.normal(0, 1, row_count)).clip(1, 10).round(1)
    mean_salary = (
        25
        + rng.uniform(0.8, 1.2) * experience
        + rng.choice([1.1, 2.3]) * education
        + rng.choice([1.8, 3.9]) * performance
    )
    predictors = {"experience": experience, "education": education, "performance": performance}
    salary = (mean_salary + rng.normal(0, 8, row_count)).round(1)
    return Draw({"salaries.csv": pd.DataFrame({**predictors, "salary": salary})})
