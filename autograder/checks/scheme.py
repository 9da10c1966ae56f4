"""A scheme: the steps and questions of an assignment, each a function of earlier ones."""

import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property, wraps
from typing import Any, Self

from autograder.checks.question_types.base import QuestionType
from autograder.kit.protocol import Call
from autograder.kit.question_spec import QuestionSpec, compute_max_score

EXPECTED_VALUE_PARAMETER = "right"
"""The parameter through which a mistake or a follow-through receives the expected value of its own step."""
STUDENT_ANSWERS_PARAMETER = "given"
"""The parameter through which a mistake receives the student's numeric answers, by name."""


@dataclass(frozen=True, eq=False)
class Formula:
    """A function from a checks file. Its parameters name its inputs, and students read its docstring."""

    function: Callable[..., Any]

    @property
    def name(self) -> str:
        return self.function.__name__

    @cached_property
    def parameter_names(self) -> tuple[str, ...]:
        return tuple(inspect.signature(self.function).parameters)

    @cached_property
    def docstring_paragraphs(self) -> list[str]:
        return [" ".join(text.split()) for text in (inspect.getdoc(self.function) or "").split("\n\n") if text]


@dataclass(frozen=True, eq=False)
class Mistake(Formula):
    """A wrong method for a step or question, as `@mistake()` returns it.

    Attributes:
        credit: The fraction of the points that an answer with this mistake earns.
    """

    credit: float = 0.5

    def __post_init__(self) -> None:
        if not 0 <= self.credit < 1:
            raise ValueError(f"The credit for {self.name} is {self.credit}; it must be at least 0 and less than 1.")
        if not self.docstring_paragraphs:
            raise ValueError(f"The mistake {self.name} needs a docstring: it is the student's feedback.")

    @property
    def feedback(self) -> str:
        return " ".join(self.docstring_paragraphs)

    @property
    def uses_student_answers(self) -> bool:
        return STUDENT_ANSWERS_PARAMETER in self.parameter_names

    def about(self, **names: str) -> "Mistake":
        """Return this mistake with parameters bound to other steps.

        Args:
            **names: For each parameter to rebind, the name of the step that supplies it.

        Example:
            >>> from autograder.checks import common
            >>> common.adjusted_for_plain.about(fit="line").parameter_names
            ('line',)
        """
        step_names = {parameter: names.get(parameter, parameter) for parameter in self.parameter_names}

        def call_with_renamed_arguments(**values: Any) -> Any:
            return self.function(**{parameter: values[step_name] for parameter, step_name in step_names.items()})

        return self.replace_function(call_with_renamed_arguments, step_names.values())

    def replace_function(self, function: Callable[..., Any], parameter_names: Iterable[str]) -> "Mistake":
        """Return a mistake with the same name, feedback and credit that `function` computes."""
        parameters = [inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY) for name in parameter_names]
        wrapper: Any = wraps(self.function)(function)
        wrapper.__signature__ = inspect.Signature(parameters)
        return Mistake(wrapper, self.credit)


@dataclass(frozen=True, eq=False)
class Requirement(Formula):
    """A condition on a variant's data. Data that fail it are generated again."""


@dataclass(eq=False)
class Step:
    """An intermediate value, as `@step` returns it. Every question is also a step, and has these methods."""

    formula: Formula
    alternatives: list[Formula] = field(default_factory=list)
    mistakes: list[Mistake] = field(default_factory=list)
    follow_through_formula: Formula | None = None

    @property
    def name(self) -> str:
        return self.formula.name

    def also_right(self, function: Callable[..., Any]) -> Formula:
        """Declare an alternative method. A student must use the same method for all answers.

        Args:
            function: Computes the value by the other method. Its parameters are resolved like a step's.

        Example:
            >>> from autograder.checks import step
            >>> @step
            ... def rows(birds_csv):
            ...     return birds_csv.dropna(subset=["mass"])
            >>> @rows.also_right
            ... def drop_incomplete_rows(birds_csv):
            ...     return birds_csv.dropna()
        """
        self.alternatives.append(Formula(function))
        return self.alternatives[-1]

    def mistake(self, *, credit: float = 0.5) -> Callable[[Callable[..., Any]], Mistake]:
        """Declare a wrong method. A mistake in a step explains every answer that depends on the step.

        The decorated function returns the wrong value, or None if the mistake does not apply to the data. Its
        docstring is the feedback. A parameter `right` receives the expected value, and a parameter `given`
        receives the student's numeric answers by name.

        Args:
            credit: The fraction of the points that the mistake earns: at least 0, and less than 1.

        Example:
            >>> from autograder.checks import step
            >>> @step
            ... def residuals(fit):
            ...     return fit.residuals
            >>> @residuals.mistake(credit=0.5)
            ... def sign_reversed(right):
            ...     '''A residual is the observed value minus the fitted value.'''
            ...     return -right
        """

        def register_mistake(function: Callable[..., Any]) -> Mistake:
            return self.watch_for(Mistake(function, credit)).mistakes[-1]

        return register_mistake

    def watch_for(self, *mistakes: Mistake) -> Self:
        """Add mistakes that are defined elsewhere, and return this step.

        Args:
            *mistakes: Mistakes from `autograder.checks.common`, or functions decorated with `@mistake()`.

        Example:
            >>> from autograder.checks import common, step
            >>> from shared.reference import ols
            >>> @step
            ... def fit(points_csv):
            ...     return ols(points_csv["x"], points_csv["y"])
            >>> len(fit.watch_for(common.axes_swapped, common.no_intercept).mistakes)
            2
        """
        self.mistakes.extend(mistakes)
        return self

    def follow_through(self, function: Callable[..., Any]) -> Formula:
        """Declare how this value follows from earlier answers that its own parameters do not name.

        Args:
            function: Computes the value. Parameters that name earlier questions receive the student's answers,
                and a parameter `right` receives the expected value.

        Example:
            >>> from autograder.checks import step
            >>> from shared.reference import ols
            >>> @step
            ... def fit(points_csv):
            ...     return ols(points_csv["x"], points_csv["y"])
            >>> @fit.follow_through
            ... def build_student_fit(right, intercept, slope):
            ...     return right.with_coefficients([intercept, slope])
        """
        self.follow_through_formula = Formula(function)
        return self.follow_through_formula


