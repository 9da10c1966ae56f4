"""The interface of a question type, and the base class of those that compare numbers."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

import numpy as np

from autograder.checks.comparison import Comparison, get_options
from autograder.checks.tolerance import compute_relative_error, is_low_precision, is_within_tolerance, round_to_figures
from autograder.kit.answers.formats.registry import get_answer_format
from autograder.kit.answers.models import MAX_VALUE_COUNT, Answer, NumericAnswer
from autograder.kit.protocol import Call
from autograder.kit.question_spec import QUESTION_TRAITS, QuestionSpec, QuestionTraits


class QuestionType:
    """Parses an answer, compares it with an expected value, and declares how scoring treats it.

    Attributes:
        name: The key of this type in the kit's `QUESTION_TRAITS` and answer formats.
        supports_follow_through: Whether later questions can be recomputed from the student's answer.
        can_identify_method: Whether a match with another method is evidence that the student used that method.
        can_identify_mistake_alone: Whether a match identifies a step's mistake when no numeric answer depends on it.
        has_call_parameters: Whether the parameters of the question's function are call arguments, not step names.
        supports_synthetic_answers: Whether `make_synthetic_answer` is implemented.
        has_literal_value: Whether the answer key can show the expected value as JSON.
    """

    name: ClassVar[str]
    supports_follow_through: ClassVar[bool] = False
    can_identify_method: ClassVar[bool] = True
    can_identify_mistake_alone: ClassVar[bool] = False
    has_call_parameters: ClassVar[bool] = False
    supports_synthetic_answers: ClassVar[bool] = False
    has_literal_value: ClassVar[bool] = False

    @property
    def traits(self) -> QuestionTraits:
        """The properties that the kit and the gradebook also use."""
        return QUESTION_TRAITS[self.name]

    def get_spec_fields(self) -> Mapping[str, Any]:
        """Return the fields that this type adds to the question's QuestionSpec."""
        return {}

    def generate_calls(self, question_name: str, seed: object) -> list[Call]:
        """Return the arguments with which the student's answer is called. Empty unless it is a function."""
        return []

    def parse_answer(self, answer: Answer, spec: QuestionSpec, get_expected: Callable[[], Any]) -> Any:
        """Return the value to compare. Raise AnswerFormatError if `answer` has the wrong format."""
        return get_answer_format(self.name).parse_answer(answer, spec)

    def complete_expected(self, expected: Any, labeled_values: Iterable[tuple[Sequence[str], Any]]) -> Any:
        """Return `expected` with what the labels and the expected values of the scheme's other questions add."""
        return expected

    def find_exceeded_limit(self, expected: Any) -> str | None:
        """Return the fixed limit that a correct answer would exceed, as `describe_excess` words it, or None."""
        return None

    def get_format_mistake(self, answer: Answer) -> str | None:
        """Return the name of the mistake for an answer that `parse_answer` rejected, if it has one."""
        return None

    def compare_value(self, actual: Any, expected: Any) -> Comparison:
        """Compare a parsed answer with one expected value."""
        raise NotImplementedError

    def compare_options(self, actual: Any, expected: Any) -> Comparison:
        """Return the best comparison with any option of `expected`, which may be an Either."""
        comparisons = []
        for option in get_options(expected):
            comparisons.append(self.compare_value(actual, option))
            if comparisons[-1].credit == 1:
                break
        return max(comparisons, key=lambda comparison: comparison.rank)

    def find_ambiguity(self, actual: Any, count_matching_mistakes: Callable[[], int]) -> Comparison | None:
        """Return a failed comparison if a correct answer also contains competing answers."""
        return None

    def describe_value(self, actual: Any) -> str:
        """Return the predicate of a feedback sentence whose subject is the answer's name."""
        return "has a value"

    def convert_to_step_value(self, actual: Any, expected: Any) -> Any:
        """Return a parsed answer in the representation of `expected`, which the question's function returned."""
        return actual

    def is_distinctive_value(self, actual: Any) -> bool:
        """Return True if `actual` is unlikely to match a mistake by coincidence."""
        return False

    def is_placeholder_value(self, actual: Any) -> bool:
        """Return True if `actual` is a typical dummy value, which earns no follow-through."""
        return False

    def make_synthetic_answer(self, value: Any) -> Answer:
        """Return the answer that would be captured from code that computed `value`."""
        raise NotImplementedError


