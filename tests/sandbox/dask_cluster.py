"""Starts a real Dask scheduler and workers on the loopback interface."""

import contextlib
import json
import subprocess

import distributed

from tests.helpers import BIN_DIRECTORY, wait_until

LOOPBACK_OPTIONS = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@contextlib.contextmanager
def start_cluster(*worker_directories):
    """Yield the scheduler's address and the worker processes, one running in each of `worker_directories`."""
    with contextlib.ExitStack() as stack:

        def start_process(*arguments, cwd):
            command = [BIN_DIRECTORY / "python", "-m", "dask", *arguments, *LOOPBACK_OPTIONS]
            process = stack.enter_context(subprocess.Popen(command, cwd=cwd, stderr=subprocess.DEVNULL))
            stack.callback(process.kill)
            return process

        scheduler_file = worker_directories[0] / "scheduler.json"
        start_process("scheduler", "--port", "0", "--scheduler-file", scheduler_file, cwd=worker_directories[0])
        wait_until(lambda: scheduler_file.exists() and scheduler_file.read_text().strip().endswith("}"))
        address = json.loads(scheduler_file.read_text())["address"]
        workers = [
            start_process("worker", address, "--nthreads", "1", "--no-nanny", cwd=directory)
            for directory in worker_directories
        ]
        with distributed.Client(address) as client:
            client.wait_for_workers(len(workers), timeout=120)
        yield address, workers
