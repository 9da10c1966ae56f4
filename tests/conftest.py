import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import contextlib
import shutil
import tempfile
from functools import cache
from pathlib import Path

import pytest

from autograder.course.directory import create_course
from autograder.grading.grader import GradingInput
from autograder.sandbox.client import Sandbox
from autograder.workflows import grader_factory
from autograder.workflows.demo_data import convert_script_to_notebook
from tests import environments
from tests.helpers import ROSTER_CSV, CourseDriver, get_built_in_variant


@pytest.fixture(scope="session")
def sandbox(tmp_path_factory):
    """One confined sandbox for the session, which hides every test's temporary directory."""
    with Sandbox(private_directories=[tmp_path_factory.getbasetemp()]) as shared_sandbox:
        yield shared_sandbox


@pytest.fixture(scope="session")
def grade_code(sandbox):
    """Return a function that grades a percent script, or a dict of files, against a built-in assignment."""

    @cache
    def get_grader(assignment_name):
        return grader_factory.create_grader(grader_factory.resolve_assignment(assignment_name), sandbox)

    def grade_submission(assignment_name, code, seed=1):
        files = code if isinstance(code, dict) else {"submission.ipynb": convert_script_to_notebook(code)}
        grading_input = GradingInput("submission", files, get_built_in_variant(assignment_name, seed))
        return get_grader(assignment_name).grade_submission(grading_input).result

    return grade_submission


@pytest.fixture
def reuse_sandbox(monkeypatch, sandbox, tmp_path_factory):
    """Make in-process commands use the session's sandbox, but only if it is equivalent to the one they request."""

    def create_sandbox(mode, *, private_directories, preload_modules, lazy):
        is_hidden = all(path.is_relative_to(tmp_path_factory.getbasetemp()) for path in private_directories)
        if mode != "off" and is_hidden and not preload_modules:
            return contextlib.nullcontext(sandbox)
        return Sandbox(mode, private_directories=private_directories, preload_modules=preload_modules, lazy=lazy)

    monkeypatch.setattr(grader_factory, "Sandbox", create_sandbox)


@pytest.fixture
def empty_course(tmp_path, monkeypatch, reuse_sandbox):
    """A new course with a fixed secret, as the working directory. Its commands run in this process."""
    root = create_course(tmp_path / "course").root
    (root / "secret").write_text("0" * 64)
    monkeypatch.chdir(root)
    return CourseDriver(root)


@pytest.fixture
def released_course(empty_course):
    """A course with three students, to whom `quadratic` has been released."""
    empty_course.run_command("roster", empty_course.write_file("roster.csv", ROSTER_CSV))
    empty_course.run_command("release", "quadratic")
    return empty_course


@pytest.fixture(scope="session")
def public_directory():
    """A temporary directory that, unlike pytest's, other users can read."""
    directory = Path(tempfile.mkdtemp(prefix="goodfit-tests-"))
    directory.chmod(0o755)
    yield directory
    shutil.rmtree(directory)


@pytest.fixture(scope="session")
def get_environment(public_directory):
    """Return a function that gives a separate Python environment, by kind: wheel, editable, git or student."""
    return cache(lambda kind: environments.build_environment(kind, public_directory))
