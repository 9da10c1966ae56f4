"""Monitors one student process from its supervisor: receives its events and enforces its limits."""

import contextlib
import os
import signal
import socket
import time
from dataclasses import dataclass, field
from pathlib import Path

import psutil
from pydantic import TypeAdapter, ValidationError

from ..answers.models import Answer
from ..base import MEGABYTE
from ..protocol import (
    AnswerCapturedEvent,
    CellError,
    CellErrorEvent,
    DoneEvent,
    Event,
    ExecutionRequest,
    IdentityClaimedEvent,
    Limits,
    MissingModuleEvent,
    NoteEvent,
    OutOfMemoryEvent,
    ReadyEvent,
    RerunRequest,
    StepEvent,
)
from .signals import ProcessHandle
from .usage import measure_directory, read_written_bytes, sample_usage

ACTIVE_TIME_FACTOR = 3
"""Active time, which is CPU time plus sleep time, is limited to this multiple of the CPU time limit."""

_POLL_INTERVAL_SECONDS = 0.05
# A short delay after a small read batches the events, so the supervisor does not wake for every statement.
_BATCH_DELAY_SECONDS, _SMALL_READ_BYTES = 0.004, 32_768
_STARVATION_FACTOR = 30
_RENICE_AFTER_CPU_SECONDS = 1.5
_STARTUP_TIMEOUT_SECONDS = 120
_MAX_RECEIVED_BYTES = 54 * MEGABYTE  # Complete answers do not count toward this, since they have their own limit.
_MAX_ANSWER_BYTES = 200 * MEGABYTE
_MAX_MESSAGE_COUNT = 100
_MAX_MISSING_MODULE_COUNT = 500
_MAX_THREAD_COUNT = 128
_MAX_FILE_COUNT = 2_000
_EVENT_ADAPTER: TypeAdapter[Event] = TypeAdapter(Event)


class CpuStarvationError(Exception):
    """The machine was too busy to schedule the process. The submission is not at fault."""


@dataclass(frozen=True)
class StopReason:
    """Why a process did not finish. The student sees both fields, as a cell error."""

    type: str
    message: str


@dataclass
class ProcessRun:
    """What one process reported before it finished or was stopped, and the time that it used.

    `timeout_step` is the step that was running when the process exceeded the time limit of the whole submission.
    """

    checked_answers: dict[str, Answer] = field(default_factory=dict)
    final_answers: dict[str, Answer] = field(default_factory=dict)
    cell_errors: list[CellError] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    missing_modules: set[str] = field(default_factory=set)
    claimed_identity: IdentityClaimedEvent = field(default_factory=IdentityClaimedEvent)
    is_ready: bool = False
    current_step: StepEvent = field(default_factory=StepEvent)
    done_event: DoneEvent | None = None
    stop_reason: StopReason | None = None
    timeout_step: StepEvent | None = None
    cpu_seconds: float = 0.0
    sleep_seconds: float = 0.0

    @property
    def active_seconds(self) -> float:
        return self.cpu_seconds + self.sleep_seconds


def build_out_of_memory_reason(limits: Limits) -> StopReason:
    return StopReason("MemoryError", f"it needed more than {limits.memory_mb:g} MB of memory")


