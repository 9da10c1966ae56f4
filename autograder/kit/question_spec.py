"""A question without its expected value, and the traits of each question type. Imports no scientific library."""

from collections.abc import Iterable
from dataclasses import dataclass

from pydantic import Field, field_validator

from .base import FrozenModel
from .protocol import Call


@dataclass(frozen=True)
class QuestionTraits:
    """The behavior of a question type that other modules need to know.

    Attributes:
        is_numeric: The answer is a number or an array computed from the data, so the holdout run captures it again.
        is_manual: Staff score the answer.
        uses_final_value_only: The value at the last `check` call is not scored, since it would be a second guess.
    """

    is_numeric: bool = False
    is_manual: bool = False
    uses_final_value_only: bool = False


QUESTION_TRAITS: dict[str, QuestionTraits] = {
    "number": QuestionTraits(is_numeric=True),
    "vector": QuestionTraits(is_numeric=True),
    "choice": QuestionTraits(uses_final_value_only=True),
    "function": QuestionTraits(),
    "plot": QuestionTraits(),
    "written": QuestionTraits(is_manual=True, uses_final_value_only=True),
    "otter": QuestionTraits(),
}


class QuestionSpec(FrozenModel):
    """The public description of a question. Handouts include it, so it holds no expected value.

    It is stored in manifests and gradebooks, so its field names change only with a migration.

    Attributes:
        kind: The question type, a key of `QUESTION_TRAITS`.
        points: The maximum score.
        labels: The names of the entries of a vector, or the keys of a choice with several parts.
        rows: The name of the data file that has one row for each entry of the vector.
        options: The valid values of a choice.
        between: The inclusive lower and upper bounds of a numeric answer.
        examples: The calls that the self-check makes to a function.
    """

    name: str
    kind: str
    points: float
    prompt: str
    labels: tuple[str, ...] = ()
    rows: str | None = None
    options: tuple[str, ...] = ()
    between: tuple[float | None, float | None] = (None, None)
    examples: list[Call] = Field(default_factory=list)

    @field_validator("kind")
    @classmethod
    def _validate_kind(cls, kind: str) -> str:
        if kind not in QUESTION_TRAITS:
            raise ValueError(f"unknown question type {kind!r}; expected one of {', '.join(QUESTION_TRAITS)}")
        return kind

    @property
    def is_numeric(self) -> bool:
        return QUESTION_TRAITS[self.kind].is_numeric

    @property
    def is_manual(self) -> bool:
        return QUESTION_TRAITS[self.kind].is_manual

    @property
    def uses_final_value_only(self) -> bool:
        return QUESTION_TRAITS[self.kind].uses_final_value_only


def compute_max_score(specs: Iterable[QuestionSpec]) -> float:
    """Return the total points of `specs`, rounded to remove floating-point error."""
    return round(sum(spec.points for spec in specs), 6)
