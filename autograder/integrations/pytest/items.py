"""The pytest items for one assignment. The submission is graded once, and each item reads its own result."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from autograder.catalog.paths import AssignmentSource
from autograder.course.directory import find_course_at
from autograder.errors import GoodfitError
from autograder.grading.backends.definitions import NativeDefinition
from autograder.results import SubmissionResult
from autograder.sandbox.client import SandboxMode
from autograder.workflows.grade_files import grade_files
from autograder.workflows.grader_factory import AssignmentRef


class ChecksFile(pytest.File):
    submission_result: SubmissionResult

    def __init__(self, *, source: AssignmentSource, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._ref = AssignmentRef(NativeDefinition(source), find_course_at(source.root))

    def collect(self) -> Iterator[pytest.Item]:
        try:
            questions = self._ref.load_assignment().scheme.questions
        except GoodfitError as error:
            raise self.CollectError(str(error)) from None
        for question in questions:
            yield QuestionItem.from_parent(self, name=question.name)

    def setup(self) -> None:
        """Grade the submission. One that cannot be graded is a setup error, which pytest separates from failures."""
        submission_path = self.config.getoption("submission")
        default_mode: SandboxMode = "required" if submission_path else "preferred"
        mode: SandboxMode = "off" if self.config.getoption("goodfit_no_sandbox") else default_mode
        path = (
            self.config.invocation_params.dir / submission_path
            if submission_path
            else self._ref.definition.source.solution_path
        )
        try:
            result = self.submission_result = grade_files(
                self._ref, [path], seed=self.config.getoption("variant"), sandbox_mode=mode
            )[0]
            error_message = result.message and f"{result.status}: {result.message}"
        except GoodfitError as error:
            error_message = str(error)
        if error_message:
            pytest.fail(error_message, pytrace=False)


class QuestionItem(pytest.Item):
    def runtest(self) -> None:
        assert isinstance(self.parent, ChecksFile)
        submission_result = self.parent.submission_result
        result = next(result for result in submission_result.questions if result.name == self.name)
        self.user_properties += [
            ("score", result.score),
            ("max_score", result.max_score),
            ("mistake", result.mistake or ""),
        ]
        if result.needs_staff:
            pytest.skip("staff score this answer")
        if result.is_penalized:
            lines = [f"{result.score:g} of {result.max_score:g}. {result.feedback}"]
            lines += [error.format_message() for error in submission_result.cell_errors]
            pytest.fail("\n".join(lines), pytrace=False)

    def reportinfo(self) -> tuple[Path, Any, str]:
        return self.path, 0, self.name
