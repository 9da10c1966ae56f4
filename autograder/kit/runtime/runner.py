"""The entry point of a student's process: runs a program's cells as Jupyter would, and captures its answers."""

import ast
import os
import random
import signal
import socket
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any, NoReturn

import matplotlib.pyplot as plt
import numpy as np

from ..protocol import AnswerCapturedEvent, DoneEvent, ExecutionRequest, ReadyEvent, RerunRequest, StepEvent
from .cell_parser import CellParser, ParsedCell
from .collector import AnswerCollector
from .dependency_analysis import find_skippable_statements
from .environment import discard_descriptor_output, patch_environment
from .environment_errors import EnvironmentErrorTracker
from .event_reporter import EventReporter
from .otter_tests import OtterTestCollector
from .statement_executor import StatementExecutor

_exit_process = os._exit  # Bound at import, since student code may replace `os._exit`.


def serve_request(channel: socket.socket, shell: Any, *, is_grader: bool = False) -> NoReturn:
    """Read one request from `channel`, run it in the current directory, serve one optional rerun, and exit.

    Unless `is_grader`, the sandbox's restrictions are emulated, so that the self-check fails where the grader would.
    """
    request_stream = channel.makefile("rb")
    request, reporter = ExecutionRequest.model_validate_json(request_stream.readline()), EventReporter(channel)
    directory, namespace = Path.cwd(), shell.user_ns
    if request.otter is None:
        collector = AnswerCollector(request.wanted, namespace, reporter.send_event, request.question_types)
        namespace["check"] = collector.check  # Cells that call `check` still run if the import cell was deleted.
    else:
        collector = OtterTestCollector(request.otter, namespace, reporter.send_event)
    patch_environment(shell, request.data_paths, collector.check, reporter, is_grader=is_grader)
    shell.builtin_trap.activate()
    # The executor saves the builtins and the namespace, so it is created after all patches.
    runner = ProgramRunner(request, CellParser(request.program, shell), StatementExecutor(shell), collector, reporter)
    if hasattr(signal, "SIGXCPU"):  # The supervisor sends this when `submission_seconds` is exceeded.
        signal.signal(signal.SIGXCPU, runner.handle_timeout_signal)
    discard_descriptor_output()  # Last, so that an exception above still reaches the supervisor's log.
    reporter.send_event(ReadyEvent())
    runner.run_program()
    if line := request_stream.readline():
        runner.prepare_rerun(RerunRequest.model_validate_json(line), directory)
        runner.run_program()
    _exit_process(0)


class ProgramRunner:
    """Decides which statements run, and announces each step so that the supervisor can attribute a failure to it."""

    def __init__(
        self,
        request: ExecutionRequest,
        parser: CellParser,
        executor: StatementExecutor,
        collector: AnswerCollector,
        reporter: EventReporter,
    ) -> None:
        self._request, self._parser, self._executor = request, parser, executor
        self._collector, self._reporter = collector, reporter
        self._last_cell = request.last_cell
        self._skippable_statements: set[ast.stmt] = set()
        self._tracker = EnvironmentErrorTracker(executor.namespace)
        self._tolerated_failures: set[tuple[ast.stmt, type]] = set()
        self._is_cell_aborted = False

    def run_program(self) -> None:
        """Run the cells in order, then report the final answers."""
        random.seed(0)  # The same submission must always get the same score.
        np.random.seed(0)
        try:
            for cell_number, _ in enumerate(self._parser.cell_sources[: self._last_cell], start=1):
                self._run_cell(cell_number)
                if not self._request.program.is_script:
                    plt.close("all")
        except MemoryError:
            self._exit_out_of_memory()
        self._report_final_answers()

    def prepare_rerun(self, rerun: RerunRequest, directory: Path) -> None:
        """Reset the namespace, write the rerun's files to `directory`, and select the statements to skip.

        The primary run's changes to libraries and files persist, so `execute_job` validates the rerun's result.
        """
        self._executor.reset_namespace()
        self._tracker, self._tolerated_failures = EnvironmentErrorTracker(self._executor.namespace), set()
        os.chdir(directory)
        for name, text in rerun.files.items():
            Path(name).write_bytes(text.encode())
        self._collector.calls_by_name = {name: [] for name in rerun.answer_names}
        self._last_cell = rerun.last_cell
        statements = self._parser.list_parsed_statements(rerun.last_cell)
        self._skippable_statements = find_skippable_statements(statements, rerun.answer_names)

    def handle_timeout_signal(self, *signal_arguments: object) -> NoReturn:
        """Report the answers that exist so far, and exit."""
        self._report_final_answers()
        _exit_process(0)

    def _begin_step(self, step: StepEvent) -> bool:
        """Announce `step` and return True, or return False if the request says to skip it."""
        if step in self._request.skip:
            return False
        self._reporter.send_event(step)
        return True

    def _run_cell(self, cell_number: int) -> None:
        if not self._begin_step(StepEvent(cell=cell_number)):
            return
        self._collector.prepare_cell()
        try:
            cell = self._parser.parse_cell(cell_number)
        except Exception as parse_error:
            source_line = (getattr(parse_error, "text", None) or "").strip()
            self._reporter.report_cell_error(cell_number, parse_error, source_line)
            return
        with self._executor.capture_output(self._parser.find_capture_variable(cell_number)):
            self._run_statements(cell_number, cell)

    def _run_statements(self, cell_number: int, cell: ParsedCell) -> None:
        self._is_cell_aborted = False
        handle_error = partial(self._handle_error, cell_number, cell)
        for statement_number, statement in enumerate(cell.statements, start=1):
            if statement in self._skippable_statements:
                continue
            source_line = cell.get_source_line(statement)
            if not self._begin_step(StepEvent(cell=cell_number, statement=statement_number, line=source_line)):
                return
            has_result = statement_number == len(cell.statements) and not self._request.program.is_script
            result_number = cell_number if has_result else None
            if self._executor.execute_statement(statement, cell.filename, handle_error, result_number=result_number):
                self._tracker.record_statement(statement)
            self._collector.record_assignments(cell_number)
            if self._is_cell_aborted:
                return

    def _handle_error(
        self,
        cell_number: int,
        cell: ParsedCell,
        statement: ast.stmt,
        error: BaseException,
        conditions: Sequence[ast.expr],
    ) -> bool:
        """Report `error`, and return True if the cell continues, which it does only if the environment caused it."""
        if (statement, type(error)) in self._tolerated_failures:  # It failed in an earlier iteration of a loop.
            return True
        if not self._tracker.is_unassigned_name_error(error):
            self._reporter.report_cell_error(cell_number, error, cell.get_source_line(statement))
        self._is_cell_aborted = not self._tracker.is_caused_by_environment(statement, error, conditions)
        if not self._is_cell_aborted:
            self._tracker.record_failure(statement)
            self._tolerated_failures.add((statement, type(error)))
        return not self._is_cell_aborted

    def _report_final_answers(self) -> None:
        try:
            for name, capture_time, capture_answer in self._collector.iterate_pending_captures():
                if self._begin_step(StepEvent(answer=name, statement=int(capture_time == "checked"))):
                    event = AnswerCapturedEvent(name=name, capture_time=capture_time, answer=capture_answer())
                    self._reporter.send_event(event)
        except MemoryError:
            self._exit_out_of_memory()
        self._reporter.send_event(DoneEvent(last_assignment_cells=self._collector.last_assignment_cells))

    def _exit_out_of_memory(self) -> NoReturn:
        """Report the MemoryError and exit. The memory may still be referenced, so only a new process can continue."""
        self._reporter.report_out_of_memory()
        _exit_process(1)
