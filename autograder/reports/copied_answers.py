"""Finds hardcoded numbers that are correct for a classmate's data."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from autograder.checks.question_types.base import NumericType
from autograder.checks.tolerance import infer_rounding_unit, is_low_precision
from autograder.reports.answer_clusters import EvaluatorLookup, UnexplainedAnswer, get_expected_values

_MAX_EXPECTED_CHANCE_MATCHES = 0.02


@dataclass(frozen=True)
class CopiedAnswerMatch:
    student_id: str
    classmate_id: str
    question_names: list[str]


def find_copied_answers(
    answers: Sequence[UnexplainedAnswer], student_ids: Sequence[str], get_evaluator: EvaluatorLookup
) -> Iterator[CopiedAnswerMatch]:
    """Yield each student whose hardcoded numbers match one classmate's too closely and too often for chance."""
    hardcoded_values: dict[str, dict[str, float]] = defaultdict(dict)
    for answer in answers:
        if answer.is_hardcoded and answer.values and not is_low_precision(answer.values[0]):
            hardcoded_values[answer.student_id][answer.question_name] = answer.values[0]
    names = {name for values in hardcoded_values.values() for name in values}
    if not names:
        return
    table = [
        [
            [get_expected_values(method, name)[0] for name in names]
            for method in get_evaluator(student_id).list_alternatives()
        ]
        for student_id in student_ids
    ]
    # For each question: a row for each student, and a column for each correct method.
    expected_by_name = dict(zip(names, np.moveaxis(np.array(table), 2, 0), strict=True))
    question_types = {
        question.name: question.question_type for question in get_evaluator(student_ids[0]).scheme.questions
    }
    class_size = len(student_ids)
    for student_id, values in hardcoded_values.items():
        expected_chance_matches, is_match = np.full(class_size, float(class_size)), {}
        for name, value in values.items():
            question_type, expected = question_types[name], expected_by_name[name]
            assert isinstance(question_type, NumericType)
            max_error = max(infer_rounding_unit(np.array(value)) / 2, question_type.tolerance * abs(value))
            is_match[name] = (np.abs(expected - value) <= max_error * 1.001).any(axis=1)
            probability = 2 * max_error * expected.shape[1] / (expected.std() or max_error)
            observed_rate = (is_match[name].sum() - 1) / class_size
            expected_chance_matches[is_match[name]] *= min(1, max(probability, observed_rate))
        index = int(expected_chance_matches.argmin())
        if expected_chance_matches[index] < _MAX_EXPECTED_CHANCE_MATCHES and student_ids[index] != student_id:
            yield CopiedAnswerMatch(student_id, student_ids[index], [name for name in values if is_match[name][index]])
