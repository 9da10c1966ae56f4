"""Signal delivery. Every signal that the kit or the sandbox sends to another process goes through this module."""

import contextlib
import errno
import os
import signal

# On Windows, which has no SIGKILL, `os.kill` terminates the process unconditionally on SIGTERM.
_KILL_SIGNAL = getattr(signal, "SIGKILL", signal.SIGTERM)
_MIN_PID = 2


class ProcessHandle:
    """Sends signals to one child process, through a pidfd if the kernel supports it.

    Create the handle before the process is reaped. A pidfd then refers to that process even if its id is reused.
    A signal to a process that has exited is ignored.

    Raises:
        ValueError: If `pid` is below 2. To kill(2), 1 is init, 0 is the caller's process group, and -1, which is also
            process group 1, is every process.
    """

    def __init__(self, pid: int) -> None:
        if pid < _MIN_PID:
            raise ValueError(f"refusing to signal process id {pid}: pid must be at least {_MIN_PID}")
        self._pid = pid
        self._pidfd: int | None = None
        self._is_closed = False
        if hasattr(os, "pidfd_open") and hasattr(signal, "pidfd_send_signal"):
            try:
                self._pidfd = os.pidfd_open(pid)
            except ProcessLookupError:  # The process was already reaped, so its id may be reused.
                self._is_closed = True
            except OSError:  # ENOSYS before Linux 5.3, or EPERM from a container's seccomp filter.
                self._pidfd = None

    @property
    def pid(self) -> int:
        return self._pid

    def send_signal(self, signal_number: int) -> None:
        """Send a signal to the process."""
        if self._is_closed:
            return
        with contextlib.suppress(ProcessLookupError, PermissionError):
            if (pidfd := self._pidfd) is not None:
                try:
                    signal.pidfd_send_signal(pidfd, signal_number)
                    return
                except OSError as error:
                    if error.errno != errno.ENOSYS:
                        raise
            os.kill(self._pid, signal_number)

    def kill_process(self) -> None:
        """Send SIGKILL to the process."""
        self.send_signal(_KILL_SIGNAL)

    def kill_process_group(self) -> None:
        """Send SIGKILL to the process group that the process leads, if there is one. Call this before reaping it."""
        if not self._is_closed:
            with contextlib.suppress(ProcessLookupError, PermissionError):  # macOS raises the latter for zombies.
                os.killpg(self._pid, _KILL_SIGNAL)

    def close(self) -> None:
        """Release the pidfd. The handle sends no signal after this."""
        self._is_closed = True
        pidfd, self._pidfd = self._pidfd, None
        if pidfd is not None:
            os.close(pidfd)
