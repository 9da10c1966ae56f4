"""Questions whose answer is one number."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from autograder.checks.comparison import CORRECT, INCORRECT, Comparison
from autograder.checks.question_types.base import NumericType


@dataclass(frozen=True)
class NumberType(NumericType):
    name = "number"

    def compare_value(self, actual: float, expected: Any) -> Comparison:
        if np.size(expected) != 1:
            raise ValueError(f"a number question must return one number, not {np.size(expected)}")
        return CORRECT if self.is_close(actual, expected) else INCORRECT

    def describe_value(self, actual: float) -> str:
        return f"is {actual:.6g}"
