"""Why a question received its credit, and the conversion of those outcomes to scores and feedback."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from autograder.checks.scheme import Question
from autograder.results import QuestionResult
from autograder.scoring.mistake_matching import MistakeMatch
from autograder.scoring.parsed_answers import ComparedAnswer


@dataclass(frozen=True)
class Outcome:
    """The classification of one answer.

    Attributes:
        question: The question that was answered.
        answer: The answer's value, with the comparison that gives its credit.
        explanation: Feedback that follows the comparison's message.
        is_source: Whether later answers may earn follow-through from this one.
        is_exact: Whether the answer is correct in itself, and not by follow-through from a wrong answer.
        min_credit: The credit from the direct comparison, which an explanation never reduces.
        step_mistake: The mistake whose penalty this answer shares with the others that it explains.
        needs_staff: Whether staff must score the answer.
    """

    question: Question
    answer: ComparedAnswer
    explanation: str = ""
    is_source: bool = False
    is_exact: bool = False
    min_credit: float = 0
    step_mistake: MistakeMatch | None = None
    needs_staff: bool = False

    @property
    def is_fully_correct(self) -> bool:
        """True if the answer has full credit and needs no feedback."""
        return self.is_exact and self.answer.comparison.credit == 1


def build_question_results(outcomes: Sequence[Outcome]) -> list[QuestionResult]:
    """Compute the scores. One mistake in a step is deducted once: the answers that it explains share its penalty."""
    answer_counts = Counter(outcome.step_mistake for outcome in outcomes)
    return [_build_question_result(outcome, answer_counts[outcome.step_mistake]) for outcome in outcomes]


def _build_question_result(outcome: Outcome, shared_penalty_count: int) -> QuestionResult:
    question, comparison = outcome.question, outcome.answer.comparison
    if match := outcome.step_mistake:
        mistake_credit = 1 - (1 - match.mistake.credit) / shared_penalty_count
        presentation_credit = match.explained_answers[question.name].comparison.credit
        score = round(question.max_score * mistake_credit * presentation_credit, 2)
    else:
        credit = max(comparison.credit, outcome.min_credit)
        score = question.max_score if credit == 1 else round(question.max_score * credit, 2)
    sentence = f"`{question.name}` {comparison.message}." if comparison.message else ""
    return QuestionResult(
        name=question.name,
        score=score,
        max_score=question.max_score,
        mistake=comparison.mistake,
        feedback=f"{sentence} {outcome.explanation}".strip(),
        needs_staff=outcome.needs_staff,
        counted=outcome.answer.capture_time,
        answer_text=outcome.answer.value if outcome.needs_staff else None,
    )
