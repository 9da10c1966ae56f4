"""The Palmer penguins data set: 344 penguins measured at Palmer Station, Antarctica, in 2007-2009.

The data are CC0. Horst, Hill and Gorman (2020), doi:10.5281/zenodo.3960218, packaged them from
Gorman, Williams and Fraser (2014), doi:10.1371/journal.pone.0090081.
"""

from functools import cache
from pathlib import Path

import pandas as pd


@cache
def _read_penguins_csv() -> pd.DataFrame:
    return pd.read_csv(Path(__file__).parent / "data" / "penguins.csv")


def load_penguins() -> pd.DataFrame:
    """Return a copy of the complete Palmer penguins data set.

    Returns:
        A DataFrame with one row for each penguin and the columns `species`, `island`, `bill_length_mm`,
        `bill_depth_mm`, `flipper_length_mm`, `body_mass_g`, `sex` and `year`. Missing values are NaN.

    Example:
        >>> penguins = load_penguins()
        >>> penguins.shape
        (344, 8)
        >>> len(penguins.dropna())
        333
    """
    return _read_penguins_csv().copy()
