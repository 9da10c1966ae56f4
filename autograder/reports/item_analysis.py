"""Statistics for each question and each mistake across a class."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from autograder.course.grades import Grade


@dataclass(frozen=True)
class ItemStatistics:
    """`discrimination` is the correlation between the question's score and the total of the other questions."""

    name: str
    max_score: float
    mean_credit: float
    full_credit_rate: float
    discrimination: float | None


@dataclass(frozen=True)
class MistakeSummary:
    """`question_names` and `student_ids` are dicts that serve as ordered sets."""

    mistake_name: str
    example_feedback: str
    question_names: dict[str, None] = field(default_factory=dict)
    student_ids: dict[str, None] = field(default_factory=dict)


def compute_item_statistics(grades: Sequence[Grade]) -> list[ItemStatistics]:
    """Every grade must have question results. Answers that await staff are excluded."""
    if not grades:
        return []
    scores = np.array([[result.score for result in grade.question_results] for grade in grades])
    is_scored = np.array(
        [[result.name not in grade.pending_names for result in grade.question_results] for grade in grades]
    )
    items = []
    for column, question in enumerate(grades[0].question_results):
        item_scores = scores[is_scored[:, column], column]
        other_totals = scores[is_scored[:, column]].sum(axis=1) - item_scores
        if len(item_scores) and question.max_score:
            has_variation = len(item_scores) > 2 and item_scores.std() > 1e-9 and other_totals.std() > 1e-9
            items.append(
                ItemStatistics(
                    name=question.name,
                    max_score=question.max_score,
                    mean_credit=item_scores.mean() / question.max_score,
                    full_credit_rate=np.mean(item_scores == question.max_score),
                    discrimination=float(np.corrcoef(item_scores, other_totals)[0, 1]) if has_variation else None,
                )
            )
    return items


def summarize_mistakes(grades: Sequence[Grade]) -> list[MistakeSummary]:
    """Return the mistakes that were made, the most common first."""
    summaries: dict[str, MistakeSummary] = {}
    for grade in grades:
        for result in grade.question_results:
            if result.mistake is not None:
                summary = summaries.setdefault(result.mistake, MistakeSummary(result.mistake, result.feedback))
                summary.question_names[result.name] = summary.student_ids[grade.student.id] = None
    return sorted(summaries.values(), key=lambda summary: -len(summary.student_ids))
