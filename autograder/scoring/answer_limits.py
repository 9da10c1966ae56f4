"""Checks that correct answers are small enough to be captured."""

from typing import Any

import numpy as np

from autograder.checks.plots.spec import Plot
from autograder.checks.scheme import Question
from autograder.kit.answers.models import MAX_TOTAL_VALUE_COUNT
from autograder.scoring.evaluator import SchemeEvaluator

_ADVICE = "Ask for less, or use fewer rows"


def validate_answer_size(evaluator: SchemeEvaluator, question: Question) -> None:
    """Raise ValueError if a correct answer to `question` would exceed a fixed limit."""
    if excess := question.question_type.find_exceeded_limit(evaluator.get_primary_value(question.name)):
        raise ValueError(f"a correct answer to {question.name} {excess}. {_ADVICE}")


def validate_answer_sizes(evaluator: SchemeEvaluator) -> None:
    """Raise ValueError if a correct answer, or all of them together, would exceed a fixed limit."""
    value_count = 0
    for question in evaluator.scheme.questions:
        validate_answer_size(evaluator, question)
        expected = evaluator.get_primary_value(question.name)
        value_count += np.size(expected) if question.is_numeric else 2 * _count_points(expected)
    if value_count > MAX_TOTAL_VALUE_COUNT:
        raise ValueError(
            f"the correct answers have {value_count:,} numbers and coordinates in all, and the limit for one "
            f"assignment is {MAX_TOTAL_VALUE_COUNT:,}. {_ADVICE}"
        )


def _count_points(expected: Any) -> int:
    items = expected if isinstance(expected, list | tuple) else [expected]
    return sum(item.min_point_count for item in items if isinstance(item, Plot))
