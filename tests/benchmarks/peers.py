"""Measures goodfit, nbgrader and otter on the same notebooks, in one run.

nbgrader and otter get a minimal configuration: one test of constants, and a `check` that does nothing. They run on one
core. goodfit runs on all cores, with its sandbox, holdout run and feedback pages, and its time is multiplied by the
core count.
"""

import argparse
import contextlib
import io
import json
import sys
import tempfile
import time
import types
import warnings
import zipfile
from pathlib import Path

import matplotlib.pyplot as plt

from autograder.catalog.paths import BUILT_IN_ROOT, list_assignment_names
from autograder.kit.notebooks import parse_program
from autograder.kit.patches.yellowbrick_compat import patch_yellowbrick
from autograder.kit.runtime.shell import start_shell
from autograder.workflows.grader_factory import get_variant, resolve_assignment
from tests.benchmarks.harness import (
    ALL_CORES,
    create_benchmark_course,
    load_notebooks,
    measure_command,
    print_row,
    write_submissions,
)

CHECK_STUB = "def check(*names): pass\n"
YELLOWBRICK_PATCH = "import sklearn.base\nsklearn.base.RegressorMixin._estimator_type = 'regressor'\n"
TEST_CODE = "assert interpretation in list('ABCDE')"
NBGRADER_METADATA = {
    "grade": True,
    "grade_id": "test",
    "locked": True,
    "points": 1,
    "schema_version": 3,
    "solution": False,
}


def build_support_files(assignment_name):
    variant = get_variant(resolve_assignment(assignment_name), seed=1)
    module_code = CHECK_STUB + (YELLOWBRICK_PATCH if assignment_name == "residual_plots" else "")
    return {f"data/{name}": content for name, content in variant.files.items()} | {"goodfit.py": module_code.encode()}


def write_files(directory, files):
    for path, content in files.items():
        (directory / path).parent.mkdir(parents=True, exist_ok=True)
        (directory / path).write_bytes(content)


def append_test_cell(notebook_content):
    notebook = json.loads(notebook_content)
    test_fields = {"id": "test", "source": TEST_CODE, "metadata": {"nbgrader": NBGRADER_METADATA}}
    notebook["cells"].append(notebook["cells"][0] | test_fields)
    return json.dumps(notebook).encode()


def measure_nbgrader(directory, assignment_name, notebooks):
    """Return the mean seconds per notebook, as the other `measure_` functions do."""
    source_files = build_support_files(assignment_name) | {"hw.ipynb": append_test_cell(notebooks[0])}
    write_files(directory / "source" / assignment_name, source_files)
    measure_command("nbgrader", "generate_assignment", assignment_name, cwd=directory)
    for index, notebook in enumerate(notebooks):
        write_files(directory / "submitted" / f"s{index}" / assignment_name, {"hw.ipynb": append_test_cell(notebook)})
    seconds = measure_command("nbgrader", "autograde", assignment_name, cwd=directory, cores=ALL_CORES[:1]).seconds
    graded_paths = list(directory.glob(f"autograded/*/{assignment_name}/hw.ipynb"))
    assert len(graded_paths) == len(notebooks)
    for path in graded_paths:
        assert '"output_type": "error"' not in path.read_text(), path
    return seconds / len(notebooks)


def measure_otter(directory, assignment_name, notebooks):
    notebook_files = {f"hw{index}.ipynb": notebook for index, notebook in enumerate(notebooks)}
    write_files(directory, notebook_files)
    with zipfile.ZipFile(directory / "autograder.zip", "w") as archive:
        test = {"name": "q", "suites": [{"cases": [{"code": f">>> {TEST_CODE}"}]}]}
        archive.writestr("tests/q.py", f"OK_FORMAT = True\ntest = {test!r}")
        for path, content in build_support_files(assignment_name).items():
            archive.writestr(f"files/{path}", content)
    seconds = 0
    for file_name in notebook_files:
        seconds += measure_command("otter", "run", file_name, cwd=directory, cores=ALL_CORES[:1]).seconds
        assert json.loads((directory / "results.json").read_text())["tests"][-1]["score"] == 1
    return seconds / len(notebooks)


def measure_cells_alone(directory, assignment_name, notebooks):
    write_files(directory, build_support_files(assignment_name))
    sys.modules["goodfit"] = types.SimpleNamespace(check=lambda *names: None)
    with (
        contextlib.chdir(directory),
        contextlib.redirect_stdout(io.StringIO()),
        warnings.catch_warnings(action="ignore"),
    ):
        for _ in range(2):  # The first pass is a warm-up.
            start_time = time.perf_counter()
            for notebook in notebooks:
                namespace = {"display": print}
                for cell in parse_program("hw.ipynb", notebook).cells:
                    exec(cell, namespace)
                    plt.close("all")
    return (time.perf_counter() - start_time) / len(notebooks)


def measure_goodfit(course_root, assignment_name, class_size):
    measure_command("goodfit", "release", assignment_name, cwd=course_root)
    directory = write_submissions(course_root, assignment_name, class_size)
    seconds = measure_command("goodfit", "grade", assignment_name, directory, cwd=course_root).seconds
    assert len(list(course_root.glob(f"feedback/{assignment_name}/*.html"))) == class_size
    return seconds * len(ALL_CORES) / class_size


def print_comparison(label, goodfit_seconds, nbgrader_seconds, otter_seconds, cell_seconds):
    ratios = (nbgrader_seconds / goodfit_seconds, otter_seconds / goodfit_seconds, goodfit_seconds / cell_seconds)
    print_row(label, goodfit_seconds, nbgrader_seconds, otter_seconds, cell_seconds, *ratios)


def print_cold_start_times(root, name):
    notebook_path = root / "course" / "inbox" / name / "s001.ipynb"
    goodfit_seconds = measure_command("goodfit", "try", name, notebook_path, "--seed", 1, cwd=root).seconds
    nbgrader_command = ("nbgrader", "autograde", name, "--student", "s0", "--force")
    nbgrader_seconds = measure_command(*nbgrader_command, cwd=root / "nbgrader" / name).seconds
    print(
        f"One {name} notebook, cold: goodfit try {goodfit_seconds:.2f} s, nbgrader autograde {nbgrader_seconds:.2f} s."
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=list_assignment_names(BUILT_IN_ROOT))
    parser.add_argument("--size", type=int, default=300)
    arguments = parser.parse_args()
    start_shell()
    with plt.rc_context():  # Importing yellowbrick changes matplotlib's style.
        patch_yellowbrick()
    print(f"Seconds per submission per core. A class of {arguments.size}, on {len(ALL_CORES)} cores.")
    print_row("Assignment", "goodfit", "nbgrader", "otter", "cells alone", "× nbgrader", "× otter", "÷ cells")
    with tempfile.TemporaryDirectory() as temporary_directory:
        root, rows = Path(temporary_directory), []
        course_root = create_benchmark_course(root / "course", arguments.size)
        for name in arguments.names:
            notebooks = load_notebooks(name)
            row = [
                measure_goodfit(course_root, name, arguments.size),
                measure_nbgrader(root / "nbgrader" / name, name, notebooks),
                measure_otter(root / "otter" / name, name, notebooks),
                measure_cells_alone(root / "cells" / name, name, notebooks),
            ]
            rows.append(row)
            print_comparison(name, *row)
        print_comparison("mean", *(sum(column) / len(rows) for column in zip(*rows, strict=True)))
        print_cold_start_times(root, arguments.names[0])


if __name__ == "__main__":
    main()
