"""A step that fails or is stopped affects only the answers that depend on it."""

from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from autograder.kit.answers.models import MissingAnswer, UnusableAnswer
from autograder.kit.protocol import Limits
from tests.kit.execution import STRICT_LIMITS, run_cells, start_sleeping_run

DESTRUCTIVE_CASES = [
    ("import ctypes; ctypes.string_at(0)", "Crash"),
    ("blocks = []\nwhile True: blocks.append(bytes(10**6))", "MemoryError"),
    ("import numpy; numpy.ones(10**10)", "MemoryError"),
    ("for i in range(10**6): open(f'{i % 9}', 'wb').write(bytes(2**20))", "DiskError"),
    ("import os\nfor i in range(10**6): os.mkdir(str(i))", "DiskError"),
    ("import os; os.closerange(0, 300); within = 2", "SystemExit"),
    ("open('large', 'wb').write(bytes(3 * 2**20))", "OSError"),
    ("import signal; signal.signal(signal.SIGXCPU, signal.SIG_IGN); sum(range(10**15))", "TimeoutError"),
]


@pytest.mark.parametrize(
    ("code", "error_type"),
    [
        ("while True: pass", "TimeoutError"),
        ("import time; time.sleep(1e6)", "TimeoutError"),
        ("while True: print('again')", "TimeoutError"),
        ("import sys; sys.exit()", "SystemExit"),
        ("exit()", "SystemExit"),
        ("import os; os._exit(0)", "SystemExit"),
        ("def f(): f()\nf()", "RecursionError"),
        ("raise KeyboardInterrupt", "KeyboardInterrupt"),
        (
            "class UnprintableError(Exception):\n    def __str__(self): 1 / 0\nraise UnprintableError",
            "UnprintableError",
        ),
        *(pytest.param(*case, marks=pytest.mark.destructive) for case in DESTRUCTIVE_CASES),
    ],
)
def test_failed_statement_does_not_affect_other_answers(sandbox, code, error_type):
    limits = STRICT_LIMITS if error_type == "TimeoutError" else STRICT_LIMITS.model_copy(update={"cell_seconds": 30})
    run = run_cells(sandbox, "before = 1", f"within = 2\n{code}\nwithin = 9", "after = 3", limits=limits)
    assert [run.final[name].values for name in ("before", "within", "after")] == [[1], [2], [3]]
    assert [(error.cell, error.type) for error in run.cell_errors] == [(2, error_type)]


def test_function_timeout_does_not_affect_other_answers(sandbox):
    run = run_cells(sandbox, "def f(x):\n    while True: pass\nafter = 3", calls=[[1.0]])
    assert isinstance(run.final["f"], UnusableAnswer)
    assert run.final["after"].values == [3]


@pytest.mark.destructive
def test_submission_timeout_keeps_earlier_answers(sandbox):
    limits = Limits(cell_seconds=0.4, submission_seconds=1)
    run = run_cells(sandbox, "before = 1", *["while True: pass"] * 50, "after = 3", limits=limits)
    assert run.final["before"].values == [1]
    assert isinstance(run.final["after"], MissingAnswer)
    assert "used all its 1 seconds" in run.cell_errors[-1].message


@pytest.mark.destructive
def test_externally_killed_process_is_retried(sandbox):
    with ThreadPoolExecutor() as executor:
        future = start_sleeping_run(sandbox, executor)
        (student_process,) = psutil.Process(sandbox._server_process.pid).children()
        student_process.kill()
        run = future.result()
    assert run.cell_errors == []
    assert run.final["after"].values == [3]


def test_scratch_directory_is_deleted_even_with_an_unreadable_subdirectory(sandbox):
    run = run_cells(sandbox, "import os\nopen('file', 'w').close()\nos.mkdir('unreadable', 0o300)")
    assert run.cell_errors == []
    assert not list(sandbox._scratch_root.glob("goodfit-*"))