class ProcessMonitor:
    """Monitors one process run. Time limits count CPU time and sleep time, but not time spent waiting for a CPU."""

    def __init__(
        self, handle: ProcessHandle, channel: socket.socket, directory: Path, request: ExecutionRequest
    ) -> None:
        self._handle, self._process = handle, psutil.Process(handle.pid)
        self._channel, self._directory, self._request = channel, directory, request
        self._process_run = ProcessRun()
        self._received_bytes = 0
        self._answer_bytes: dict[tuple[str, str], int] = {}
        self._buffer = bytearray()
        self._last_sample_time = self._cell_start_time = time.monotonic()
        self._cell_start_cpu_seconds = self._cell_start_sleep_seconds = 0.0
        self._startup_cpu_seconds = 0.0
        self._initial_directory_bytes, self._initial_file_count = measure_directory(directory)

    def monitor_request(
        self, request: ExecutionRequest | RerunRequest, *, max_cpu_seconds: float, max_active_seconds: float
    ) -> ProcessRun:
        """Send `request`, and return when the process has finished, has exited or must be killed.

        Raises:
            CpuStarvationError: If the process gets too little CPU time to finish or to reach a limit.
        """
        process_run = self._process_run
        if isinstance(request, RerunRequest):  # Student code has run, so time counts without waiting for an event.
            self._handle_event(ReadyEvent())
        self._channel.settimeout(
            self._request.limits.cell_seconds if process_run.is_ready else _STARTUP_TIMEOUT_SECONDS
        )
        with contextlib.suppress(ConnectionError, TimeoutError):
            self._channel.sendall(request.model_dump_json().encode() + b"\n")
        self._channel.settimeout(_POLL_INTERVAL_SECONDS)
        while process_run.done_event is None and process_run.stop_reason is None:
            # If the process only closed the channel, wait for it to exit: killing it would hide its exit code.
            if not self._receive_events() and not self.is_process_alive():
                break
            if time.monotonic() - self._last_sample_time >= _POLL_INTERVAL_SECONDS and process_run.done_event is None:
                process_run.stop_reason = process_run.stop_reason or self._enforce_limits(
                    max_cpu_seconds, max_active_seconds
                )
        return process_run

    def is_process_alive(self) -> bool:
        """Return True if the process has not exited."""
        try:
            return self._process.status() != psutil.STATUS_ZOMBIE
        except psutil.Error as error:
            return not isinstance(error, psutil.NoSuchProcess)

    def _receive_events(self) -> bool:
        """Handle the events that arrive within one poll interval. Return False if the channel is closed."""
        try:
            chunk = self._channel.recv(MEGABYTE)
        except TimeoutError:
            return True
        except ConnectionError:
            return False
        process_run = self._process_run
        self._received_bytes += len(chunk)
        if self._received_bytes > _MAX_RECEIVED_BYTES or sum(self._answer_bytes.values()) > _MAX_ANSWER_BYTES:
            process_run.stop_reason = StopReason("TooLarge", "it gave the grader far more data than any answer needs")
        self._buffer += chunk
        if b"\n" in chunk:
            *lines, self._buffer = self._buffer.split(b"\n")
            for line in lines:
                try:
                    self._handle_event(_EVENT_ADAPTER.validate_json(line), len(line))
                except ValidationError:
                    process_run.stop_reason = StopReason("Crash", "it interfered with the grader's connection")
                    break
        if process_run.done_event is None and len(chunk) < _SMALL_READ_BYTES:
            time.sleep(_BATCH_DELAY_SECONDS)
        return bool(chunk)

    def _handle_event(self, event: Event, size_bytes: int = 0) -> None:
        process_run = self._process_run
        match event:
            case ReadyEvent() if not process_run.is_ready:
                process_run.is_ready = True
                self._startup_cpu_seconds = sample_usage(self._process).cpu_seconds or 0.0
            case StepEvent():
                if (event.cell, event.answer) != (process_run.current_step.cell, process_run.current_step.answer):
                    self._cell_start_cpu_seconds = process_run.cpu_seconds
                    self._cell_start_sleep_seconds = process_run.sleep_seconds
                    self._cell_start_time = time.monotonic()
                process_run.current_step = event
            case AnswerCapturedEvent() if event.name in self._request.wanted:
                answers = process_run.final_answers if event.capture_time == "final" else process_run.checked_answers
                answers[event.name] = event.answer
                self._answer_bytes[event.name, event.capture_time] = size_bytes  # It replaces the last `check`.
                self._received_bytes -= size_bytes
            case CellErrorEvent() if len(process_run.cell_errors) < _MAX_MESSAGE_COUNT:
                process_run.cell_errors.append(event.error)
            case NoteEvent() if len(process_run.notes) < _MAX_MESSAGE_COUNT and event.text not in process_run.notes:
                process_run.notes.append(event.text)
            case MissingModuleEvent() if len(process_run.missing_modules) < _MAX_MISSING_MODULE_COUNT:
                process_run.missing_modules.add(event.name)
            case IdentityClaimedEvent():
                process_run.claimed_identity = event
            case OutOfMemoryEvent():
                process_run.stop_reason = build_out_of_memory_reason(self._request.limits)
            case DoneEvent():
                process_run.done_event = event

    def _enforce_limits(self, max_cpu_seconds: float, max_active_seconds: float) -> StopReason | None:
        """Sample the process's resource usage, and return the reason to kill it, if there is one."""
        process_run, cell_seconds, now = self._process_run, self._request.limits.cell_seconds, time.monotonic()
        # A long interval means that the supervisor itself was delayed, and did not observe the process's state.
        elapsed_seconds, self._last_sample_time = min(now - self._last_sample_time, 4 * _POLL_INTERVAL_SECONDS), now
        if not process_run.is_ready:
            if now - self._cell_start_time > _STARTUP_TIMEOUT_SECONDS:
                raise CpuStarvationError
            return None
        usage = sample_usage(self._process)
        if usage.cpu_seconds is None:  # Elapsed time takes its place, so that the time limits still apply.
            cpu_seconds = process_run.cpu_seconds + elapsed_seconds
        else:
            cpu_seconds = usage.cpu_seconds - self._startup_cpu_seconds
        if usage.status not in (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP):
            process_run.sleep_seconds += max(0, elapsed_seconds - max(0, cpu_seconds - process_run.cpu_seconds))
        process_run.cpu_seconds = cpu_seconds
        if (usage.thread_count or 0) > _MAX_THREAD_COUNT:
            return StopReason("TooManyThreads", f"it started more than {_MAX_THREAD_COUNT} threads")
        if cpu_seconds > _RENICE_AFTER_CPU_SECONDS and os.name == "posix":
            with contextlib.suppress(psutil.Error, OSError):  # Another user's process needs CAP_SYS_NICE.
                self._process.nice(19)  # An infinite loop must not slow down other submissions.
        cell_cpu_seconds = cpu_seconds - self._cell_start_cpu_seconds
        if cell_cpu_seconds > cell_seconds:
            return StopReason("TimeoutError", f"it was still running after {cell_seconds:g} seconds")
        max_cell_active_seconds = ACTIVE_TIME_FACTOR * cell_seconds
        if cell_cpu_seconds + process_run.sleep_seconds - self._cell_start_sleep_seconds > max_cell_active_seconds:
            return StopReason("TimeoutError", f"it was still waiting after {max_cell_active_seconds:g} seconds")
        if now - self._cell_start_time > max(_STARVATION_FACTOR * cell_seconds, _STARTUP_TIMEOUT_SECONDS):
            raise CpuStarvationError
        overrun_seconds = max(cpu_seconds - max_cpu_seconds, process_run.active_seconds - max_active_seconds)
        return self._enforce_submission_timeout(overrun_seconds) or self._enforce_disk_limits()

    def _enforce_submission_timeout(self, overrun_seconds: float) -> StopReason | None:
        """On an overrun, signal the process to report its answers. Return a reason to kill it after a grace period."""
        if overrun_seconds > 0 and self._process_run.timeout_step is None:
            self._process_run.timeout_step = self._process_run.current_step
            if hasattr(signal, "SIGXCPU"):
                self._handle.send_signal(signal.SIGXCPU)
        if overrun_seconds > max(2, self._request.limits.cell_seconds / 2):
            return StopReason("TimeoutError", "the notebook ran out of time")
        return None

    def _enforce_disk_limits(self) -> StopReason | None:
        max_file_count = self._initial_file_count + _MAX_FILE_COUNT
        directory_bytes, file_count = measure_directory(self._directory, max_file_count)
        written_bytes = max(directory_bytes - self._initial_directory_bytes, read_written_bytes(self._process) or 0)
        if written_bytes > self._request.limits.written_mb * MEGABYTE:
            return StopReason("DiskError", f"it wrote more than {self._request.limits.written_mb:g} MB")
        if file_count > max_file_count:
            return StopReason("DiskError", f"it made more than {_MAX_FILE_COUNT} files")
        return None
