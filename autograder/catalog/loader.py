"""Loads an assignment's generator and checks."""

import contextlib
import importlib.util
import sys
import traceback
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

import numpy as np

from autograder.catalog.paths import AssignmentSource
from autograder.checks.scheme import Scheme
from autograder.errors import AuthorError, GoodfitError


class GeneratedData(Protocol):
    """The return value of a generator. `autograder.variants.Draw` implements it."""

    @property
    def files(self) -> dict[str, Any]: ...

    @property
    def facts(self) -> dict[str, Any]: ...


@dataclass(frozen=True)
class Assignment:
    source: AssignmentSource
    generate_data: Callable[[np.random.RandomState, np.random.RandomState], GeneratedData]
    scheme: Scheme

    @property
    def name(self) -> str:
        return self.source.name


def load_assignment(source: AssignmentSource) -> Assignment:
    with wrap_author_errors(source):
        generator_namespace = _execute_module(source.generator_path)
        if not callable(generator_namespace.get("generate")):
            raise ValueError(f"{source.generator_path.name} must define generate(plan, rng)")
        return Assignment(source, generator_namespace["generate"], Scheme(_execute_module(source.checks_path)))


@contextlib.contextmanager
def wrap_author_errors(source: AssignmentSource) -> Iterator[None]:
    """Convert an exception to an AuthorError that names the innermost traceback line in the assignment's files."""
    try:
        yield
    except GoodfitError:
        raise
    except Exception as error:
        frames = [(Path(frame.filename), frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
        frames += [(Path(error.filename or ""), error.lineno)] if isinstance(error, SyntaxError) else []
        locations = [
            f"/{path.name}, line {line}" for path, line in frames if path.is_relative_to(source.private_directory)
        ]
        location = locations[-1] if locations else ""
        raise AuthorError(f"solutions/{source.name}{location}: {type(error).__name__}: {error}") from error


def _execute_module(path: Path) -> dict[str, Any]:
    name = f"_goodfit_{path.parent.name}_{path.stem}"
    spec = importlib.util.spec_from_file_location(name, path)
    assert spec is not None
    module = sys.modules[name] = importlib.util.module_from_spec(spec)  # dataclasses look up their module there.
    # The bytecode cache is bypassed, since it misses an edit that keeps the file's size within the same second.
    exec(compile(path.read_bytes(), str(path), "exec"), vars(module))
    return vars(module)
