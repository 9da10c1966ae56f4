"""Decides which of staff's scores applies to an answer, and applies it."""

from collections.abc import Sequence

from autograder.gradebook.models import Adjustment, AdjustmentKind, Submission
from autograder.kit.question_spec import QuestionSpec
from autograder.results import QuestionResult


def find_active_adjustment(
    adjustments: Sequence[Adjustment], kind: AdjustmentKind, question_name: str | None = None
) -> Adjustment | None:
    """Return the latest adjustment of this kind for this question, unless it is a withdrawal."""
    for adjustment in reversed(adjustments):
        if (adjustment.kind, adjustment.question_name) == (kind, question_name):
            return None if adjustment.is_withdrawal else adjustment
    return None


def find_question_override(
    spec: QuestionSpec, submission: Submission, submissions: Sequence[Submission], adjustments: Sequence[Adjustment]
) -> Adjustment | None:
    """Return the score that staff gave to this question of `submission`.

    A manual score belongs to the answer that was read, so it applies to each submission with that answer and to no
    other. An override of an automatic score applies to every submission.
    """
    if spec.is_manual and adjustments:
        same_answer_ids = {other.id for other in submissions if _has_same_answer(spec.name, submission, other)}
        adjustments = [adjustment for adjustment in adjustments if adjustment.submission_id in same_answer_ids]
    return find_active_adjustment(adjustments, "override", spec.name)


def apply_override(
    result: QuestionResult, override: Adjustment, *, is_manual: bool, is_other_work: bool
) -> QuestionResult:
    """An override that raised a score is a minimum. One that lowered it is a maximum for the student's other work."""
    score = override.scale_score(result.max_score)
    is_superseded = result.score >= score if override.is_minimum else is_other_work and result.score < score
    if is_superseded and not is_manual:
        return result
    staff_feedback = f"Scored by staff: {override.comment}" if override.comment else "Scored by staff."
    if is_manual or score == result.max_score:
        return result.model_copy(update={"score": score, "mistake": None, "feedback": staff_feedback})
    return result.model_copy(update={"score": score, "feedback": f"{result.feedback}\n{staff_feedback}".strip()})


def _has_same_answer(question_name: str, first: Submission, second: Submission) -> bool:
    if first.id == second.id:
        return True
    first_result, second_result = first.find_question_result(question_name), second.find_question_result(question_name)
    if first_result is None or second_result is None or first.variant_id != second.variant_id:
        return False
    if first_result.needs_staff != second_result.needs_staff:
        return False
    if first_result.answer_text is None or second_result.answer_text is None:
        return not first_result.needs_staff  # Both are unanswered. An answer whose text is unknown equals no other.
    return first_result.answer_text.split() == second_result.answer_text.split()
