"""Recognizes an answer that was computed from intermediate values rounded to three or more significant figures.

No tolerance is widened. The scheme is computed again with some of its intermediate values rounded, and the answer
must match that result as it would match the expected value.
"""

import heapq
import itertools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from autograder.checks.comparison import Either, either, get_options
from autograder.checks.question_types.base import NumericType
from autograder.checks.scheme import Question
from autograder.checks.tolerance import round_to_figures, round_to_shared_unit
from autograder.scoring.evaluator import EVALUATION_ERRORS, SchemeEvaluator
from autograder.scoring.parsed_answers import ComparedAnswer, ParsedAnswers
from autograder.scoring.rounded_fit import FIT_QUANTITIES, Rounder, round_fit
from shared.reference import LinearFit, LogisticFit

# Rounding to five or more figures changes a value by less than the default tolerance.
_ROUNDINGS = [(function, count) for count in (3, 4) for function in (round_to_shared_unit, round_to_figures)]
_MAX_ERROR = 0.5
_FINAL_ROUNDING_ERROR = 0.005
_FLOATING_POINT_ERROR = 1e-9
_MAX_COMBINED_QUANTITIES = 3
_MAX_PREDICTED_COMBINATIONS, _MAX_EVALUATED_COMBINATIONS = 1500, 10
_OWN_VALUE = "value"


@dataclass(frozen=True)
class _Rounding:
    """One rounded quantity: a step's own value, or one of the `FIT_QUANTITIES` of the fits that it holds."""

    step_name: str
    quantity: str
    rounder: Rounder


@dataclass(frozen=True)
class RoundingSearch:
    """Searches for the roundings that reproduce the answer to `question`, in a bounded number of evaluations.

    With `sources`, the student's earlier answers replace the expected ones, as in follow-through.
    """

    question: Question
    method: SchemeEvaluator
    answers: ParsedAnswers
    sources: Mapping[str, Any]

    def find_match(self, mistake_match: ComparedAnswer | None) -> ComparedAnswer | None:
        """Return the answer if rounding reproduces it.

        If a declared mistake matches too, rounding must match to floating-point precision, and the mistake must not.
        """
        question_type = self.question.question_type
        if not isinstance(question_type, NumericType) or question_type.tolerance == 0:
            return None
        values = self.answers.get_values(self.question).values()
        is_rounded = any(np.allclose(value, round_to_figures(value, 6), rtol=1e-12, atol=0) for value in values)
        max_error = question_type.tolerance + is_rounded * _FINAL_ROUNDING_ERROR
        if mistake_match is not None:
            max_error = _FLOATING_POINT_ERROR
            if is_rounded or self._compute_error(mistake_match.value, mistake_match.expected) <= max_error:
                return None
        for combination in self._list_candidates(question_type, max_error):
            expected = self._evaluate_question(combination)
            if min(self._compute_error(value, expected) for value in values) > 2 * max_error:
                continue
            answer = self.answers.compare_answer(self.question, expected)
            if answer and answer.comparison.is_correct and not question_type.is_placeholder_value(answer.value):
                return answer
        return None

    def _list_candidates(self, question_type: NumericType, max_error: float) -> list[Sequence[_Rounding]]:
        """Return the combinations to evaluate: those whose separate effects add up most nearly to the answer."""
        pairs = [
            (option_index, *pair)
            for option_index, option in enumerate(get_options(self._evaluate_question(())))
            if option is not None and np.isfinite(np.asarray(option, dtype=float)).all()
            for value in self.answers.get_values(self.question).values()
            for pair in question_type.list_aligned_pairs(value, option)
            if pair[0].shape == pair[1].shape
        ]
        if not pairs:
            return []
        option_index, actual, unrounded = min(pairs, key=lambda item: question_type.compute_array_error(*item[1:]))
        error = question_type.compute_array_error(actual, unrounded)
        if error > _MAX_ERROR:
            return []
        effects = self._measure_effects(question_type, option_index, unrounded)
        # One rounding can move a later value across a rounding boundary, so the sum is not a strict bound.
        max_change = 2 * sum(np.abs(effect) for effect in effects.values())
        if not effects or error > question_type.compute_array_error(unrounded + max_change, unrounded) + max_error:
            return []

        def predict_error(combination: Sequence[_Rounding]) -> float:
            return question_type.compute_array_error(actual, unrounded + sum(map(effects.__getitem__, combination)))

        combinations = itertools.islice(_iterate_combinations(list(effects)), _MAX_PREDICTED_COMBINATIONS)
        rounders = [partial(round_to_figures, figure_count=figure_count) for figure_count in (3, 4)]
        return [
            *heapq.nsmallest(_MAX_EVALUATED_COMBINATIONS, combinations, key=predict_error),
            *([replace(rounding, rounder=rounder) for rounding in effects] for rounder in rounders),
        ]

    def _measure_effects(
        self, question_type: NumericType, option_index: int, unrounded: np.ndarray
    ) -> dict[_Rounding, np.ndarray]:
        """Return the change that each distinct rounding makes to one option of the answer, unless it is negligible."""
        effects = {}
        for step_name, quantity in self._iterate_quantities():
            seen_values = [unrounded]
            for function, figure_count in _ROUNDINGS:
                rounding = _Rounding(step_name, quantity, partial(function, figure_count=figure_count))
                try:
                    option = get_options(self._evaluate_question([rounding]))[option_index]
                    rounded = question_type.list_aligned_pairs(unrounded, option)[0][1].reshape(unrounded.shape)
                except EVALUATION_ERRORS:
                    continue
                changes = (question_type.compute_array_error(rounded, value) for value in seen_values)
                if min(changes) > question_type.tolerance / 10:
                    seen_values.append(rounded)
                    effects[rounding] = rounded - unrounded
                elif len(seen_values) == 1:
                    break  # The coarsest rounding has a negligible effect, so finer ones do too.
        return effects

    def _iterate_quantities(self) -> Iterator[tuple[str, str]]:
        scheme = self.method.scheme
        for name in scheme.steps:
            if name in scheme.get_dependencies(self.question) or name in self.sources:
                has_fit = _has_linear_fit(self.method.get_primary_value(name))
                yield from ((name, quantity) for quantity in (FIT_QUANTITIES if has_fit else [_OWN_VALUE]))

    def _evaluate_question(self, roundings: Sequence[_Rounding]) -> Any:
        """Return the question's value with `roundings` applied, or None if it cannot be computed."""
        rounders: dict[str, dict[str, Rounder]] = {}
        for rounding in roundings:
            rounders.setdefault(rounding.step_name, {})[rounding.quantity] = rounding.rounder
        transforms = {name: partial(_round_value, rounders=rounders[name]) for name in rounders}
        try:
            with np.errstate(all="ignore"):
                evaluator = self.method.override_steps(transforms=transforms)
                if self.sources:
                    sources = {
                        name: _round_value(value, rounders.get(name, {})) for name, value in self.sources.items()
                    }
                    evaluator = evaluator.apply_student_answers(self.question, sources)
                return evaluator[self.question.name]
        except EVALUATION_ERRORS:
            return None

    def _compute_error(self, actual: Any, expected: Any) -> float:
        assert isinstance(self.question.question_type, NumericType)
        try:
            return np.inf if expected is None else self.question.question_type.compute_error(actual, expected)
        except EVALUATION_ERRORS:  # The expected value is not finite.
            return np.inf


