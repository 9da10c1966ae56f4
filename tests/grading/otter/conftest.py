import contextlib
import shutil

import pytest

from autograder.grading.backends.definitions import OtterDefinition
from autograder.sandbox.client import Sandbox
from autograder.workflows import grader_factory
from tests.grading.otter.notebooks import MASTER_CELLS, build_notebook
from tests.helpers import ROSTER_CSV, run_process


@pytest.fixture(scope="package")
def otter_sandbox(tmp_path_factory):
    private_directories = [tmp_path_factory.getbasetemp()]
    with Sandbox(
        "required", private_directories=private_directories, preload_modules=OtterDefinition.preload_modules
    ) as sandbox:
        yield sandbox


@pytest.fixture
def reuse_sandbox(monkeypatch, otter_sandbox):
    """Make all commands use one sandbox, which has imported otter."""
    monkeypatch.setattr(grader_factory, "Sandbox", lambda *args, **kwargs: contextlib.nullcontext(otter_sandbox))


@pytest.fixture(scope="package")
def assigned_directory(tmp_path_factory):
    """The master notebook hw.ipynb, and the dist/ that the real `otter assign` writes for it."""
    directory = tmp_path_factory.mktemp("assigned")
    (directory / "hw.ipynb").write_text(build_notebook(*MASTER_CELLS))
    run_process("otter", "assign", "hw.ipynb", "dist", "--no-run-tests", "--no-pdfs", cwd=directory)
    return directory


@pytest.fixture
def otter_course(empty_course, assigned_directory):
    shutil.copytree(assigned_directory, empty_course.root / "source")
    empty_course.run_command("roster", empty_course.write_file("roster.csv", ROSTER_CSV))
    return empty_course


@pytest.fixture
def archive_path(otter_course):
    return next(otter_course.root.glob("source/dist/autograder/*.zip"))


@pytest.fixture
def bare_archive_path(otter_course, archive_path):
    """A copy of the zip with no notebooks around it."""
    return otter_course.write_file("hw-autograder.zip", archive_path.read_bytes())


@pytest.fixture
def starter(assigned_directory):
    return (assigned_directory / "dist/student/hw.ipynb").read_text()
