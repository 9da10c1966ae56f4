"""The trusted side of the sandbox: starts the fork server, tests it, and runs requests in its forks."""

import contextlib
import json
import os
import socket
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Literal, Self

from autograder.errors import GoodfitError
from autograder.kit.protocol import ExecutionRecord, ExecutionRequest, Job, Limits, Run
from autograder.kit.supervision.jobs import execute_job
from autograder.kit.supervision.signals import ProcessHandle
from autograder.kit.supervision.supervisor import ChildProcess, ProcessLauncher, RunnerError, run_supervised
from autograder.sandbox.readable_paths import PACKAGE_DIRECTORY
from autograder.sandbox.self_test import find_sandbox_failures

SandboxMode = Literal["required", "preferred", "off"]
"""What to do about confinement: fail without it, use it if it is available, or never use it."""

_CONFINEMENT_HINT = (
    "Grade on Linux 5.13 or later with Landlock on and libseccomp installed, or in the container that "
    "the project's Dockerfile builds. As root, it is enough that goodfit and the course are readable by root alone. "
    "If you trust every file, --no-sandbox runs them with all your privileges."
)
# The package's parent directory is on sys.path only during this import, and first, in case another copy is installed.
_BOOTSTRAP_SOURCE = (
    "import sys; sys.path.insert(0, sys.argv[2]); import autograder; sys.path.pop(0); "
    "from autograder.sandbox.fork_server import main; main()"
)
_INHERITED_VARIABLES = (
    "LD_LIBRARY_PATH",
    "PYTHONUSERBASE",
    "MPLCONFIGDIR",
    "XDG_CACHE_HOME",
    "HOME",
    "OPENBLAS_CORETYPE",
    "OPENBLAS_L2_SIZE",
)
_FIXED_ENVIRONMENT = {
    "PATH": "/usr/bin:/bin:/usr/sbin:/sbin",
    "LANG": "C.UTF-8",
    "USER": "student",  # `getpass.getuser` would otherwise read /etc/passwd, which the sandbox hides.
    "PYTHONUTF8": "1",
    "PYTHONHASHSEED": "0",
    "MPLBACKEND": "agg",
    "MATPLOTLIBRC": os.devnull,
    "JOBLIB_MULTIPROCESSING": "0",
    "LOKY_MAX_CPU_COUNT": "1",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "MALLOC_ARENA_MAX": "1",
}


class SandboxUnavailableError(GoodfitError):
    """This machine cannot run submissions in the requested mode, so grading must stop."""


