"""Collects a program's answers, at each `check` call and at the end of the run."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt

from ..answers.capture import capture_variable
from ..answers.formats.registry import get_answer_format
from ..answers.models import Answer
from ..answers.row_orders import RowOrderFinder
from ..protocol import AnswerCapturedEvent, Call, CaptureTime

PendingCapture = tuple[str, CaptureTime, Callable[[], Answer]]
"""An answer's name, its capture time, and the function that captures it."""

# Bound at import, since student code may replace these attributes of pyplot.
_list_figure_numbers, _get_current_figure = plt.get_fignums, plt.gcf


class AnswerCollector:
    """Captures the variables of `namespace` that `calls_by_name` names.

    Args:
        calls_by_name: The name of each answer, with the calls to make if it is a function.
        namespace: The student's global variables.
        send: Receives the values captured by `check`.
        question_types: The question type of each answer. An answer with no entry uses the default capture.
    """

    def __init__(
        self,
        calls_by_name: Mapping[str, list[Call]],
        namespace: dict[str, Any],
        send: Callable[[AnswerCapturedEvent], None],
        question_types: Mapping[str, str] | None = None,
    ) -> None:
        self.calls_by_name, self.namespace, self.send = calls_by_name, namespace, send
        self.last_assignment_cells: dict[str, int] = {}
        self._formats = {name: get_answer_format(kind) for name, kind in (question_types or {}).items()}
        self._row_order_finder = RowOrderFinder(Path.cwd() / "data")
        self._checked_functions: dict[str, Any] = {}
        self._previous_values: dict[str, Any] = {}
        self._latest_figure: Any = plt
        self._figures_at_assignment: dict[str, Any] = {}

    def prepare_cell(self) -> None:
        """Run before each cell. Subclasses override this."""

    def record_assignments(self, cell_number: int) -> None:
        """Record which answers the last statement assigned, and the figure that was current then.

        `answer = plt` refers to that figure, which is closed before the final capture.
        """
        if _list_figure_numbers():
            self._latest_figure = _get_current_figure()
        for name in self.calls_by_name:
            if self.namespace.get(name) is not self._previous_values.get(name):
                self._previous_values[name] = self.namespace.get(name)
                self.last_assignment_cells[name] = cell_number
                self._figures_at_assignment[name] = self._latest_figure

    def check(self, *names: Any) -> None:
        """Capture the current value of each named answer, or of all answers. This replaces the kit's `check`."""
        for name in names or self.calls_by_name:
            if not isinstance(name, str) or name not in self.calls_by_name:
                continue
            if not self.calls_by_name[name]:
                answer = self._capture_answer(self.namespace, name, ())
                self.send(AnswerCapturedEvent(name=name, capture_time="checked", answer=answer))
            elif name in self.namespace:
                # Calling the function now could change the notebook's state, so the calls are deferred to the end.
                self._checked_functions[name] = self.namespace[name]

    def iterate_pending_captures(self) -> Iterator[PendingCapture]:
        """Yield the captures to make at the end of the run. Functions are last, as a call can change other answers."""
        variables = dict(self.namespace)
        variables |= {
            name: figure for name, figure in self._figures_at_assignment.items() if variables.get(name) is plt
        }
        for name, calls in sorted(self.calls_by_name.items(), key=lambda item: bool(item[1])):
            yield name, "final", partial(self._capture_answer, variables, name, calls)
            if self._checked_functions.get(name, variables.get(name)) is not variables.get(name):
                yield name, "checked", partial(self._capture_answer, self._checked_functions, name, calls)

    def _capture_answer(self, namespace: Mapping[str, Any], name: str, calls: Sequence[Call]) -> Answer:
        if name in self._formats:
            return self._row_order_finder.add_row_orders(
                self._formats[name].capture_answer(namespace, name, calls), namespace
            )
        return capture_variable(namespace, name, calls)
