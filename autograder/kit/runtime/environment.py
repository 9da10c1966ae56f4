"""Patches the interpreter of a student's process before any student code runs."""

import io
import os
import sys
import warnings
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from ..base import do_nothing
from ..patches.colab import install_colab_stubs
from ..patches.data_paths import install_data_path_redirects, list_files
from .event_reporter import EventReporter
from .otter_tests import install_otter_notebook_stub
from .sandbox_emulation import emulate_sandbox
from .shell_commands import CommandEmulator

_SCRIPT_FILE_NAME = "submission.py"


class _NullTextStream(io.TextIOBase):
    """Discards text without a system call. Writes to os.devnull would count toward the `written_mb` limit."""

    encoding = "utf-8"

    def write(self, text: str) -> int:
        return len(text)


class _MissingModuleFinder:
    """The last entry of `sys.meta_path`, which is asked only for the modules that are not installed."""

    def __init__(self, reporter: EventReporter) -> None:
        self._reporter = reporter

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        self._reporter.report_missing_module(name)


def patch_environment(
    shell: Any,
    data_paths: Sequence[str] | None,
    check: Callable[..., None],
    reporter: EventReporter,
    *,
    is_grader: bool,
) -> None:
    """Make the interpreter non-interactive, redirect paths, emulate commands, and replace `check` and `start`."""
    directory = Path.cwd()
    sys.path.insert(0, str(directory))
    sys.meta_path.append(_MissingModuleFinder(reporter))
    sys.argv = [_SCRIPT_FILE_NAME]
    shell.user_ns["__file__"] = str(directory / _SCRIPT_FILE_NAME)
    sys.stdin = io.StringIO()
    sys.stdout = sys.stderr = _NullTextStream()
    sys.breakpointhook = do_nothing
    warnings.simplefilter("ignore")
    install_data_path_redirects(directory, reporter.report_note, data_paths)
    install_colab_stubs(directory, data_paths)
    vars(sys.modules["goodfit"]).update(check=check, start=reporter.report_identity)
    install_otter_notebook_stub(check)
    shell.command_emulator = CommandEmulator(directory, list_files(directory))
    os.system = lambda command: shell.command_emulator.run_script(os.fsdecode(command)).exit_code
    if not is_grader:
        emulate_sandbox(directory)


def discard_descriptor_output() -> None:
    """Redirect the stdout and stderr file descriptors, which compiled libraries write to, to os.devnull."""
    null_descriptor = os.open(os.devnull, os.O_WRONLY)
    for descriptor in (1, 2):
        os.dup2(null_descriptor, descriptor)