class Sandbox:
    """Runs requests in forks of one fork server. Any number of threads can use it at once.

    Args:
        mode: Whether confinement is required, preferred or off.
        private_directories: Directories that submissions must not read, even if they are in the Python installation.
        preload_modules: Additional modules for the fork server to import.
        lazy: Start the fork server on first use. By default it starts immediately, in the background.
    """

    def __init__(
        self,
        mode: SandboxMode = "required",
        *,
        private_directories: Iterable[Path] = (),
        preload_modules: Iterable[str] = (),
        lazy: bool = False,
    ) -> None:
        if not hasattr(os, "fork"):
            raise SandboxUnavailableError(
                "Grading needs Linux or macOS. On Windows, use WSL or the project's Dockerfile."
            )
        self._mode = mode
        self._private_directories, self._preload_modules = [*private_directories], [*preload_modules]
        self._command_lock, self._startup_lock = threading.Lock(), threading.Lock()
        self._temporary_directory = tempfile.TemporaryDirectory(prefix="goodfit-", ignore_cleanup_errors=True)
        self._scratch_root = Path(self._temporary_directory.name)
        self._scratch_root.chmod(0o711)  # A fork with a temporary user id must be able to reach its scratch directory.
        self._log_path = self._scratch_root / "log"
        self._launcher = ProcessLauncher(self._launch_process, self._scratch_root)
        self._is_closed = self._is_ready = False
        self._confinement_name: str | None = None
        self._server_process: subprocess.Popen[bytes] | None = None
        if not lazy:
            self._start_server(is_confined=mode != "off")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception_info: object) -> None:
        self.close()

    def close(self) -> None:
        """Stop the fork server and delete the scratch directories."""
        self._is_closed = True
        self._stop_server()
        self._temporary_directory.cleanup()

    def run_request(self, request: ExecutionRequest, files: Mapping[str, bytes]) -> Run:
        """Run `request` in a scratch directory that contains `files`, and return the result."""
        self.wait_until_ready()
        return run_supervised(self._launcher, request, files)

    def execute_job(self, job: Job) -> ExecutionRecord:
        """Execute the primary and holdout runs of `job`, and return their record."""
        self.wait_until_ready()
        return execute_job(job, self._launcher)

    def wait_until_ready(self) -> str | None:
        """Wait until the fork server has passed its self-test, starting or restarting it if necessary.

        Returns:
            The name of the confinement method, or None if submissions run unconfined.

        Raises:
            SandboxUnavailableError: If confinement is required and does not work.
        """
        with self._startup_lock:
            if self._is_closed:
                raise RunnerError("grading was interrupted")
            if self._server_process is None or (self._is_ready and self._server_process.poll() is not None):
                self._stop_server()
                self._start_server(is_confined=self._mode != "off")
            if not self._is_ready:
                if failure := self._run_self_test():
                    self._stop_server()
                    if self._mode == "required":
                        raise SandboxUnavailableError(
                            f"Submissions cannot be run safely here: {failure}. {_CONFINEMENT_HINT}"
                        )
                    self._start_server(is_confined=False)
                    self._run_self_test()
                self._is_ready = True
            return self._confinement_name

    def _start_server(self, *, is_confined: bool) -> None:
        self._is_ready = False
        self._control_socket, server_socket = socket.socketpair()
        self._reply_stream = self._control_socket.makefile("rb")
        environment = {name: os.environ[name] for name in _INHERITED_VARIABLES if name in os.environ}
        with server_socket, self._log_path.open("wb") as log_file:
            descriptor = server_socket.fileno()
            process = subprocess.Popen(
                [sys.executable, "-P", "-c", _BOOTSTRAP_SOURCE, str(descriptor), str(PACKAGE_DIRECTORY.parent)],
                pass_fds=[descriptor],
                env=environment | _FIXED_ENVIRONMENT | {"IPYTHONDIR": str(self._scratch_root)},
                cwd=self._scratch_root,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=log_file,
                start_new_session=True,
            )
        self._server_handle, self._server_process = ProcessHandle(process.pid), process
        settings = {
            "is_confined": is_confined,
            "private_directories": [str(path) for path in (*self._private_directories, tempfile.gettempdir())],
            "preload_modules": self._preload_modules,
        }
        self._control_socket.sendall(json.dumps(settings).encode())

    def _stop_server(self) -> None:
        if (process := self._server_process) is not None:
            if process.poll() is None:  # Once it is reaped, its id may be reused.
                self._server_handle.kill_process()
            process.wait()
            self._server_handle.close()
            self._reply_stream.close()
            self._control_socket.close()
            self._server_process = None

    def _run_self_test(self) -> str | None:
        """Wait for the fork server's status, and return the reason that its confinement fails, if it does."""
        try:
            status = json.loads(self._reply_stream.readline())
        except (ValueError, ConnectionError):
            raise GoodfitError(
                f"The fork server that runs submissions did not start:\n{self._read_log_tail()}"
            ) from None
        if "confinement_error" in status:
            return status["confinement_error"]
        self._confinement_name = status["confinement"]
        if self._confinement_name is None:
            return None
        try:
            failures = find_sandbox_failures(
                lambda request: run_supervised(self._launcher, request, {}), self._private_directories
            )
        except RunnerError as error:
            return f"{error}: {self._read_log_tail()}"
        return f"under {self._confinement_name}, a test submission {', and '.join(failures)}" if failures else None

    def _read_log_tail(self) -> str:
        return "\n".join(self._log_path.read_text(errors="replace").splitlines()[-3:])

    def _send_command(self, command: Mapping[str, object], *descriptors: int) -> int:
        """Send `command` to the fork server, and return its result: a new process id, or an exit code."""
        with self._command_lock:
            try:
                socket.send_fds(self._control_socket, [json.dumps(command).encode()], descriptors)
                # Skip the unread replies to interrupted commands. An exit code must never be used as a process id.
                while (reply := json.loads(self._reply_stream.readline()))["command"] != command:
                    pass
                return int(reply["result"])
            except (OSError, ValueError) as error:
                raise RunnerError("the fork server that runs submissions was stopped; grade again") from error

    def _launch_process(self, directory: Path, limits: Limits) -> ChildProcess:
        parent_socket, child_socket = socket.socketpair()
        with child_socket:
            command = {"directory": str(directory), "memory_mb": limits.memory_mb, "file_mb": limits.file_mb}
            handle = ProcessHandle(self._send_command(command, child_socket.fileno()))

        def terminate_process() -> int:
            # An unconfined submission can start other processes. The group's id is not reused before the reap below.
            with contextlib.closing(handle):
                handle.kill_process_group()
                handle.kill_process()
            # The channel closes after the fork's memory is freed. Waiting here keeps the fork server from blocking.
            parent_socket.settimeout(1)
            with parent_socket, contextlib.suppress(OSError):
                parent_socket.recv(1)
            return self._send_command({"reap": handle.pid})

        return ChildProcess(handle, parent_socket, terminate_process)