@dataclass(eq=False, kw_only=True)
class Question(Step):
    """A step whose value the student must assign to a variable of the same name."""

    question_type: QuestionType
    max_score: float
    valid_range: tuple[float | None, float | None] = (None, None)

    def __post_init__(self) -> None:
        if not self.max_score > 0:
            raise ValueError(f"{self.name} is worth {self.max_score} points; it must be worth more than 0.")
        if not self.formula.docstring_paragraphs:
            raise ValueError(f"The question {self.name} needs a docstring that says what is asked for.")

    @property
    def is_numeric(self) -> bool:
        return self.question_type.traits.is_numeric

    @property
    def prompt(self) -> str:
        return self.formula.docstring_paragraphs[0]

    @property
    def hint(self) -> str:
        return " ".join(self.formula.docstring_paragraphs[1:])

    @cached_property
    def spec(self) -> QuestionSpec:
        """The description of this question for handouts, which contains no expected value."""
        return QuestionSpec(
            name=self.name,
            kind=self.question_type.name,
            points=self.max_score,
            prompt=self.prompt,
            between=self.valid_range,
            examples=self.generate_calls("example")[:1],
            **self.question_type.get_spec_fields(),
        )

    def generate_calls(self, seed: object) -> list[Call]:
        return self.question_type.generate_calls(self.name, seed)


class Scheme:
    """The steps, questions and requirements of one checks file, in source order."""

    def __init__(self, namespace: Mapping[str, Any]) -> None:
        self.steps = {value.name: value for value in namespace.values() if isinstance(value, Step)}
        self.questions = [step for step in self.steps.values() if isinstance(step, Question)]
        self.requirements = [value for value in namespace.values() if isinstance(value, Requirement)]
        if not self.questions:
            raise ValueError(
                "There is no question here. Decorate a function with @number, @vector, @choice, @function or @plot."
            )
        self._dependencies: dict[str, frozenset[str]] = {}
        for step in self.steps.values():
            self._dependencies[step.name] = frozenset(self._iterate_dependencies(step))

    @property
    def specs(self) -> list[QuestionSpec]:
        return [question.spec for question in self.questions]

    @property
    def max_score(self) -> float:
        return compute_max_score(self.specs)

    def generate_calls(self, seed: object) -> dict[str, list[Call]]:
        """Return the call arguments for each question, by name."""
        return {question.name: question.generate_calls(seed) for question in self.questions}

    def get_dependencies(self, step: Step) -> frozenset[str]:
        """Return the names of all direct and indirect inputs of `step`."""
        return self._dependencies[step.name]

    def list_earlier_names(self, question: Question) -> list[str]:
        return [other.name for other in self.questions[: self.questions.index(question)]]

    def find_follow_through(self, step: Step, question: Question) -> Formula | None:
        """Return the follow-through formula of `step`, if every answer that it reads precedes `question`."""
        formula = step.follow_through_formula
        if formula is None:
            return None
        later_names = {other.name for other in self.questions[self.questions.index(question) :]}
        return formula if later_names.isdisjoint(formula.parameter_names) else None

    def list_source_names(self, question: Question) -> list[str]:
        """Return the earlier answers from which a student may have computed the answer to `question`."""
        dependencies = self.get_dependencies(question)
        names = set(dependencies)
        for step in (question, *(self.steps[name] for name in dependencies if name in self.steps)):
            if formula := self.find_follow_through(step, question):
                names.update(formula.parameter_names)
        return [name for name in self.list_earlier_names(question) if name in names]

    def _iterate_dependencies(self, step: Step) -> Iterator[str]:
        if isinstance(step, Question) and step.question_type.has_call_parameters:
            return
        for name in {name for formula in (step.formula, *step.alternatives) for name in formula.parameter_names}:
            if name in self.steps and name not in self._dependencies:
                raise ValueError(f"{step.name} needs {name}, so {name} must be defined above it.")
            yield from (name, *self._dependencies.get(name, ()))
