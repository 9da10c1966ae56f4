"""The decorators that turn the functions of a checks file into a scheme.

A decorated function returns an expected value. Each of its parameters names an input: a data file (`points.csv` is
`points_csv`), a step, an earlier question, or one of the generator's facts. The first paragraph of a question's
docstring says what is asked for, and any other paragraphs are a hint that is shown with a wrong answer.
"""

from collections.abc import Callable, Iterable
from typing import Any

from autograder.checks.question_types.base import QuestionType
from autograder.checks.question_types.choice import ChoiceType
from autograder.checks.question_types.function import FunctionType, InputGenerator
from autograder.checks.question_types.number import NumberType
from autograder.checks.question_types.plot import PlotType
from autograder.checks.question_types.vector import VectorType
from autograder.checks.question_types.written import WrittenType
from autograder.checks.scheme import Formula, Mistake, Question, Requirement, Step

Function = Callable[..., Any]
QuestionDecorator = Callable[[Function], Question]
Range = tuple[float | None, float | None]

DEFAULT_TOLERANCE = 1e-4


def _build_decorator(question_type: QuestionType, points: float, between: Range = (None, None)) -> QuestionDecorator:
    return lambda function: Question(
        Formula(function), question_type=question_type, max_score=points, valid_range=between
    )


def step(function: Function) -> Step:
    """Declare an intermediate value. Questions and later steps receive it through a parameter of the same name.

    Args:
        function: Computes the value.

    Example:
        >>> from shared.reference import ols
        >>> @step
        ... def fit(points_csv):
        ...     return ols(points_csv["x"], points_csv["y"])
    """
    return Step(Formula(function))


def requirement(function: Function) -> Requirement:
    """Declare a condition on a variant's data. Data that fail it are generated again.

    Args:
        function: Returns True if the data are acceptable.

    Example:
        >>> @requirement
        ... def has_clear_trend(fit):
        ...     return fit.r_squared > 0.4
    """
    return Requirement(function)


def mistake(*, credit: float = 0.5) -> Callable[[Function], Mistake]:
    """Declare a wrong method that several steps or questions can add with `watch_for`.

    The decorated function is written as for `Step.mistake`.

    Args:
        credit: The fraction of the points that the mistake earns: at least 0, and less than 1.

    Example:
        >>> @mistake(credit=0.5)
        ... def order_reversed(right):
        ...     '''The coefficients are in reverse order.'''
        ...     return right[::-1]
    """
    return lambda function: Mistake(function, credit)


def number(
    *, points: float = 1, tolerance: float = DEFAULT_TOLERANCE, floor: float = 0, between: Range = (None, None)
) -> QuestionDecorator:
    """Declare a question whose answer is one number.

    Args:
        points: The maximum score.
        tolerance: The relative tolerance. An answer may also be rounded to three or more significant figures,
            unless `tolerance` is 0.
        floor: The absolute tolerance.
        between: The lowest and highest values that the student's `check` accepts. None means no bound.

    Example:
        >>> @number(points=2, between=(0, 1))
        ... def r_squared(fit):
        ...     '''The R² of the fitted line.'''
        ...     return fit.r_squared
    """
    return _build_decorator(NumberType(tolerance, floor), points, between)


def vector(
    *,
    points: float = 1,
    labels: Iterable[object] = (),
    rows: str | None = None,
    tolerance: float = DEFAULT_TOLERANCE,
    floor: float = 0,
    between: Range = (None, None),
    any_offset: bool = False,
) -> QuestionDecorator:
    """Declare a question whose answer is an array of numbers.

    Args:
        points: The maximum score.
        labels: The name of each entry. A dict or Series with these labels may be in any order. Without
            `labels`, the index and headings of a returned Series or DataFrame are the labels.
        rows: The data file that has one row for each entry, or for each row of a matrix, in the file's order. A
            student who reorders their table may answer in that order. Not allowed with `labels`.
        tolerance: The relative tolerance, as for `number`. With `rows`, it is relative to the largest entry.
        floor: The absolute tolerance.
        between: The lowest and highest values that the student's `check` accepts. None means no bound.
        any_offset: Accept an answer that differs from the expected one by a constant, as AIC values may.

    Example:
        >>> @vector(points=2, labels=["intercept", "x"])
        ... def coefficients(fit):
        ...     '''The intercept and the slope.'''
        ...     return fit.coefficients
    """
    label_names = tuple(str(label) for label in labels)
    if label_names and rows:
        raise ValueError("Give a vector labels= or rows=, not both.")
    return _build_decorator(VectorType(tolerance, floor, label_names, rows, any_offset), points, between)


def choice(*, options: Iterable[object], points: float = 1, keys: Iterable[str] = ()) -> QuestionDecorator:
    """Declare a multiple-choice question.

    Args:
        options: The possible answers. They must differ in more than case, spacing and sentence punctuation.
        points: The maximum score.
        keys: If given, the answer is a dict from each key to an option, and each key earns an equal fraction.

    Example:
        >>> @choice(options=["positive", "negative"])
        ... def direction(fit):
        ...     '''The sign of the slope.'''
        ...     return "positive" if fit.slopes[0] > 0 else "negative"
    """
    return _build_decorator(ChoiceType(tuple(str(option) for option in options), tuple(keys)), points)


def function(
    *,
    inputs: InputGenerator,
    points: float = 1,
    labels: Iterable[str] = (),
    tolerance: float = DEFAULT_TOLERANCE,
    floor: float = 1e-9,
) -> QuestionDecorator:
    """Declare a question whose answer is a function, which must return what the decorated function returns.

    The decorated function's parameters are the call arguments, not the names of steps.

    Args:
        inputs: Takes a `numpy.random.RandomState`, and returns a list with a tuple of arguments for each call.
            A DataFrame, Series, number, string, list of strings or None is passed as it is. Any other sequence is
            passed as an array of floats.
        points: The maximum score.
        labels: The name of each returned number. A dict or Series with these labels may be in any order.
        tolerance: The relative tolerance, as for `number`.
        floor: The absolute tolerance.

    Example:
        >>> @function(inputs=lambda rng: [(rng.normal(size=5),) for _ in range(3)])
        ... def center(x):
        ...     '''A function that subtracts the mean from an array.'''
        ...     return x - x.mean()
    """
    return _build_decorator(FunctionType(tolerance, floor, inputs, tuple(labels)), points)


def plot(*, points: float = 1) -> QuestionDecorator:
    """Declare a question whose answer is a figure, which is compared by the data that it draws.

    The decorated function returns a `Plot`, or a list of them for a figure with several axes.

    Args:
        points: The maximum score.

    Example:
        >>> from autograder.checks import Plot, Points
        >>> @plot(points=2)
        ... def scatter_plot(points_csv):
        ...     '''A scatter plot of y against x.'''
        ...     return Plot(Points("the data as points", points_csv["x"], points_csv["y"]))
    """
    return _build_decorator(PlotType(), points)


def written(*, points: float = 1) -> QuestionDecorator:
    """Declare a question whose answer is text that staff score. The decorated function returns nothing.

    Args:
        points: The maximum score.

    Example:
        >>> @written(points=2)
        ... def reflection():
        ...     '''Explain why the line fits poorly.'''
    """
    return _build_decorator(WrittenType(), points)