@dataclass(frozen=True)
class ToleranceType(QuestionType):
    """A type that compares numbers, with a relative `tolerance` and an absolute `floor`."""

    tolerance: float
    floor: float
    supports_synthetic_answers = True

    def is_close(self, actual: Any, expected: Any, *, shared_scale: bool = False) -> bool:
        return is_within_tolerance(
            np.asarray(actual).squeeze(),
            convert_expected_value(expected),
            tolerance=self.tolerance,
            floor=self.floor,
            shared_scale=shared_scale,
        )


@dataclass(frozen=True)
class NumericType(ToleranceType):
    """A type whose answer is a number or an array. Its traits have `is_numeric` set."""

    supports_follow_through = True
    has_literal_value = True

    def scale_tolerance(self, factor: float) -> Self:
        return replace(self, tolerance=self.tolerance * factor, floor=self.floor * factor)

    def is_accepted(self, actual: np.ndarray, expected: Any, *, include_rounded: bool) -> bool:
        """Return True if `actual`, or optionally `actual` rounded to three figures, matches a finite option."""
        options = [option for option in get_options(expected) if np.isfinite(np.asarray(option, dtype=float)).all()]
        candidates: Sequence[np.ndarray] = (
            (actual, round_to_figures(actual)) if include_rounded and self.tolerance else (actual,)
        )
        return bool(np.isfinite(actual).all()) and any(
            self.compare_value(candidate, option).is_correct for candidate in candidates for option in options
        )

    def find_exceeded_limit(self, expected: Any) -> str | None:
        return describe_excess(np.size(expected), MAX_VALUE_COUNT, "numbers")

    def list_aligned_pairs(self, actual: Any, expected: Any) -> list[tuple[np.ndarray, np.ndarray]]:
        """Return `actual` and one expected value as arrays, once for each valid way to pair their entries."""
        return [(np.asarray(actual, dtype=float).squeeze(), convert_expected_value(expected))]

    def compute_array_error(self, actual: np.ndarray, expected: np.ndarray) -> float:
        """Return the relative error of aligned arrays, on the scale that `tolerance` applies to."""
        return compute_relative_error(actual, expected, floor=self.floor, shared_scale=False)

    def compute_error(self, actual: Any, expected: Any) -> float:
        """Return the least relative error against any option of `expected`, or infinity if none has that shape."""
        pairs = (pair for option in get_options(expected) for pair in self.list_aligned_pairs(actual, option))
        errors = (self.compute_array_error(*pair) for pair in pairs if pair[0].shape == pair[1].shape)
        return min(errors, default=np.inf)

    def is_distinctive_value(self, actual: Any) -> bool:
        return not is_low_precision(actual)

    def is_placeholder_value(self, actual: Any) -> bool:
        return bool(np.isin(actual, (0, 1)).all())

    def make_synthetic_answer(self, value: Any) -> Answer:
        return build_numeric_answer(value)


def describe_excess(count: int, max_count: int, noun: str) -> str | None:
    """Return the predicate of a sentence that names the limit, or None if `count` is within it."""
    return f"has {count:,} {noun}, and the limit for one answer is {max_count:,}" if count > max_count else None


def convert_expected_value(expected: Any) -> np.ndarray:
    """Return `expected` as a float array without axes of length one. Raise ValueError unless it is finite."""
    array = np.asarray(expected, dtype=float).squeeze()
    if not np.isfinite(array).all():
        raise ValueError(f"the expected value is {expected!r}, which no answer can equal")
    return array


def build_numeric_answer(value: Any) -> NumericAnswer:
    array = np.asarray(value, dtype=float)
    return NumericAnswer(shape=array.shape, values=array.ravel().tolist())
