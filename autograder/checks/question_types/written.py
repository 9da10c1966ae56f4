"""Questions whose answer is text that staff score."""

from typing import Any

from autograder.checks.comparison import Comparison
from autograder.checks.question_types.base import QuestionType
from autograder.kit.answers.formats.written import LENGTH_LIMIT_MESSAGE
from autograder.kit.answers.models import MAX_WRITTEN_LENGTH


class WrittenType(QuestionType):
    name = "written"

    def compare_value(self, actual: str, expected: Any) -> Comparison:
        if len(actual) > MAX_WRITTEN_LENGTH:
            return Comparison(False, 0, f"is scored by staff. It {LENGTH_LIMIT_MESSAGE}, and was cut there")
        return Comparison(False, 0, "is scored by staff")
