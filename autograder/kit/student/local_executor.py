"""Executes a job on the student's own machine, without a sandbox."""

import importlib.util
import multiprocessing
import os
import socket
import sys
import tempfile
from functools import partial
from pathlib import Path

from ..manifest import HANDOUT_DIRECTORY
from ..protocol import ExecutionRecord, Job, Limits
from ..supervision.jobs import execute_job
from ..supervision.signals import ProcessHandle
from ..supervision.supervisor import ChildProcess, ProcessLauncher
from .deprecations import DEPRECATION_MONITOR

_STARTUP_TIMEOUT_SECONDS = 120
# The grader preloads these, so their import time must not count toward the limits here either.
_PRELOAD_MODULES = ("scipy.stats", "sklearn.linear_model", "statsmodels.api")


def execute_locally(job: Job) -> tuple[ExecutionRecord, list[str]]:
    """Return the job's record, and a message for each call that the grader's library versions may reject."""
    with tempfile.TemporaryDirectory() as log_directory:
        log_path = Path(log_directory, "deprecations.txt")
        log_path.touch()
        record = execute_job(job, ProcessLauncher(partial(_launch_process, log_path)))
        return record, list(dict.fromkeys(log_path.read_text("utf-8").splitlines()))


def _launch_process(log_path: Path, directory: Path, limits: Limits) -> ChildProcess:
    """Start an unconfined student process with multiprocessing, which works on every platform."""
    parent_socket, child_socket = socket.socketpair()
    context = multiprocessing.get_context("spawn")
    process = context.Process(target=_run_child_process, args=(child_socket, directory, log_path), daemon=True)
    process.start()
    assert process.pid is not None  # `start` sets it, or raises.
    handle = ProcessHandle(process.pid)

    def terminate_process() -> int:
        if process.is_alive():
            handle.kill_process()
        process.join()
        handle.close()
        parent_socket.close()
        return process.exitcode or 0

    # On Windows the child duplicates its socket only after it has started, so that must stay open here until then.
    parent_socket.settimeout(_STARTUP_TIMEOUT_SECONDS)
    with child_socket:
        parent_socket.recv(1)
    return ChildProcess(handle, parent_socket, terminate_process)


def _run_child_process(channel: socket.socket, directory: Path, log_path: Path) -> None:
    channel.sendall(b"\n")
    os.environ["IPYTHONDIR"] = str(directory / ".ipython")
    from ..runtime.runner import serve_request
    from ..runtime.shell import start_shell

    shell = start_shell()
    for module_name in _PRELOAD_MODULES:
        if importlib.util.find_spec(module_name.partition(".")[0]):
            importlib.import_module(module_name)
    # As on the grader, only the modules copied to `directory` may be importable, not the rest of the handout.
    sys.path[:] = [entry for entry in sys.path if entry and Path(entry).resolve() != HANDOUT_DIRECTORY]
    log = log_path.open("a", encoding="utf-8", buffering=1)  # Line-buffered, since the runner exits without cleanup.
    DEPRECATION_MONITOR.on_message = partial(print, file=log)
    os.chdir(directory)
    serve_request(channel, shell)
