"""Computes a scheme on one data set: by a correct method, with a mistake, or from a student's answers."""

import io
import itertools
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import pandas as pd

from autograder.checks.comparison import get_options, get_primary_option
from autograder.checks.scheme import (
    EXPECTED_VALUE_PARAMETER,
    STUDENT_ANSWERS_PARAMETER,
    Formula,
    Mistake,
    Question,
    Scheme,
    Step,
)
from autograder.kit.call_arguments import decode_argument

EVALUATION_ERRORS = (ArithmeticError, AttributeError, LookupError, TypeError, ValueError)
"""What a correct formula may raise when its input comes from a mistake or from a student's answer."""

Transform = Callable[[Any], Any]


class SchemeEvaluator:
    """Evaluates steps lazily, and caches their values. The data file `line.csv` has the name `line_csv`.

    `is_correct_method` is True unless a mistake or a student's answer has replaced a value.
    """

    def __init__(self, scheme: Scheme, files: Mapping[str, bytes], facts: Mapping[str, Any], seed: int) -> None:
        self.scheme, self.files, self.seed = scheme, files, seed
        self.is_correct_method = True
        self._file_names = {name.replace(".", "_").replace("-", "_"): name for name in files}
        self._values: dict[str, Any] = dict(facts)
        self._formula_overrides: dict[str, Formula] = {}
        self._transforms: dict[str, Transform] = {}
        self._parent: SchemeEvaluator | None = None
        self._overridden_names: frozenset[str] = frozenset()

    def __getitem__(self, name: str) -> Any:
        if name not in self._values:
            self._values[name] = self._compute_value(name)
        value = self._values[name]
        return value.copy(deep=False) if isinstance(value, pd.DataFrame) else value

    def list_data_names(self) -> list[str]:
        """Return the parameter name of each data file."""
        return list(self._file_names)

    def get_primary_value(self, name: str) -> Any:
        """Return the value of `name`, or its first option if it is an Either."""
        return get_primary_option(self[name])

    def convert_answer(self, question: Question, actual: Any) -> Any:
        """Return a parsed answer to `question` in the form in which formulas receive its expected value."""
        return question.question_type.convert_to_step_value(actual, self.get_primary_value(question.name))

    def override_steps(
        self,
        *,
        formulas: Mapping[str, Formula] = {},
        values: Mapping[str, Any] = {},
        transforms: Mapping[str, Transform] = {},
    ) -> "SchemeEvaluator":
        """Return an evaluator with some steps replaced. It shares the values that do not depend on those steps.

        Each of `transforms` is applied to its step's value whenever that is computed.
        """
        child = SchemeEvaluator(self.scheme, self.files, values, self.seed)
        child._parent, child._formula_overrides = self, {**self._formula_overrides, **formulas}
        child._overridden_names = frozenset({*formulas, *values, *transforms})
        child._transforms = {**self._transforms, **transforms}
        child.is_correct_method = self.is_correct_method and not values and not transforms
        return child

    def apply_student_answers(self, question: Question, answers: Mapping[str, Any]) -> "SchemeEvaluator":
        """Return an evaluator that computes `question` from the student's earlier `answers`."""
        formulas = {
            step.name: formula
            for step in self.scheme.steps.values()
            if (formula := self.scheme.find_follow_through(step, question))
            and not answers.keys().isdisjoint(formula.parameter_names)
        }
        # A missing answer is replaced by its expected value. Otherwise a fit could depend on itself.
        input_names = {name for formula in formulas.values() for name in formula.parameter_names}
        defaults = {name: self[name] for name in self.scheme.list_earlier_names(question) if name in input_names}
        return self.override_steps(formulas=formulas, values={**defaults, **answers})

    def list_alternatives(self) -> list["SchemeEvaluator"]:
        """Return an evaluator for each combination of alternatives, starting with this one."""
        steps = [step for step in self.scheme.steps.values() if step.alternatives]
        evaluators = []
        for combination in itertools.product(*([step.formula, *step.alternatives] for step in steps)):
            pairs = zip(steps, combination, strict=True)
            formulas = {step.name: formula for step, formula in pairs if formula is not step.formula}
            evaluators.append(self.override_steps(formulas=formulas) if formulas else self)
        return evaluators

    def apply_mistake(
        self, step: Step, mistake: Mistake, student_answers: Mapping[str, Any] = {}
    ) -> Iterator["SchemeEvaluator"]:
        """Yield an evaluator for each value that `mistake` gives for `step`. A value of None does not apply."""
        for value in get_options(self.evaluate_formula(mistake, step, student_answers)):
            if value is not None:
                yield self.override_steps(values={step.name: value})

    def evaluate_formula(
        self, formula: Formula, step: Step | None = None, student_answers: Mapping[str, Any] = {}
    ) -> Any:
        """Return the value of a formula that belongs to `step`."""
        if isinstance(step, Question) and step.question_type.has_call_parameters:
            return self._evaluate_calls(formula, step)
        arguments = {}
        for name in formula.parameter_names:
            if name == STUDENT_ANSWERS_PARAMETER:
                arguments[name] = student_answers
            elif name == EXPECTED_VALUE_PARAMETER and step is not None:
                is_override = self._formula_overrides.get(step.name) is formula
                source = self._parent if is_override and self._parent is not None else self
                arguments[name] = source.get_primary_value(step.name)
            else:
                arguments[name] = self.get_primary_value(name)
        return formula.function(**arguments)

    def _compute_value(self, name: str) -> Any:
        step = self.scheme.steps.get(name)
        if self._parent is not None and (
            step is None or self._overridden_names.isdisjoint({name, *self.scheme.get_dependencies(step)})
        ):
            return self._parent[name]
        if step is not None:
            value = self.evaluate_formula(self._formula_overrides.get(name, step.formula), step)
            return self._transforms[name](value) if name in self._transforms else value
        if name in self._file_names:
            return pd.read_csv(io.BytesIO(self.files[self._file_names[name]]))
        known_names = ", ".join([*self._file_names, *self._values, *self.scheme.steps])
        raise ValueError(f"the parameter {name} is not a data file, a fact, a step or a question ({known_names})")

    def _evaluate_calls(self, formula: Formula, question: Question) -> list[Any]:
        results = []
        for call in question.generate_calls(self.seed):
            arguments = dict(zip(question.formula.parameter_names, map(decode_argument, call), strict=True))
            if EXPECTED_VALUE_PARAMETER in formula.parameter_names:
                arguments[EXPECTED_VALUE_PARAMETER] = question.formula.function(**arguments)
            results.append(formula.function(**{name: arguments[name] for name in formula.parameter_names}))
        return results
