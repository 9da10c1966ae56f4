"""The answer format of a written question."""

from collections.abc import Mapping, Sequence
from typing import Any

from ...base import truncate_text
from ...protocol import Call
from ...question_spec import QuestionSpec
from ..models import MAX_WRITTEN_LENGTH, Answer, TextAnswer
from ..parsing import AnswerFormatError, build_format_error
from .base import AnswerFormat

LENGTH_LIMIT_MESSAGE = f"is longer than the limit of {MAX_WRITTEN_LENGTH:,} characters"


def build_written_answer(text: str) -> TextAnswer:
    """Return `text` as an answer. Text over the limit is cut one character after it, so that the cut is known."""
    return TextAnswer(values=[truncate_text(text, MAX_WRITTEN_LENGTH + 1)])


def get_answer_text(answer: Answer) -> str:
    """Return the answer's strings joined with newlines, or "" if it is blank or is not text."""
    text = "\n".join(answer.values) if isinstance(answer, TextAnswer) else ""
    return text if text.strip() else ""


class WrittenFormat(AnswerFormat):
    """Text that is not blank. The strings of a list or a dict are joined with newlines."""

    def capture_answer(self, namespace: Mapping[str, Any], name: str, calls: Sequence[Call] = ()) -> Answer:
        value: Any = namespace.get(name)
        items = list(value.values()) if type(value) is dict else value if type(value) in (list, tuple) else [value]
        # The default capture cuts each string to the length of a message.
        if items and all(isinstance(item, str) for item in items):
            return build_written_answer("\n".join(items))
        return super().capture_answer(namespace, name, calls)

    def parse_answer(self, answer: Answer, spec: QuestionSpec) -> str:
        if not (text := get_answer_text(answer)):
            raise build_format_error(answer, "some text")
        if len(text) > MAX_WRITTEN_LENGTH:
            return f"{text[:MAX_WRITTEN_LENGTH]}\n\n[This answer {LENGTH_LIMIT_MESSAGE}. The submission has the rest.]"
        return text

    def validate_and_describe(self, answer: Answer, spec: QuestionSpec, data_files: Mapping[str, bytes]) -> str:
        text = self.parse_answer(answer, spec)
        if len(text) > MAX_WRITTEN_LENGTH:
            raise AnswerFormatError(f"{LENGTH_LIMIT_MESSAGE}. Shorten it")
        return f"is text of {len(text.split())} words"
