"""The answer format of a vector question."""

from collections.abc import Mapping

import numpy as np

from ...question_spec import QuestionSpec
from ..models import Answer
from ..parsing import (
    AnswerFormatError,
    count_data_rows,
    format_labeled_values,
    parse_array,
    reorder_by_labels,
    validate_range,
)
from .base import AnswerFormat


class VectorFormat(AnswerFormat):
    """An array of finite numbers. Labeled entries are sorted into the order of the question's labels."""

    def parse_answer(self, answer: Answer, spec: QuestionSpec) -> np.ndarray:
        return reorder_by_labels(np.atleast_1d(parse_array(answer, "a list or array of numbers")), answer, spec)

    def validate_and_describe(self, answer: Answer, spec: QuestionSpec, data_files: Mapping[str, bytes]) -> str:
        array = self.parse_answer(answer, spec)
        _validate_length(array, spec, data_files)
        validate_range(array, spec)
        if spec.labels:
            return f"is read as {format_labeled_values(spec.labels, (f'{value:.6g}' for value in array))}"
        return f"has {' × '.join(map(str, array.shape))} numbers"


def _validate_length(array: np.ndarray, spec: QuestionSpec, data_files: Mapping[str, bytes]) -> None:
    """Raise AnswerFormatError unless `array` has one entry per label, and one per row of the file `spec.rows`."""
    if spec.labels and array.shape != (len(spec.labels),):
        raise AnswerFormatError(
            f"has shape {array.shape}, but should hold {len(spec.labels)} numbers: {', '.join(spec.labels)}"
        )
    if spec.rows is not None and spec.rows in data_files:
        row_count = count_data_rows(data_files[spec.rows])
        if len(array) != row_count or array.shape == (row_count, row_count):
            raise AnswerFormatError(
                f"has shape {array.shape}, but should have one entry for each of the {row_count} rows of {spec.rows}"
            )
