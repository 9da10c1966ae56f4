"""Groups the wrong answers that no declared mistake explains."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from autograder.kit.answers.models import NumericAnswer
from autograder.kit.protocol import ExecutionRecord
from autograder.results import QuestionResult
from autograder.scoring.evaluator import SchemeEvaluator

_RATIO_TOLERANCE = 0.005
EvaluatorLookup = Callable[[str], SchemeEvaluator]
"""Returns the evaluator for a student's variant, given the student's id."""


@dataclass(frozen=True)
class UnexplainedAnswer:
    """An answer that lost points without a named mistake. `values` is empty unless the question is numeric."""

    student_id: str
    question_name: str
    feedback: str
    values: tuple[float, ...]
    is_hardcoded: bool


@dataclass(frozen=True)
class AnswerCluster:
    question_name: str
    description: str
    student_ids: list[str]


def list_unexplained_answers(
    student_id: str, results: Sequence[QuestionResult], record: ExecutionRecord
) -> list[UnexplainedAnswer]:
    answers = []
    for result in results:
        if result.is_penalized and result.mistake is None and not result.needs_staff:
            answer = record.first.final.get(result.name)
            values = tuple(answer.values) if isinstance(answer, NumericAnswer) and result.name in record.numeric else ()
            is_hardcoded = result.name not in record.computed_names
            answers.append(UnexplainedAnswer(student_id, result.name, result.feedback, values, is_hardcoded))
    return answers


def get_expected_values(evaluator: SchemeEvaluator, question_name: str) -> np.ndarray:
    return np.ravel(evaluator.get_primary_value(question_name)).astype(float)


def find_answer_clusters(
    answers: Sequence[UnexplainedAnswer], get_evaluator: EvaluatorLookup | None
) -> list[AnswerCluster]:
    """Return the groups of two or more students, the largest first.

    Each student has their own data, so numbers are grouped by their ratio to the expected value. Other answers are
    grouped if their feedback is identical.
    """
    ratios, student_ids_by_feedback = defaultdict(list), defaultdict(list)
    for answer in answers:
        ratio = (
            _find_constant_ratio(answer, get_evaluator(answer.student_id)) if answer.values and get_evaluator else None
        )
        if ratio is None:
            student_ids_by_feedback[answer.question_name, answer.feedback].append(answer.student_id)
        else:
            ratios[answer.question_name].append((ratio, answer.student_id))
    clusters = [AnswerCluster(*key, student_ids) for key, student_ids in student_ids_by_feedback.items()]
    clusters += [cluster for name, pairs in ratios.items() for cluster in _cluster_ratios(name, pairs)]
    return sorted(
        (cluster for cluster in clusters if len(cluster.student_ids) > 1), key=lambda cluster: -len(cluster.student_ids)
    )


def _find_constant_ratio(answer: UnexplainedAnswer, evaluator: SchemeEvaluator) -> float | None:
    """Return the factor by which every entry differs from its expected value, if there is one."""
    expected = get_expected_values(evaluator, answer.question_name)
    if len(expected) != len(answer.values):
        return None
    with np.errstate(all="ignore"):
        ratios = np.divide(answer.values, expected)
    is_constant = np.isfinite(ratios).all() and np.ptp(ratios) <= _RATIO_TOLERANCE * abs(ratios[0])
    return float(ratios[0]) if is_constant else None


def _cluster_ratios(question_name: str, pairs: list[tuple[float, str]]) -> Iterator[AnswerCluster]:
    groups: list[list[tuple[float, str]]] = []
    for ratio, student_id in sorted(pairs):
        if not groups or ratio - groups[-1][0][0] > _RATIO_TOLERANCE * abs(ratio):
            groups.append([])
        groups[-1].append((ratio, student_id))
    for group in groups:
        description = f"{group[len(group) // 2][0]:.3g} times the expected value"
        yield AnswerCluster(question_name, description, sorted(student_id for _, student_id in group))
