"""Multiple-choice questions."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from autograder.checks.comparison import CORRECT, INCORRECT, Comparison
from autograder.checks.question_types.base import QuestionType, describe_excess
from autograder.kit.answers.models import MAX_STRING_COUNT, Answer, TextAnswer
from autograder.kit.answers.options import normalize_option


@dataclass(frozen=True)
class ChoiceType(QuestionType):
    """The answer is one of `options` or, with `keys`, a dict from each key to an option."""

    options: tuple[str, ...]
    keys: tuple[str, ...]
    name = "choice"
    supports_follow_through = True
    can_identify_method = False  # With few options, a choice often matches a method by coincidence.
    supports_synthetic_answers = True
    has_literal_value = True

    def __post_init__(self) -> None:
        option_by_key: dict[str, str] = {}
        for option in self.options:
            if (key := normalize_option(option)) in option_by_key:
                raise ValueError(
                    f"The options {option_by_key[key]!r} and {option!r} cannot be told apart, because answers are "
                    "matched without case, spacing or sentence punctuation. Reword one."
                )
            option_by_key[key] = option
        if len(set(self.keys)) < len(self.keys):
            raise ValueError(f"keys={list(self.keys)} repeats a key. Give each part its own.")

    def find_exceeded_limit(self, expected: Any) -> str | None:
        return describe_excess(len(self.keys), MAX_STRING_COUNT, "keys")

    def get_spec_fields(self) -> Mapping[str, Any]:
        return {"labels": self.keys, "options": self.options}

    def compare_value(self, actual: list[str], expected: Any) -> Comparison:
        expected_options = self._list_selected_options(expected)
        if not set(expected_options) <= set(self.options) or len(expected_options) != max(len(self.keys), 1):
            raise ValueError(f"the expected value is {expected!r}, but the options are {self.options}")
        if actual == expected_options:
            return CORRECT
        if not self.keys:
            return INCORRECT
        if len(set(actual)) == 1:
            return Comparison(False, 0, f"gives {actual[0]!r} for everything")
        wrong_keys = [key for index, key in enumerate(self.keys) if actual[index] != expected_options[index]]
        return Comparison(False, 1 - len(wrong_keys) / len(self.keys), f"is wrong for {', '.join(wrong_keys)}")

    def describe_value(self, actual: list[str]) -> str:
        return f"is {', '.join(actual)}"

    def convert_to_step_value(self, actual: list[str], expected: Any) -> Any:
        return dict(zip(self.keys, actual, strict=True)) if self.keys else actual[0]

    def make_synthetic_answer(self, value: Any) -> Answer:
        return TextAnswer(values=self._list_selected_options(value))

    def _list_selected_options(self, value: Any) -> list[str]:
        return [str(value[key]) for key in self.keys] if isinstance(value, Mapping) else [str(value)]