def _iterate_combinations(roundings: Sequence[_Rounding]) -> Iterator[Sequence[_Rounding]]:
    """Yield each choice of roundings for a few different quantities, the shortest first."""
    for count in range(1, _MAX_COMBINED_QUANTITIES + 1):
        for combination in itertools.combinations(roundings, count):
            if len({(rounding.step_name, rounding.quantity) for rounding in combination}) == count:
                yield combination


def _has_linear_fit(value: Any) -> bool:
    items = value.values() if isinstance(value, dict) else value if isinstance(value, list | tuple) else [value]
    return any(isinstance(item, LinearFit) for item in items)


def _round_value(value: Any, rounders: Mapping[str, Rounder]) -> Any:
    """Return a step's value with its floats rounded. A value of any other type is unchanged."""
    round_item, rounder = partial(_round_value, rounders=rounders), rounders.get(_OWN_VALUE)
    if isinstance(value, Either):
        return either(*map(round_item, value.options))
    if isinstance(value, LinearFit):
        return round_fit(value, rounders)
    if type(value) in (list, tuple):
        return type(value)(map(round_item, value))
    if type(value) is dict:
        return {key: round_item(item) for key, item in value.items()}
    if rounder is None:
        return value
    if isinstance(value, LogisticFit):
        return replace(value, coefficients=rounder(value.coefficients))
    if isinstance(value, pd.Series) and value.dtype.kind == "f":
        return pd.Series(rounder(value), value.index, name=value.name)
    if isinstance(value, float) or (isinstance(value, np.ndarray) and value.dtype.kind == "f"):
        return rounder(value)[()]
    return value
