"""The interface that each question type implements in the kit."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any

from ...protocol import Call
from ...question_spec import QuestionSpec
from ..models import Answer


class AnswerFormat(ABC):
    """How the answers of one question type are captured, parsed and validated.

    The self-check and the hidden checks both call `parse_answer`, so they accept exactly the same answers.
    """

    def capture_answer(self, namespace: Mapping[str, Any], name: str, calls: Sequence[Call] = ()) -> Answer:
        """Return the serialized value of the variable `name`. This runs in the student's process."""
        # The capture module imports pandas and pyplot, which a process that only parses answers does not need.
        from ..capture import capture_variable

        return capture_variable(namespace, name, calls)

    @abstractmethod
    def parse_answer(self, answer: Answer, spec: QuestionSpec) -> Any:
        """Return the value to compare with the expected value, or raise AnswerFormatError."""

    @abstractmethod
    def validate_and_describe(self, answer: Answer, spec: QuestionSpec, data_files: Mapping[str, bytes]) -> str:
        """Return the self-check's description of a valid answer, or raise AnswerFormatError.

        The description completes a sentence that starts with the answer's name. `data_files` is keyed by file name.
        """
