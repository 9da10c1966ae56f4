"""The self-test that every sandbox must pass when it starts."""

import pytest

from autograder.sandbox import self_test
from autograder.sandbox.client import Sandbox
from autograder.sandbox.self_test import find_sandbox_failures


@pytest.fixture
def private_directory(tmp_path):
    (tmp_path / "secret").write_text("secret")
    return tmp_path


def test_confined_sandbox_has_no_failures(sandbox, private_directory):
    assert find_sandbox_failures(lambda request: sandbox.run_request(request, {}), [private_directory]) == []


def test_unconfined_sandbox_allows_every_forbidden_operation(private_directory):
    with Sandbox("off") as sandbox:
        failures = find_sandbox_failures(lambda request: sandbox.run_request(request, {}), [private_directory])
    assert failures == [
        "could read a file outside its directory",
        "could write a file outside its directory",
        "could read the grader's code",
        "could reach the network",
        "could signal another process",
        "could start a process",
        f"could read {private_directory}",
    ]


def test_unreadable_python_installation_is_a_failure(sandbox, private_directory, monkeypatch):
    monkeypatch.setattr(self_test, "_READ_PYTHON_INSTALLATION", f"open('{private_directory}/secret')")
    failures = find_sandbox_failures(lambda request: sandbox.run_request(request, {}), [])
    assert failures == ["could not read the Python installation"]
