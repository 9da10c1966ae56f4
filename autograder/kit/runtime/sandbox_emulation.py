"""Denies, in the self-check's unconfined process, what the grader's sandbox denies. This is not a security boundary."""

import errno
import os
import sys
import tempfile
from pathlib import Path
from typing import Any

import matplotlib

_PROCESS_EVENTS = frozenset({"os.exec", "os.fork", "os.posix_spawn", "os.spawn", "os.startfile", "subprocess.Popen"})
_NETWORK_EVENTS = frozenset({"socket.getaddrinfo", "socket.gethostbyname"})
_READ_EVENTS = frozenset({"open", "os.listdir", "os.scandir"})
_WRITE_EVENTS = frozenset({"os.mkdir", "os.remove", "os.rename", "os.rmdir", "sqlite3.connect"})
_WRITE_FLAGS = os.O_WRONLY | os.O_RDWR
_SYSTEM_DIRECTORIES = ("/Library", "/System", "/dev", "/etc", "/lib", "/proc", "/sys", "/usr")
_LIBRARY_FILE_SUFFIXES = (".afm", ".otf", ".py", ".pyc", ".ttc", ".ttf")


def emulate_sandbox(directory: Path) -> None:
    """Make new processes, host name lookups and the user's files outside `directory` raise OSError."""
    library_directories = [sys.prefix, sys.base_prefix, *filter(None, sys.path), str(Path(__file__).parents[1])]
    library_directories += [matplotlib.get_cachedir(), *_SYSTEM_DIRECTORIES, os.environ.get("SYSTEMROOT", sys.prefix)]
    readable_directories = [Path(path).resolve() for path in library_directories]
    os.environ["HOME"] = os.environ["USERPROFILE"] = tempfile.tempdir = str(directory)
    if joblib := sys.modules.get("joblib"):  # As on the grader, `n_jobs` must not start processes.
        joblib.parallel_config(backend="threading")

    def is_path_denied(source: Any, is_write: bool) -> bool:
        if not isinstance(source, str | bytes | os.PathLike) or source == os.devnull:
            return False
        path = Path(os.fsdecode(source)).resolve()
        if path.is_relative_to(directory):
            return False
        is_library_file = path.suffix.lower() in _LIBRARY_FILE_SUFFIXES
        return is_write or not (is_library_file or any(map(path.is_relative_to, readable_directories)))

    def deny_operation(event: str, arguments: tuple[Any, ...]) -> None:
        if event in _PROCESS_EVENTS:
            raise PermissionError(errno.EPERM, "The grader cannot start other programs")
        if event in _NETWORK_EVENTS:
            raise PermissionError(errno.EPERM, "The grader has no network access")
        if event in _READ_EVENTS or event in _WRITE_EVENTS:
            is_write = event in _WRITE_EVENTS or (event == "open" and bool(arguments[2] & _WRITE_FLAGS))
            if is_path_denied(arguments[0], is_write):
                raise FileNotFoundError(errno.ENOENT, "The grader does not have this path", os.fsdecode(arguments[0]))

    sys.addaudithook(deny_operation)
