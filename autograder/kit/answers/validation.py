"""Validates an answer's type, shape and range. This uses no expected value, so it cannot reveal one."""

from collections.abc import Mapping

from ..protocol import Run
from ..question_spec import QuestionSpec
from .formats.registry import get_answer_format
from .models import Answer
from .parsing import AnswerFormatError

NOT_A_GRADE_NOTICE = "This checks format only, not whether an answer is right. It is not your grade."


def validate_answer(spec: QuestionSpec, answer: Answer, data_files: Mapping[str, bytes]) -> tuple[bool, str]:
    """Return whether the answer's format is valid, and a message that describes the answer or the error."""
    try:
        return True, f"`{spec.name}` {get_answer_format(spec.kind).validate_and_describe(answer, spec, data_files)}."
    except AnswerFormatError as error:
        return False, f"`{spec.name}` {error}."


def validate_run_answer(spec: QuestionSpec, run: Run, data_files: Mapping[str, bytes]) -> tuple[bool, str]:
    """Validate each value in `run` that would be scored. Return the first valid result, or else the first result."""
    answers = run.get_answer_values(spec.name, final_only=spec.uses_final_value_only).values()
    return max((validate_answer(spec, answer, data_files) for answer in answers), key=lambda result: result[0])
