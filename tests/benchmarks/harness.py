"""Measures whole commands, and creates the courses that they run on."""

import contextlib
import os
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import psutil

from autograder.workflows.demo_data import build_simulated_students, convert_script_to_notebook

BIN_DIRECTORY = Path(sys.executable).parent
ALL_CORES = sorted(os.sched_getaffinity(0))
LOG_FILE_NAME = "last-command.log"


@dataclass(frozen=True)
class Measurement:
    seconds: float
    peak_mb: float


def measure_command(program, *arguments, cwd, cores=ALL_CORES, measure_memory=False):
    """Run a command. Its memory is the proportional set size of the process tree, so shared pages count once."""
    start_time, peak_bytes = time.perf_counter(), 0
    log_path = Path(cwd, LOG_FILE_NAME)
    with log_path.open("wb") as log_file:
        process = subprocess.Popen(
            [BIN_DIRECTORY / program, *map(str, arguments)],
            cwd=cwd,
            env=os.environ | {"PATH": f"{BIN_DIRECTORY}:{os.environ['PATH']}"},
            stdout=log_file,
            stderr=subprocess.STDOUT,
            preexec_fn=lambda: os.sched_setaffinity(0, cores),
        )
        while measure_memory and process.poll() is None:
            with contextlib.suppress(psutil.Error):
                children = psutil.Process().children(recursive=True)
                peak_bytes = max(peak_bytes, sum(child.memory_full_info().pss for child in children))
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(1)
        if process.wait():
            raise SystemExit(f"{process.args} failed:\n{log_path.read_text()[-2000:]}")
    return Measurement(time.perf_counter() - start_time, peak_bytes / 2**20)


def load_notebooks(assignment_name, last_cell=""):
    """Return notebooks by five models that saw only the starter. They are a holdout set: do not optimize for them."""
    paths = sorted(Path(__file__).with_name("notebooks").glob(f"{assignment_name}/*.py"))
    suffix = f"\n# %%\n{last_cell}" if last_cell else ""
    return [convert_script_to_notebook(path.read_text() + suffix) for path in paths]


def create_benchmark_course(course_root, class_size):
    measure_command("goodfit", "init", course_root, cwd=course_root.parent)
    rows = (f"{student.id},{student.name},{student.email}\n" for student in build_simulated_students(class_size))
    (course_root / "roster.csv").write_text("student_id,name,email\n" + "".join(rows))
    measure_command("goodfit", "roster", "roster.csv", cwd=course_root)
    return course_root


def write_submissions(course_root, assignment_name, class_size, last_cell=""):
    """Write a notebook for each student, and return their directory."""
    directory, notebooks = course_root / "inbox" / assignment_name, load_notebooks(assignment_name, last_cell)
    directory.mkdir(parents=True)
    for index, student in enumerate(build_simulated_students(class_size)):
        (directory / f"{student.id}.ipynb").write_bytes(notebooks[index % len(notebooks)])
    return directory


def print_row(*cells):
    """Print one row of a Markdown table."""
    texts = (f"{cell:.3g}" if isinstance(cell, float) else str(cell) for cell in cells)
    print(f"| {' | '.join(texts)} |", flush=True)
