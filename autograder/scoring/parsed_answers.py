"""A run's answers, parsed once so that they can be compared with many expected values."""

from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np

from autograder.checks.comparison import Comparison
from autograder.checks.scheme import Mistake, Question
from autograder.kit.answers.parsing import AnswerFormatError
from autograder.kit.protocol import CaptureTime, Run
from autograder.scoring.evaluator import EVALUATION_ERRORS, SchemeEvaluator


@dataclass(frozen=True)
class ComparedAnswer:
    """The better of an answer's captured values, and its comparison with one expected value."""

    comparison: Comparison
    value: Any
    capture_time: CaptureTime = "final"
    expected: Any = None


class ParsedAnswers:
    def __init__(self, evaluator: SchemeEvaluator, run: Run) -> None:
        self.run, self._evaluator = run, evaluator
        self._values: dict[Question, dict[CaptureTime, Any]] = {}
        self._format_errors: dict[Question, str] = {}
        for question in evaluator.scheme.questions:
            spec, values = question.spec, self._values.setdefault(question, {})
            get_expected = partial(evaluator.__getitem__, question.name)
            for capture_time, answer in run.get_answer_values(spec.name, final_only=spec.uses_final_value_only).items():
                try:
                    values[capture_time] = question.question_type.parse_answer(answer, spec, get_expected)
                except AnswerFormatError as error:
                    self._format_errors.setdefault(question, str(error))

    def get_format_error(self, question: Question) -> str:
        return self._format_errors[question]

    def get_values(self, question: Question) -> dict[CaptureTime, Any]:
        """Return the answer's parsed values that have a valid format."""
        return self._values[question]

    def get_numeric_values(self) -> dict[str, Any]:
        """Return each numeric answer by name, as it was at its last `check` if it changed after that."""
        return dict(self._numeric_values)

    @cached_property
    def _numeric_values(self) -> dict[str, Any]:
        return {
            question.name: self._evaluator.convert_answer(question, [*values.values()][-1])
            for question, values in self._values.items()
            if question.is_numeric and values
        }

    def has_distinctive_value(self, question: Question) -> bool:
        return any(map(question.question_type.is_distinctive_value, self._values[question].values()))

    def compare_answer(self, question: Question, expected: Any) -> ComparedAnswer | None:
        """Return the best comparison with `expected`, or None if the answer has no value in a valid format."""
        labeled_values = (
            (other.spec.labels, self._evaluator.get_primary_value(other.name))
            for other in self._evaluator.scheme.questions
            if other.is_numeric and other.spec.labels
        )
        expected = question.question_type.complete_expected(expected, labeled_values)
        candidates = [
            ComparedAnswer(question.question_type.compare_options(value, expected), value, capture_time, expected)
            for capture_time, value in self._values[question].items()
        ]
        return max(candidates, key=lambda candidate: candidate.comparison.rank, default=None)

    def find_match(
        self, question: Question, evaluator: SchemeEvaluator, mistake: Mistake | None = None
    ) -> ComparedAnswer | None:
        """Return the answer if it equals the value that `evaluator` computes, with `mistake` applied if given."""
        try:
            with np.errstate(all="ignore"):
                expected = (
                    evaluator.evaluate_formula(mistake, question, self.get_numeric_values())
                    if mistake
                    else evaluator[question.name]
                )
                answer = None if expected is None else self.compare_answer(question, expected)
        except EVALUATION_ERRORS:
            if evaluator.is_correct_method:
                raise
            return None
        return answer if answer is not None and answer.comparison.is_correct else None
