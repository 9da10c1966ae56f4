"""The Gradescope bundle's limits, in a container with no Landlock and only Docker's default capabilities."""

import os
import re

import pytest

from autograder.workflows.demo_data import convert_script_to_notebook
from tests.environments import build_docker_emulator
from tests.helpers import edit_solution
from tests.integrations.runners import run_gradescope

OVERWRITE_ONE_FILE = """
import pathlib, time
for index in range(20):
    pathlib.Path("file").write_bytes(bytes(100_000)), time.sleep(0.05)
"""


@pytest.mark.skipif(os.geteuid() != 0, reason="Gradescope runs as root")
def test_infinite_loop_and_excess_writes_are_stopped(empty_course, public_directory):
    # The supervisor lowers a process's priority after 1.5 s, which fails without CAP_SYS_NICE.
    empty_course.write_file("course.toml", "format = 1\n[limits]\ncell_seconds = 2\nwritten_mb = 1\n")
    empty_course.run_command("bundle", "quadratic", "--for", "gradescope", "--seed", 1, "--out", "bundle.zip")
    notebook = convert_script_to_notebook(edit_solution("quadratic"), "while True: pass", OVERWRITE_ONE_FILE)
    results = run_gradescope(
        empty_course.root / "bundle.zip",
        public_directory / "autograder-docker",
        {"a.ipynb": notebook},
        preexec_fn=build_docker_emulator(),
    )
    assert re.findall(r"Cell \d, \w+", results["output"]) == ["Cell 2, TimeoutError", "Cell 3, DiskError"]
    assert results["score"] == 10
