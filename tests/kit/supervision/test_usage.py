"""A measurement that the operating system refuses disables no limit."""

import psutil
import pytest

from autograder.kit.protocol import Limits
from autograder.kit.supervision import monitor
from tests.kit.execution import run_cells

LIMITS = Limits(cell_seconds=0.3, written_mb=0.1)
WRITE_AND_SLEEP = "import pathlib, time; pathlib.Path('file').write_bytes(bytes(200_000)) and time.sleep(60)"


def deny_method(monkeypatch, method_name):
    def raise_access_denied(*args):
        raise psutil.AccessDenied

    raise_access_denied.cache_activate = raise_access_denied.cache_deactivate = lambda process: None
    monkeypatch.setattr(psutil.Process, method_name, raise_access_denied)
    monkeypatch.setattr(monitor, "_RENICE_AFTER_CPU_SECONDS", -1)


@pytest.mark.parametrize("method_name", ["nice", "cpu_times", "status", "num_threads", "io_counters"])
def test_time_limit_holds(sandbox, monkeypatch, method_name):
    deny_method(monkeypatch, method_name)
    cell = "import time\nwhile time.process_time() < 5: pass"
    assert [error.type for error in run_cells(sandbox, cell, limits=LIMITS).cell_errors] == ["TimeoutError"]


@pytest.mark.parametrize("method_name", ["nice", "io_counters"])
def test_disk_limit_holds(sandbox, monkeypatch, method_name):
    deny_method(monkeypatch, method_name)
    assert [error.type for error in run_cells(sandbox, WRITE_AND_SLEEP, limits=LIMITS).cell_errors] == ["DiskError"]
