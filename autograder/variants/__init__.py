"""Per-student data: the generator API, and the generation and validation of variants."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Draw:
    """The return value of `generate(plan, rng)` in an assignment's `variant.py`.

    Both arguments of `generate` are `numpy.random.RandomState`s. Draw sizes, columns and facts from `plan`, and
    values from `rng`: the holdout data come from the same `plan` and another `rng`.

    Args:
        files: A DataFrame for each data file, by a name that ends in `.csv`.
        facts: JSON-serializable values that the checks can name as parameters. Students never receive them.

    Example:
        >>> import pandas as pd
        >>> def generate(plan, rng):
        ...     x = rng.uniform(0, 10, plan.randint(30, 50)).round(2)
        ...     y = (1 + 2 * x + rng.normal(size=len(x))).round(2)
        ...     return Draw({"points.csv": pd.DataFrame({"x": x, "y": y})})
    """

    files: dict[str, Any]
    facts: dict[str, Any] = field(default_factory=dict)
