"""The outcome of comparing one answer with one expected value."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Comparison:
    """The outcome of a comparison.

    Attributes:
        is_correct: Whether the data are correct. A plot with correct data can still lose credit for presentation.
        credit: The fraction of the question's points that is earned.
        message: The predicate of a sentence whose subject is the answer's name. Empty for full credit.
        mistake: The name of the mistake, if one was recognized.
        is_ambiguous: Whether a plot shows the expected data among too many other elements.
    """

    is_correct: bool
    credit: float
    message: str = ""
    mistake: str | None = None
    is_ambiguous: bool = False

    @property
    def rank(self) -> tuple[bool, float]:
        """The sort key by which the best of several comparisons is selected."""
        return self.is_correct, self.credit


CORRECT = Comparison(is_correct=True, credit=1)
INCORRECT = Comparison(is_correct=False, credit=0)


@dataclass(frozen=True)
class Either:
    """The return type of `either`, for type annotations.

    Attributes:
        options: The accepted values.
    """

    options: tuple[Any, ...]


def either(*options: Any) -> Either:
    """Accept any one of several values, plots or layers.

    Args:
        *options: The accepted values. The first is the one that later steps and the answer key use.

    Example:
        >>> either(0.5, 50).options
        (0.5, 50)
    """
    if not options:
        raise ValueError("either() needs at least one option.")
    return Either(tuple(leaf for option in options for leaf in get_options(option)))


def get_options(value: Any) -> tuple[Any, ...]:
    """Return the options of an Either, or a tuple of any other value."""
    return value.options if isinstance(value, Either) else (value,)


def get_primary_option(value: Any) -> Any:
    return get_options(value)[0]
