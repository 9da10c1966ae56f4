"""The answer format of a function question."""

from collections.abc import Mapping

import numpy as np

from ...question_spec import QuestionSpec
from ..models import Answer, FunctionAnswer, MissingAnswer, UnusableAnswer
from ..parsing import AnswerFormatError, build_format_error, parse_array, reorder_by_labels
from .base import AnswerFormat


class FunctionFormat(AnswerFormat):
    """A function that returns finite numbers for each call."""

    def parse_answer(self, answer: Answer, spec: QuestionSpec, call_count: int | None = None) -> list[np.ndarray]:
        """Return the result of each call. If `call_count` is given, the answer must have that many results."""
        if not isinstance(answer, FunctionAnswer) or call_count not in (None, len(answer.results)):
            raise build_format_error(answer, "a function")
        arrays = []
        for result in answer.results:
            if isinstance(result, MissingAnswer):
                raise AnswerFormatError("returns nothing yet. End it with a `return` statement that gives the result")
            try:
                arrays.append(reorder_by_labels(parse_array(result, "numbers"), result, spec))
            except AnswerFormatError as error:
                message = str(error) if isinstance(result, UnusableAnswer) else f"returns a value that {error}"
                raise AnswerFormatError(message) from None
        return arrays

    def validate_and_describe(self, answer: Answer, spec: QuestionSpec, data_files: Mapping[str, bytes]) -> str:
        self.parse_answer(answer, spec)
        return "is a function that returns numbers"
