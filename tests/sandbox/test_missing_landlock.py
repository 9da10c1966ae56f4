"""The choice of a confinement method on a kernel without Landlock."""

import os
import sys

import pytest

from tests.environments import build_docker_emulator, build_landlock_disabler
from tests.helpers import run_process

CREATE_CONFINEMENT = "from autograder.sandbox.confinement import create_confinement; create_confinement([], None)"


def test_kernel_release_with_a_suffix_gets_the_usual_message():
    code = f"import os, platform; platform.release = lambda: '6.6.31+rpt'; os.geteuid = lambda: 1; {CREATE_CONFINEMENT}"
    completed = run_process(sys.executable, "-c", code, check=False, preexec_fn=build_landlock_disabler())
    assert completed.stderr.splitlines()[-1] == "OSError: this kernel has no Landlock"


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can switch to a temporary user id")
def test_root_that_could_not_stop_a_submission_is_refused():
    emulator = build_docker_emulator(dropped_capabilities=["KILL"])
    completed = run_process(sys.executable, "-c", CREATE_CONFINEMENT, check=False, preexec_fn=emulator)
    assert "without CAP_KILL" in completed.stderr
