import json
import os
import subprocess
import sys

import psutil
import pytest

from tests.helpers import append_cell_to_solution, get_penalized_question_names, get_question_results
from tests.kit.execution import run_cells


def test_oversized_answer_and_malformed_event_affect_only_that_answer(grade_code):
    malformed_event = {
        "type": "captured",
        "name": "r_squared",
        "capture_time": "final",
        "answer": {"type": "numbers", "shape": [9], "values": []},
    }
    line = json.dumps(malformed_event) + "\n"
    cell = f"r_squared = np.zeros(2 * 10**6)\ncheck.__self__.send.__self__._channel.sendall({line.encode()!r})"
    result = grade_code("quadratic", append_cell_to_solution("quadratic", cell))
    assert get_penalized_question_names(result) == {"r_squared"}
    assert "larger" in get_question_results(result)["r_squared"].feedback
    assert "interfered" in result.cell_errors[0].message


@pytest.mark.destructive
def test_time_waiting_for_a_cpu_does_not_count_toward_the_limit(sandbox):
    """The cell needs 0.3 s of CPU time and gets a tenth of a core, so its wall time exceeds the 1.5 s active limit."""
    core = min(os.sched_getaffinity(0))
    cell = "import time\nstart = time.process_time()\nwhile time.process_time() - start < 0.3: pass\nafter = 3"
    sandbox.wait_until_ready()
    fork_server = psutil.Process(sandbox._server_process.pid)
    original_affinity = fork_server.cpu_affinity()
    busy_processes = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(9)]
    try:
        for process in (fork_server, *(psutil.Process(busy_process.pid) for busy_process in busy_processes)):
            process.cpu_affinity([core])
        run = run_cells(sandbox, cell)
    finally:
        fork_server.cpu_affinity(original_affinity)
        for busy_process in busy_processes:
            busy_process.kill()
            busy_process.wait()
    assert run.cell_errors == []
    assert run.final["after"].values == [3]
