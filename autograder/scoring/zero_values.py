"""Accepts floating-point noise for an expected value of zero, such as the mean of least-squares residuals.

A relative tolerance cannot do that, and an absolute one would also accept a wrong p-value of 1e-15. A tiny expected
value counts as zero if it is exactly 0, or if a negligible change to the data changes its leading digits.
"""

from functools import cache
from typing import Any

import numpy as np
import pandas as pd

from autograder.checks.comparison import CORRECT, get_options
from autograder.checks.question_types.base import NumericType
from autograder.checks.scheme import Question
from autograder.scoring.evaluator import EVALUATION_ERRORS, SchemeEvaluator
from autograder.scoring.parsed_answers import ComparedAnswer, ParsedAnswers

# Noise grows with the sum of the data's magnitudes. The upper bound keeps a column of timestamps from setting it.
_NOISE_PER_MAGNITUDE, _MIN_NOISE, _MAX_NOISE = 1e-12, 1e-9, 1e-5
_PERTURBATIONS = (1.1e-13, -2.3e-13, 3.7e-13, -5.3e-13)
_MIN_NOISE_CHANGE = 0.01
_MAX_CATEGORY_COUNT = 10


def find_zero_match(question: Question, method: SchemeEvaluator, answers: ParsedAnswers) -> ComparedAnswer | None:
    """Return the answer if it differs from the expected value only by noise in entries that are zero."""
    question_type = question.question_type
    if not isinstance(question_type, NumericType):
        return None
    get_perturbed_values = cache(lambda: _evaluate_on_perturbed_data(question, method))
    for capture_time, value in answers.get_values(question).items():
        for option_index, option in enumerate(get_options(method[question.name])):
            for actual, expected in question_type.list_aligned_pairs(value, option):
                if actual.shape != expected.shape:
                    continue
                magnitudes = np.maximum(np.abs(actual), np.abs(expected))
                if not (magnitudes <= _MAX_NOISE).any():
                    continue
                is_zero = expected == 0
                for options in get_perturbed_values():
                    if option_index < len(options) and np.size(options[option_index]) == expected.size:
                        perturbed = question_type.list_aligned_pairs(expected, options[option_index])[0][1]
                        is_zero = is_zero | (np.abs(perturbed - expected) > _MIN_NOISE_CHANGE * np.abs(expected))
                denoised = np.where(is_zero & (magnitudes <= _estimate_noise(method)), expected, actual)
                if question_type.compare_value(denoised, expected).is_correct:
                    return ComparedAnswer(CORRECT, value, capture_time)
    return None


def _estimate_noise(method: SchemeEvaluator) -> float:
    sums = [total for name in method.list_data_names() for total in method[name].select_dtypes("number").abs().sum()]
    return float(np.clip(_NOISE_PER_MAGNITUDE * max(sums, default=0), _MIN_NOISE, _MAX_NOISE))


def _evaluate_on_perturbed_data(question: Question, method: SchemeEvaluator) -> list[tuple[Any, ...]]:
    """Return the options of the expected value for each perturbation on which the scheme can be computed."""
    option_tuples = []
    for perturbation in _PERTURBATIONS:
        tables = {name: _perturb_table(method[name], perturbation) for name in method.list_data_names()}
        try:
            with np.errstate(all="ignore"):
                options = get_options(method.override_steps(values=tables)[question.name])
        except EVALUATION_ERRORS:
            continue
        if all(np.isfinite(np.asarray(option, dtype=float)).all() for option in options):
            option_tuples.append(options)
    return option_tuples


def _perturb_table(table: pd.DataFrame, perturbation: float) -> pd.DataFrame:
    """Scale each measured column, which keeps its ties. Integer codes are unchanged, as checks test them with `==`."""
    columns = {
        name: column * (1 + perturbation)
        for name, column in table.select_dtypes("number").items()
        if column.nunique() > _MAX_CATEGORY_COUNT or (column % 1).any()
    }
    return table.assign(**columns)
