"""Measures a student process's resource usage. A measurement that fails never prevents another one."""

import contextlib
import ctypes
import os
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple, TypeVar

import psutil

_Value = TypeVar("_Value")


class UsageSample(NamedTuple):
    """A field is None if the operating system did not provide it."""

    cpu_seconds: float | None
    status: str | None
    thread_count: int | None


def sample_usage(process: psutil.Process) -> UsageSample:
    with process.oneshot():
        cpu_seconds = _try_measurement(lambda: sum(process.cpu_times()[:2]))
        return UsageSample(cpu_seconds, _try_measurement(process.status), _try_measurement(process.num_threads))


def read_written_bytes(process: psutil.Process) -> int | None:
    """Return the total size of the process's writes, which includes overwritten and deleted files."""

    def read_counters() -> int:
        with _use_file_credentials(process):
            counters = process.io_counters()
        return max(counters.write_bytes, getattr(counters, "write_chars", 0))

    return _try_measurement(read_counters)


def measure_directory(directory: Path, max_entry_count: float = float("inf")) -> tuple[int, int]:
    """Return the total size in bytes and the number of entries. The scan ends early beyond `max_entry_count`."""
    total_bytes, entry_count, pending_directories = 0, 0, [str(directory)]
    while pending_directories and entry_count <= max_entry_count:
        with contextlib.suppress(OSError), os.scandir(pending_directories.pop()) as entries:
            for entry in entries:
                entry_count += 1
                with contextlib.suppress(OSError):  # The entry was deleted during the scan.
                    total_bytes += entry.stat(follow_symlinks=False).st_size
                    if entry.is_dir(follow_symlinks=False):
                        pending_directories.append(entry.path)
    return total_bytes, entry_count


def _try_measurement(measure: Callable[[], _Value]) -> _Value | None:
    # psutil also raises AttributeError, ValueError and others, where a platform lacks a counter or /proc is partial.
    try:
        return measure()
    except Exception:
        return None


@contextlib.contextmanager
def _use_file_credentials(process: psutil.Process) -> Iterator[None]:
    """Give this thread the file-system ids of a process that runs as another user.

    Linux shows /proc/PID/io only to those ids or with CAP_SYS_PTRACE, which Docker does not grant by default.
    """
    if sys.platform != "linux" or (uid := process.uids().real) == os.geteuid():
        yield
        return
    libc = ctypes.CDLL(None)
    previous_gid, previous_uid = libc.setfsgid(process.gids().real), libc.setfsuid(uid)
    try:
        yield
    finally:
        libc.setfsuid(previous_uid)
        libc.setfsgid(previous_gid)
