"""Runs a program to its end. When a step exceeds a limit, the program restarts in a new process without that step."""

import contextlib
import shutil
import signal
import socket
import subprocess
import tempfile
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from ..answers.models import UnusableAnswer
from ..protocol import CellError, DoneEvent, ExecutionRequest, Limits, RerunRequest, Run, StepEvent
from .monitor import (
    ACTIVE_TIME_FACTOR,
    CpuStarvationError,
    ProcessMonitor,
    ProcessRun,
    StopReason,
    build_out_of_memory_reason,
)
from .signals import ProcessHandle

_MAX_RETRIES = 2
_MIN_PROCESS_RUN_SECONDS = 0.25  # Counted for each process run, so that repeated fast crashes also reach the limit.
_SIGKILL_EXIT_CODE = -9


class RunnerError(Exception):
    """The submission could not be run, for a reason that is not its fault."""


@dataclass(frozen=True)
class ChildProcess:
    """A process that waits for a request on `channel`. `terminate` kills and reaps it, and returns its exit code."""

    handle: ProcessHandle
    channel: socket.socket
    terminate: Callable[[], int]


@dataclass(frozen=True)
class ProcessLauncher:
    """How to start student processes.

    Attributes:
        launch_process: Starts a process in the given scratch directory.
        scratch_root: The parent of the scratch directories, or None for the system's temporary directory.
    """

    launch_process: Callable[[Path, Limits], ChildProcess]
    scratch_root: Path | None = None


def run_supervised(launcher: ProcessLauncher, request: ExecutionRequest, files: Mapping[str, bytes]) -> Run:
    """Run `request` in a scratch directory that contains `files`, and return the result."""
    with Supervisor(launcher, request) as supervisor:
        return supervisor.run_request(files)


class Supervisor(contextlib.ExitStack):
    """Runs one request. The process that completes it stays alive, for a rerun, until the supervisor is closed."""

    def __init__(self, launcher: ProcessLauncher, request: ExecutionRequest) -> None:
        super().__init__()
        self._launcher, self._request = launcher, request
        self._idle_child_and_directory: tuple[ChildProcess, Path] | None = None

    def run_request(self, files: Mapping[str, bytes]) -> Run:
        """Run the request in a scratch directory that contains `files`. All restarts share one time limit."""
        limits = self._request.limits
        remaining_cpu_seconds = limits.submission_seconds
        remaining_active_seconds = ACTIVE_TIME_FACTOR * remaining_cpu_seconds
        stop_reasons: dict[StepEvent, StopReason] = {}
        while True:
            request = self._request.model_copy(update={"skip": [*self._request.skip, *stop_reasons]})
            process_run = self._run_process_with_retries(
                request, files, remaining_cpu_seconds, remaining_active_seconds
            )
            if process_run.timeout_step is not None:
                seconds = limits.submission_seconds
                message = f"the notebook had used all its {seconds:g} seconds, so nothing after this was run"
                stop_reasons[process_run.timeout_step] = StopReason("TimeoutError", message)
                return _build_run(process_run, stop_reasons)
            if process_run.stop_reason is None or process_run.current_step in stop_reasons:
                return _build_run(process_run, stop_reasons)
            stop_reasons[process_run.current_step] = process_run.stop_reason
            remaining_cpu_seconds -= max(process_run.cpu_seconds, _MIN_PROCESS_RUN_SECONDS)
            remaining_active_seconds -= process_run.active_seconds
            if remaining_cpu_seconds < -limits.cell_seconds:
                return _build_run(process_run, stop_reasons)

    def rerun_in_same_process(self, rerun: RerunRequest) -> Run | None:
        """Run `rerun` in the process that completed the request. Return None if there is none, or on any error."""
        if self._idle_child_and_directory is None:
            return None
        child, directory = self._idle_child_and_directory
        max_seconds = self._request.limits.submission_seconds
        try:
            monitor = ProcessMonitor(child.handle, child.channel, directory, self._request)
            process_run = monitor.monitor_request(rerun, max_cpu_seconds=max_seconds, max_active_seconds=max_seconds)
        except CpuStarvationError:
            return None
        if process_run.done_event is None or process_run.cell_errors or process_run.timeout_step is not None:
            return None
        return _build_run(process_run, {})

    def _run_process_with_retries(
        self, request: ExecutionRequest, files: Mapping[str, bytes], max_cpu_seconds: float, max_active_seconds: float
    ) -> ProcessRun:
        """Run `request` in one process. Retry if the machine, not the submission, may have caused a failure."""
        exit_codes: list[int] = []
        for remaining_retries in range(_MAX_RETRIES, -1, -1):
            with contextlib.ExitStack() as cleanup:
                directory = cleanup.enter_context(_create_scratch_directory(self._launcher.scratch_root, files))
                child = self._launcher.launch_process(directory, request.limits)
                cleanup.callback(lambda process: exit_codes.append(process.terminate()), child)
                try:
                    process_run = ProcessMonitor(child.handle, child.channel, directory, request).monitor_request(
                        request, max_cpu_seconds=max_cpu_seconds, max_active_seconds=max_active_seconds
                    )
                except CpuStarvationError:
                    continue
                if process_run.is_ready and process_run.done_event is not None:
                    process_run.stop_reason, self._idle_child_and_directory = None, (child, directory)
                    self.push(cleanup.pop_all())
                    return process_run
            exit_code = exit_codes[-1]
            if not process_run.is_ready:
                raise RunnerError(f"the process that runs submissions failed to start (exit code {exit_code})")
            if process_run.stop_reason is None:
                # The kernel's out-of-memory killer may have chosen this process because of another one's usage.
                if exit_code == _SIGKILL_EXIT_CODE and remaining_retries:
                    continue
                process_run.stop_reason = _build_exit_reason(exit_code, request.limits)
            return process_run
        raise RunnerError("the machine was too busy to run this submission; grade it again")


