"""The answer format of a number question."""

from collections.abc import Mapping

import numpy as np

from ...question_spec import QuestionSpec
from ..models import Answer
from ..parsing import build_format_error, parse_array, validate_range
from .base import AnswerFormat

_EXPECTED_FORMAT = "a single number"


class NumberFormat(AnswerFormat):
    """One finite number. An array with one element, or a numeric string, is also accepted."""

    def parse_answer(self, answer: Answer, spec: QuestionSpec) -> float:
        array = parse_array(answer, _EXPECTED_FORMAT)
        if array.ndim:
            raise build_format_error(answer, _EXPECTED_FORMAT)
        return float(array)

    def validate_and_describe(self, answer: Answer, spec: QuestionSpec, data_files: Mapping[str, bytes]) -> str:
        value = self.parse_answer(answer, spec)
        validate_range(np.array(value), spec)
        return f"is a number, {value:.6g}"
