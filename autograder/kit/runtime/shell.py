"""An IPython shell with no display, no subprocesses and no history."""

import os
import re
import time
from functools import partial
from typing import Any

import matplotlib
import matplotlib.pyplot as plt
from IPython.core.interactiveshell import InteractiveShell
from IPython.core.magics.execution import TimeitResult
from IPython.utils.text import LSString, SList
from matplotlib.figure import Figure
from traitlets.config import Config

from ..base import do_nothing
from ..patches.plot_speedups import apply_plot_speedups
from .shell_commands import CommandEmulator

_NO_OP_LINE_MAGICS = ("matplotlib", "gui", "pip", "conda", "mamba", "micromamba", "uv", "debug", "pinfo", "pinfo2")
_SCRIPT_CELL_MAGICS = ("script", "bash", "sh")
_TIMEIT_OPTIONS_PATTERN = re.compile(r"^(\s*-[qoct]*[nrpv]\s*\w+|\s*-[qoct]+\b)*\s*")


class HeadlessShell(InteractiveShell):
    """A shell that emulates system commands. Each public method overrides one of IPython's."""

    command_emulator: CommandEmulator

    def system(self, cmd: str) -> None:
        """Run `!cmd`."""
        self.user_ns["_exit_code"] = self.command_emulator.run_script(self.var_expand(cmd, depth=1)).exit_code

    def getoutput(self, cmd: str, split: bool = True, depth: int = 0) -> SList | LSString:
        """Run `variable = !cmd`, and return its output."""
        output = self.command_emulator.run_script(self.var_expand(cmd, depth=depth + 1)).output
        return SList(output.splitlines()) if split else LSString(output)

    def ask_exit(self) -> None:
        raise SystemExit

    def init_virtualenv(self) -> None:
        """Ignore VIRTUAL_ENV, so that the grader's environment variables cannot change which libraries load."""


def start_shell() -> Any:
    """Create and return the process's shell, and configure pyplot to behave as it does in a notebook."""
    config = Config({"HistoryManager": {"enabled": False}})
    shell: Any = HeadlessShell.instance(config=config)
    shell.display_formatter.format = lambda *args, **kwargs: ({}, {})
    shell.display_pub.publish = do_nothing
    shell.user_ns.pop("open", None)  # From IPython 8, a wrapper shadows the patched `open` that redirects data paths.
    for name in _NO_OP_LINE_MAGICS:
        shell.register_magic_function(lambda line: None, "line", name)
    for name in _SCRIPT_CELL_MAGICS:
        shell.register_magic_function(partial(_run_script_magic, shell), "cell", name)
    shell.register_magic_function(lambda line: os.chdir(line.strip().strip("'\"")), "line", "cd")
    shell.register_magic_function(lambda line: shell.ex("from pylab import *"), "line", "pylab")
    shell.register_magic_function(partial(_run_timeit_magic, shell), "line", "timeit")
    _emulate_inline_backend()
    apply_plot_speedups()
    return shell


def _run_script_magic(shell: Any, line: str, cell: str) -> None:
    """Run a `%%bash` cell, and assign the variables that its `--out` and `--err` options name."""
    outputs = {"out": shell.command_emulator.run_script(cell).output, "err": ""}
    for stream_name, variable_name in re.findall(r"--(out|err)[ =]+(\w+)", line):
        shell.user_ns[variable_name] = outputs[stream_name]


def _run_timeit_magic(shell: Any, line: str) -> TimeitResult:
    """Run the statement of `%timeit` once, and return what its `-o` option would."""
    start_time = time.perf_counter()
    shell.ex(_TIMEIT_OPTIONS_PATTERN.sub("", line))
    seconds = time.perf_counter() - start_time
    return TimeitResult(1, 1, seconds, seconds, [seconds], 0, 3)


def _emulate_inline_backend() -> None:
    """Fix the backend to Agg, and make `plt.show()` close all figures, as Jupyter's inline backend does."""
    plt.switch_backend("agg")
    plt.switch_backend = matplotlib.use = plt.pause = Figure.show = do_nothing  # type: ignore[method-assign]
    plt.show = lambda *args, **kwargs: plt.close("all")
