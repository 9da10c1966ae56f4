"""The answer format of a multiple-choice question."""

from collections.abc import Mapping

from ...question_spec import QuestionSpec
from ..labels import find_label_indices
from ..models import Answer, NumericAnswer, TextAnswer
from ..options import find_option
from ..parsing import AnswerFormatError, build_format_error, format_labeled_values
from .base import AnswerFormat


class ChoiceFormat(AnswerFormat):
    """One of the question's options, or one option for each of its labels."""

    def parse_answer(self, answer: Answer, spec: QuestionSpec) -> list[str]:
        """Return the selected options, spelled as in `spec.options` and in the order of `spec.labels`."""
        option_list = ", ".join(repr(option) for option in spec.options)
        expected_format = f"one of {option_list}"
        if spec.labels:
            expected_format = f"a dict from each of {', '.join(spec.labels)} to {expected_format}"
        if not isinstance(answer, TextAnswer | NumericAnswer) or len(answer.values) != max(len(spec.labels), 1):
            raise build_format_error(answer, expected_format)
        values: list[str | float] = list(answer.values)
        if spec.labels and answer.labels is not None:
            indices = find_label_indices(answer.labels, spec.labels)
            if indices is None:
                raise AnswerFormatError(f"has the keys {', '.join(answer.labels)}, but should be {expected_format}")
            values = [values[index] for index in indices]
        selected_options = []
        for value in values:
            option = find_option(value, spec.options)
            if option is None:
                text = value if isinstance(value, str) else f"{value:g}"
                raise AnswerFormatError(f"holds {text[:60]!r}, which is not one of {option_list}")
            selected_options.append(option)
        return selected_options

    def validate_and_describe(self, answer: Answer, spec: QuestionSpec, data_files: Mapping[str, bytes]) -> str:
        selected_options = self.parse_answer(answer, spec)
        if spec.labels:
            return f"is read as {format_labeled_values(spec.labels, selected_options)}"
        return f"is {selected_options[0]}"
