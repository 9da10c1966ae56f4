"""Helpers that the answer formats share, to parse a captured answer and report a wrong format."""

from collections.abc import Iterable

import numpy as np

from ..question_spec import QuestionSpec
from .figure_models import FigureAnswer
from .labels import find_label_indices
from .models import Answer, MissingAnswer, NumericAnswer, TextAnswer, UnusableAnswer


class AnswerFormatError(Exception):
    """An answer is missing or has the wrong format. The message completes a sentence that starts with its name."""


def build_format_error(answer: Answer, expected_format: str, *, hint_if_none: str = "") -> AnswerFormatError:
    """Return the error for an answer that is not `expected_format`, a noun phrase such as "a single number"."""
    match answer:
        case MissingAnswer(why="undefined"):
            return AnswerFormatError("is not defined")
        case MissingAnswer(why="placeholder"):
            return AnswerFormatError("still holds the starter's `...`")
        case MissingAnswer():
            return AnswerFormatError(f"is None ({hint_if_none})" if hint_if_none else "is None")
        case UnusableAnswer():
            return AnswerFormatError(answer.reason)
        case NumericAnswer():
            actual_format = "a number" if len(answer.values) == 1 else f"an array of shape {answer.shape}"
        case TextAnswer():
            actual_format = "text" if len(answer.values) == 1 else f"a list of {len(answer.values)} words"
        case FigureAnswer():
            actual_format = "a plot"
        case _:
            actual_format = "a function"
    return AnswerFormatError(f"is {actual_format}, but should be {expected_format}")


def parse_array(answer: Answer, expected_format: str) -> np.ndarray:
    """Return the answer as an array of finite numbers, without its dimensions of length one."""
    if isinstance(answer, TextAnswer):  # Such as f"{slope:.4f}".
        try:
            answer = NumericAnswer(shape=(len(answer.values),), values=[float(text) for text in answer.values])
        except ValueError:
            raise build_format_error(answer, expected_format) from None
    if not isinstance(answer, NumericAnswer):
        raise build_format_error(answer, expected_format)
    array = np.reshape(answer.values, answer.shape).squeeze()
    if not np.isfinite(array).all():
        raise AnswerFormatError("holds NaN or infinity. Look for missing values, a division by zero or an overflow")
    return array


def validate_range(values: np.ndarray, spec: QuestionSpec) -> None:
    """Raise AnswerFormatError if any of `values` is outside `spec.between`."""
    lower_bound, upper_bound = spec.between
    if lower_bound is not None and values.min(initial=lower_bound) < lower_bound:
        raise AnswerFormatError(f"holds {values.min():.6g}, but cannot be less than {lower_bound:g}")
    if upper_bound is not None and values.max(initial=upper_bound) > upper_bound:
        raise AnswerFormatError(f"holds {values.max():.6g}, but cannot be more than {upper_bound:g}")


def count_data_rows(content: bytes) -> int:
    """Return the number of rows of a data file, without its header. A quoted cell may span several lines."""
    return sum(unquoted.count(b"\n") for unquoted in content.split(b'"')[::2]) - 1


def format_labeled_values(labels: Iterable[str], values: Iterable[str]) -> str:
    """Return comma-separated "label: value" pairs."""
    return ", ".join(f"{label}: {value}" for label, value in zip(labels, values, strict=True))


def reorder_by_labels(array: np.ndarray, answer: Answer, spec: QuestionSpec) -> np.ndarray:
    """Return `array` in the order of `spec.labels` if the answer's labels match them, and otherwise unchanged."""
    labels = getattr(answer, "labels", None)
    if array.shape == (len(spec.labels), 2):  # The first column may hold the labels, such as polynomial degrees.
        keys = [f"{value:g}" for value in array[:, 0]]
        if set(keys) == set(spec.labels):
            labels, array = keys, array[:, 1]
    indices = find_label_indices(labels, spec.labels, allow_partial=True)
    return array if indices is None or array.shape[:1] != (len(indices),) else array[indices]
