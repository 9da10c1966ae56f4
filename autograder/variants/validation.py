"""Accepts data only if every requirement holds and each mistake's answers differ from all other answers."""

import itertools
from dataclasses import dataclass
from typing import Any

import numpy as np

from autograder.checks.question_types.base import NumericType
from autograder.checks.scheme import Question
from autograder.scoring.evaluator import SchemeEvaluator

# A mistake must differ by this many tolerances, so that a solver's numerical error cannot make it match.
_TOLERANCE_FACTOR = 2


@dataclass(frozen=True)
class _MistakeValues:
    """The value of each numeric question that one mistake affects."""

    mistake_name: str
    values: dict[Question, np.ndarray]


def find_rejection_reason(evaluator: SchemeEvaluator) -> str | None:
    """Return the first reason to generate the data again, or None if they are acceptable."""
    methods = evaluator.list_alternatives()
    for requirement, method in itertools.product(evaluator.scheme.requirements, methods):
        if not method.evaluate_formula(requirement):
            return requirement.name
    for method in methods:
        mistakes = _evaluate_mistakes(method)
        for mistake, correct_method in itertools.product(mistakes, methods):
            if all(
                _is_too_close(question, value, correct_method[question.name], include_rounded=True)
                for question, value in mistake.values.items()
            ):
                names = ", ".join(question.name for question in mistake.values)
                return f"{mistake.mistake_name} is too close to the expected value in {names}"
        for first, second in itertools.combinations(mistakes, 2):
            if _is_indistinguishable(first, second):
                return f"{first.mistake_name} is too close to {second.mistake_name} in {next(iter(first.values)).name}"
    return None


def _evaluate_mistakes(method: SchemeEvaluator) -> list[_MistakeValues]:
    scheme, mistakes = method.scheme, []
    numeric_questions = [question for question in scheme.questions if question.is_numeric]
    for step in scheme.steps.values():
        affected = [
            question
            for question in numeric_questions
            if (question is step if isinstance(step, Question) else step.name in scheme.get_dependencies(question))
        ]
        for mistake in step.mistakes if affected else ():
            if not mistake.uses_student_answers and (mistaken := next(method.apply_mistake(step, mistake), None)):
                values = {question: _evaluate_question(mistaken, question) for question in affected}
                mistakes.append(_MistakeValues(mistake.name, values))
    return mistakes


def _evaluate_question(evaluator: SchemeEvaluator, question: Question) -> np.ndarray:
    with np.errstate(all="ignore"):
        try:
            return np.asarray(evaluator.get_primary_value(question.name), dtype=float)
        except (ArithmeticError, ValueError):
            return np.array(np.nan)


def _is_indistinguishable(first: _MistakeValues, second: _MistakeValues) -> bool:
    if first.mistake_name == second.mistake_name or first.values.keys() != second.values.keys():
        return False
    return all(
        _is_too_close(question, value, second.values[question], include_rounded=len(first.values) == 1)
        for question, value in first.values.items()
    )


def _is_too_close(question: Question, value: np.ndarray, expected: Any, *, include_rounded: bool) -> bool:
    assert isinstance(question.question_type, NumericType)
    lenient_type = question.question_type.scale_tolerance(_TOLERANCE_FACTOR)
    return lenient_type.is_accepted(value, expected, include_rounded=include_rounded)
