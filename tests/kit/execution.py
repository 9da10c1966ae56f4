"""Runs cells in a sandbox, and builds variations of the `quadratic` solution."""

from autograder.kit.protocol import ExecutionRequest, Limits, Program
from tests.helpers import edit_solution, wait_until

STRICT_LIMITS = Limits(cell_seconds=0.5, memory_mb=100, written_mb=5, file_mb=2)
READ_DATA_STATEMENT = 'curve = pd.read_csv("data/curve.csv")'
SOLUTION_SCRIPT = edit_solution("quadratic")
SOLUTION_WITHOUT_CELL_MARKERS = "\n".join(line for line in SOLUTION_SCRIPT.splitlines() if not line.startswith("#"))


def run_cells(sandbox, *cells, limits=STRICT_LIMITS, calls=(), files=None):
    """Return a run that captures the variables `before`, `within` and `after`, and the results of `calls` to `f`."""
    calls_by_name = {name: [] for name in ("before", "within", "after")} | {"f": list(calls)}
    request = ExecutionRequest(program=Program(cells=list(cells)), wanted=calls_by_name, limits=limits)
    return sandbox.run_request(request, files or {})


def get_final_numbers(run):
    """Return the value of each captured variable that is a number, by name."""
    return {name: answer.values[0] for name, answer in run.final.items() if answer.type == "numbers"}


def start_sleeping_run(sandbox, executor):
    """Return the future of a run that sleeps for one second and then sets `after`, once its cell has started."""
    cell = "open('started', 'w').close()\nimport time; time.sleep(1); after = 3"
    future = executor.submit(run_cells, sandbox, cell, limits=Limits())
    wait_until(lambda: list(sandbox._scratch_root.glob("*/started")))
    return future
