"""Maps each question type to its answer format."""

from .base import AnswerFormat
from .choice import ChoiceFormat
from .function import FunctionFormat
from .number import NumberFormat
from .plot import PlotFormat
from .vector import VectorFormat
from .written import WrittenFormat

# An otter question has no format, because its own test file validates and scores it.
ANSWER_FORMATS: dict[str, AnswerFormat] = {
    "number": NumberFormat(),
    "vector": VectorFormat(),
    "choice": ChoiceFormat(),
    "function": FunctionFormat(),
    "plot": PlotFormat(),
    "written": WrittenFormat(),
}


def get_answer_format(kind: str) -> AnswerFormat:
    """Return the answer format of the question type `kind`. Raise ValueError if it has none."""
    if kind not in ANSWER_FORMATS:
        raise ValueError(f"question type {kind!r} has no answer format; expected one of {', '.join(ANSWER_FORMATS)}")
    return ANSWER_FORMATS[kind]