def _build_exit_reason(exit_code: int, limits: Limits) -> StopReason:
    """Return the stop reason for a process that exited before it completed its request."""
    if exit_code == _SIGKILL_EXIT_CODE:
        return build_out_of_memory_reason(limits)
    if exit_code >= 0:
        return StopReason("SystemExit", "it made Python exit")
    return StopReason("Crash", f"it crashed Python ({signal.strsignal(-exit_code)})")


def _build_run(process_run: ProcessRun, stop_reasons: Mapping[StepEvent, StopReason]) -> Run:
    """Return the last process run's results, with a cell error or an unusable answer for each stopped step."""
    cell_errors, final_answers = list(process_run.cell_errors), dict(process_run.final_answers)
    for step, reason in stop_reasons.items():
        if step.answer is None:
            message = f"stopped because {reason.message}"
            cell_errors.append(CellError(cell=step.cell, type=reason.type, message=message, line=step.line))
        else:
            final_answers.setdefault(step.answer, UnusableAnswer(reason=f"was stopped because {reason.message}"))
    return Run(
        checked=process_run.checked_answers,
        final=final_answers,
        cell_errors=sorted(cell_errors, key=lambda error: error.cell),
        notes=process_run.notes,
        last_set_in=(process_run.done_event or DoneEvent()).last_assignment_cells,
        stopped_steps=list(stop_reasons),
        claim=process_run.claimed_identity,
        missing_modules=sorted(process_run.missing_modules),
    )


@contextlib.contextmanager
def _create_scratch_directory(parent: Path | None, files: Mapping[str, bytes]) -> Iterator[Path]:
    """Yield a new directory that contains `files`, and delete it afterward."""
    directory = Path(tempfile.mkdtemp(prefix="goodfit-", dir=parent)).resolve()
    try:
        for name, content in files.items():
            (directory / name).parent.mkdir(parents=True, exist_ok=True)
            (directory / name).write_bytes(content)
        yield directory
    finally:
        try:
            shutil.rmtree(directory)
        except (OSError, RecursionError):  # Subdirectories are unreadable, or nested beyond Python's recursion limit.
            for command in (["chmod", "-R", "u+rwx"], ["rm", "-rf"]):
                if shutil.which(command[0]):
                    subprocess.run([*command, directory], check=False, capture_output=True)
