"""Runs an existing otter assignment's tests in the student's process, with otter's own test classes."""

import random
import sys
from collections.abc import Callable, Iterator
from functools import partial
from types import ModuleType
from typing import Any

import numpy as np
import pandas as pd

from ..answers.models import Answer, MissingAnswer, OtterTestAnswer, UnusableAnswer
from ..base import do_nothing, truncate_text
from ..protocol import AnswerCapturedEvent, OtterSuite
from .collector import AnswerCollector, PendingCapture
from .doctest_output import accept_numpy_reprs

_KERNEL_MAX_COLUMNS = 20  # pandas's default in a Jupyter kernel. Elsewhere it hides the columns that do not fit.


def install_otter_notebook_stub(check: Callable[..., None]) -> None:
    """Make `otter.Notebook().check(name)` call `check`. All its other methods do nothing, as under `otter run`."""
    collector = getattr(check, "__self__", None)

    class Notebook:
        def __init__(self, *args: Any, **kwargs: Any) -> None:
            pass

        def check(self, question: str, global_env: Any = None) -> Any:
            if not isinstance(collector, OtterTestCollector):
                return check(question)
            return collector.check_namespace(question, sys._getframe(1).f_globals if global_env is None else global_env)

        def __getattr__(self, name: str) -> Callable[..., None]:
            return do_nothing

    vars(sys.modules.setdefault("otter", ModuleType("otter")))["Notebook"] = Notebook


class OtterTestCollector(AnswerCollector):
    """Collects test results. As in otter, a test's last `grader.check` counts, and a test with none runs at the end."""

    def __init__(
        self, suite: OtterSuite, namespace: dict[str, Any], send: Callable[[AnswerCapturedEvent], None]
    ) -> None:
        super().__init__({name: [] for name in suite.tests}, namespace, send)
        self._suite, self._completed_tests = suite, set[str]()
        pd.set_option("display.max_columns", _KERNEL_MAX_COLUMNS)

    def prepare_cell(self) -> None:
        """Reset the random seed before each cell, as otter does."""
        if self._suite.seed is not None and self._suite.seed_variable is not None:
            self.namespace[self._suite.seed_variable] = self._suite.seed
        elif self._suite.seed is not None:
            np.random.seed(self._suite.seed)
            random.seed(self._suite.seed)

    def check(self, *names: Any) -> None:
        for name in names:
            self.check_namespace(name, self.namespace)

    def check_namespace(self, name: str, namespace: dict[str, Any]) -> Any:
        """Run the test `name` on `namespace` and report its result. Return otter's `TestFile`, if there is one."""
        if name not in self.calls_by_name:
            return None
        test, answer = self._run_test(name, namespace)
        self.send(AnswerCapturedEvent(name=name, capture_time="final", answer=answer))
        self._completed_tests.add(name)
        return test

    def iterate_pending_captures(self) -> Iterator[PendingCapture]:
        pending_names = sorted(self.calls_by_name.keys() - self._completed_tests)
        return ((name, "final", partial(self._run_final_test, name)) for name in pending_names)

    def _run_final_test(self, name: str) -> Answer:
        return self._run_test(name, self.namespace)[1]

    def _run_test(self, name: str, namespace: dict[str, Any]) -> tuple[Any, Answer]:
        """Return otter's `TestFile` and its result. The result is a MissingAnswer if `name` is a helper module."""
        try:
            test = _load_test(self._suite.tests[name], f"tests/{name}.py")
        except Exception as error:
            reason = truncate_text(f"could not be loaded: {type(error).__name__}: {error}", 500)
            return None, UnusableAnswer(reason=reason)
        if test is None:
            return None, MissingAnswer()
        with accept_numpy_reprs():
            test.run(namespace)
        hidden_failure_count = sum(result.test_case.hidden and not result.passed for result in test.test_case_results)
        messages = [] if test.passed_all_public else [test.summary(public_only=True)]
        if hidden_failure_count:
            messages.append(f"{hidden_failure_count} hidden test{'s' * (hidden_failure_count > 1)} failed.")
        feedback = truncate_text("\n".join(messages))
        return test, OtterTestAnswer(score=test.score, possible=test.possible, feedback=feedback)


def _load_test(source: str, path: str) -> Any:
    """Return otter's `TestFile` for `source`, or None if it defines no test."""
    from otter.test_files.exception_test import ExceptionTestFile
    from otter.test_files.ok_test import OKTestFile

    test_globals: dict[str, Any] = {}
    exec(source, test_globals)
    if test_globals.get("OK_FORMAT", "test" in test_globals):  # Older test files do not set OK_FORMAT.
        return OKTestFile.from_spec(test_globals["test"], path)
    if "OK_FORMAT" in test_globals or "test_case" in test_globals:
        return ExceptionTestFile.from_string(source, path)
    return None
