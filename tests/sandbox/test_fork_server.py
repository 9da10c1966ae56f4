"""A fork inherits nothing from the grader's process or from an earlier fork."""

import importlib.util
import os
import sys

import pytest

from autograder.kit.protocol import Limits
from tests.helpers import get_built_in_assignment
from tests.kit.execution import run_cells

PRIVATE_PACKAGES = ("shared", "autograder.checks", "autograder.scoring", "autograder.course", "autograder.gradebook")
ASSIGNMENT_MODULE_PREFIX = "_goodfit"


def list_names_in_fork(sandbox, expression):
    """Return the strings in `expression`, evaluated in a fork. They are joined to fit the size limits of an answer."""
    cell = f"import os, sys, textwrap\nafter = textwrap.wrap(' '.join({expression}), 4000, break_on_hyphens=False)"
    return " ".join(run_cells(sandbox, cell, limits=Limits()).final["after"].values).split()


def test_fork_inherits_no_state_or_file_from_an_earlier_fork(sandbox):
    earlier_run = run_cells(sandbox, "import numpy, os\nnumpy.secret = 1\nopen('file', 'w').close()\nos.mkdir('child')")
    assert earlier_run.cell_errors == []
    run = run_cells(sandbox, "import numpy, os\nbefore = hasattr(numpy, 'secret')\nafter = len(os.listdir())")
    assert run.final["before"].values == [0]
    assert run.final["after"].values == [0]


def test_fork_inherits_no_private_module(sandbox):
    # The assertion on absence would be vacuous if these names were out of date.
    for package_name in PRIVATE_PACKAGES:
        assert importlib.util.find_spec(package_name) is not None, package_name
    get_built_in_assignment("quadratic")
    assert any(name.startswith(ASSIGNMENT_MODULE_PREFIX) for name in sys.modules)

    module_names = list_names_in_fork(sandbox, "list(sys.modules)")
    assert "numpy" in module_names
    assert not [name for name in module_names if name.startswith((*PRIVATE_PACKAGES, ASSIGNMENT_MODULE_PREFIX))]


@pytest.mark.parametrize("variable_name", ["PYTEST_CURRENT_TEST", "PYTEST_VERSION"])
def test_fork_inherits_no_environment_variable(sandbox, variable_name):
    assert variable_name in os.environ
    variable_names = list_names_in_fork(sandbox, "os.environ")
    assert "HOME" in variable_names
    assert variable_name not in variable_names
