from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from autograder.kit.supervision.supervisor import RunnerError
from autograder.sandbox.client import Sandbox
from tests.kit.execution import run_cells, start_sleeping_run


@pytest.mark.destructive
def test_killed_fork_server_fails_the_current_run_and_is_restarted():
    with Sandbox() as sandbox, ThreadPoolExecutor() as executor:
        future = start_sleeping_run(sandbox, executor)
        psutil.Process(sandbox._server_process.pid).kill()
        with pytest.raises(RunnerError):
            future.result()
        assert run_cells(sandbox, "after = 3").final["after"].values == [3]
