"""The grader's prepare, execute and score steps."""

from dataclasses import replace
from unittest.mock import Mock

import pytest

from autograder.grading.backends.native import NativeBackend
from autograder.grading.grader import Grader, GradingInput, GradingOutput
from autograder.sandbox.client import SandboxUnavailableError
from tests.helpers import (
    CORRECT_NOTEBOOK,
    PARTLY_CORRECT_NOTEBOOK,
    get_built_in_source,
    get_built_in_variant,
    get_penalized_question_names,
)


@pytest.fixture(scope="module")
def backend():
    return NativeBackend(get_built_in_source("quadratic"))


@pytest.fixture(scope="module")
def grading_input():
    return GradingInput("s1.ipynb", {"s1.ipynb": PARTLY_CORRECT_NOTEBOOK}, get_built_in_variant("quadratic"))


@pytest.fixture(scope="module")
def record(backend, grading_input, sandbox):
    """The record of a real execution of `grading_input`."""
    sandbox_grader = Grader(backend, sandbox.execute_job)
    return sandbox_grader.execute_job(sandbox_grader.prepare_job(grading_input))


@pytest.fixture
def grader(backend, record):
    """A grader whose executor is a mock that returns `record`."""
    return Grader(backend, Mock(return_value=record))


def test_prepare_job_does_not_call_the_executor(grader, grading_input):
    prepared = grader.prepare_job(grading_input)
    assert prepared.grading_input is grading_input
    grader.executor.assert_not_called()


def test_execute_job_passes_the_prepared_job_to_the_executor(grader, grading_input, record):
    prepared = grader.prepare_job(grading_input)
    assert grader.execute_job(prepared) is record
    grader.executor.assert_called_once_with(prepared.job)


def test_score_execution_scores_the_record_without_the_executor(grader, grading_input, record):
    result = grader.score_execution(grader.prepare_job(grading_input), record)
    assert (result.file, result.score, result.max_score) == ("s1.ipynb", 8, 10)
    assert get_penalized_question_names(result) == {"fit_plot"}
    grader.executor.assert_not_called()


def test_grade_submission_equals_the_three_steps(grader, grading_input, record):
    prepared = grader.prepare_job(grading_input)
    assert grader.grade_submission(grading_input) == GradingOutput(grader.score_execution(prepared, record), record)
    grader.executor.assert_called_once_with(prepared.job)


def test_unreadable_submission_is_not_executed(grader, grading_input):
    output = grader.grade_submission(replace(grading_input, files={"s1.ipynb": b""}))
    assert (output.result.status, output.result.score) == ("unreadable", None)
    assert output.record is None
    grader.executor.assert_not_called()


def test_executor_exception_gives_an_error_result_without_a_score(grader, grading_input):
    grader.executor.side_effect = KeyError("job")
    result = grader.grade_submission(grading_input).result
    assert (result.status, result.score) == ("error", None)
    assert "KeyError" in result.message


def test_unavailable_sandbox_error_propagates(grader, grading_input):
    grader.executor.side_effect = SandboxUnavailableError("no sandbox")
    with pytest.raises(SandboxUnavailableError):
        grader.grade_submission(grading_input)


def test_rescore_submission_uses_a_reusable_record(grader, grading_input, record):
    assert grader.rescore_submission(grading_input, record).score == 8
    grader.executor.assert_not_called()


def test_rescore_submission_returns_none_without_a_record(grader, grading_input):
    assert grader.rescore_submission(grading_input, None) is None
    grader.executor.assert_not_called()


def test_rescore_submission_returns_none_for_a_record_of_other_code(grader, grading_input, record):
    assert grader.rescore_submission(replace(grading_input, files={"s1.ipynb": CORRECT_NOTEBOOK}), record) is None
    grader.executor.assert_not_called()
