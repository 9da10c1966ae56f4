"""Questions whose answer is a function."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from autograder.checks.alignment import LabeledArray, build_labeled_array
from autograder.checks.comparison import CORRECT, Comparison
from autograder.checks.question_types.base import ToleranceType, build_numeric_answer, describe_excess
from autograder.kit.answers.formats.function import FunctionFormat
from autograder.kit.answers.models import MAX_CALL_COUNT, MAX_VALUE_COUNT, Answer, FunctionAnswer
from autograder.kit.call_arguments import encode_argument
from autograder.kit.protocol import Call
from autograder.kit.question_spec import QuestionSpec
from autograder.utils.seeding import create_random_state

InputGenerator = Callable[[np.random.RandomState], Sequence[tuple[Any, ...]]]


@dataclass(frozen=True)
class FunctionType(ToleranceType):
    """The expected value and the parsed answer are lists, with one return value for each call."""

    generate_inputs: InputGenerator
    labels: tuple[str, ...]
    name = "function"
    has_call_parameters = True

    def get_spec_fields(self) -> Mapping[str, Any]:
        return {"labels": self.labels}

    def generate_calls(self, question_name: str, seed: object) -> list[Call]:
        inputs = self.generate_inputs(create_random_state("inputs", question_name, seed))
        return [list(map(encode_argument, call)) for call in inputs]

    def parse_answer(self, answer: Answer, spec: QuestionSpec, get_expected: Callable[[], Any]) -> list[LabeledArray]:
        arrays = FunctionFormat().parse_answer(answer, spec, len(get_expected()))
        assert isinstance(answer, FunctionAnswer)
        return [build_labeled_array(array, result, spec) for array, result in zip(arrays, answer.results, strict=True)]

    def find_exceeded_limit(self, expected: Any) -> str | None:
        return describe_excess(len(expected), MAX_CALL_COUNT, "calls") or describe_excess(
            sum(map(np.size, expected)), MAX_VALUE_COUNT, "numbers"
        )

    def compare_value(self, actual: list[LabeledArray], expected: Any) -> Comparison:
        failure_count = sum(
            not any(self.is_close(array, expected_result) for array in result.list_arrangements(expected_result))
            for result, expected_result in zip(actual, expected, strict=True)
        )
        if not failure_count:
            return CORRECT
        return Comparison(False, 0, f"returns the wrong result for {failure_count} of {len(actual)} new inputs")

    def describe_value(self, actual: list[LabeledArray]) -> str:
        return "returns the wrong result"

    def make_synthetic_answer(self, value: Any) -> Answer:
        return FunctionAnswer(results=[build_numeric_answer(result) for result in value])
