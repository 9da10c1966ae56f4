"""Linux system calls that the standard library does not wrap."""

import ctypes
import signal

_PR_SET_PDEATHSIG, _PR_SET_DUMPABLE = 1, 4


def set_parent_death_signal() -> None:
    """Make the kernel send SIGKILL to this process when its parent exits, even if the parent is killed."""
    ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)


def set_dumpable() -> None:
    """Let processes with the same user and group ids inspect this one, as they could before it changed its ids."""
    ctypes.CDLL(None).prctl(_PR_SET_DUMPABLE, 1, 0, 0, 0)
