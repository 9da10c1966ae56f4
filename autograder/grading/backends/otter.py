"""Grades with the tests of an existing otter assignment."""

import hashlib
import re
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import PurePosixPath
from typing import Any

from autograder.errors import GoodfitError
from autograder.grading.backends.base import RequestRunner
from autograder.grading.otter.archive import parse_archive
from autograder.grading.otter.blank_submissions import BlankDetector
from autograder.grading.otter.manual_answers import ManualAnswer, list_manual_answers
from autograder.grading.otter.manual_questions import ManualQuestion, list_manual_questions, list_marked_questions
from autograder.grading.otter.tested_names import find_tested_names
from autograder.kit.answers.models import OtterTestAnswer, UnusableAnswer
from autograder.kit.notebooks import Cell, UnreadableFileError, parse_cells, parse_notebook, parse_program
from autograder.kit.protocol import ExecutionRecord, ExecutionRequest, Job, Limits, OtterSuite, Program
from autograder.kit.question_spec import QuestionSpec
from autograder.kit.supervision.jobs import merge_nonconflicting_files
from autograder.results import QuestionResult
from autograder.submissions.selection import SelectionRules, SubmissionCode
from autograder.utils.text import format_count
from autograder.variants.models import Variant

_EMPTY_VARIANT = Variant(0, {}, {}, {})
_UNSUPPORTED_SETTINGS = {
    "grade_from_log": "grading from a log",
    "plugins": "plugins",
    "score_threshold": "a score threshold",
}


class OtterBackend:
    def __init__(self, name: str, archive: bytes, run_request: RequestRunner, limits: Limits) -> None:
        self.name, self.source_hash = name, hashlib.sha256(archive).hexdigest()
        self.shared_variant: Variant | None = _EMPTY_VARIANT
        try:
            self._archive = parse_archive(archive)
            config = self._archive.config
            _reject_unsupported_settings(name, config)
            self._suite = OtterSuite(
                tests=self._archive.tests, seed=config.get("seed"), seed_variable=config.get("seed_variable")
            )
            empty_answers = self._run_empty_program(run_request, limits)
            self._test_scores = {test_name: answer.possible for test_name, answer in empty_answers.items()}
            self._has_manual_grading = config.get("manual_questions", True)
            notebooks = self._archive.notebooks if self._has_manual_grading else []
            self._manual_questions = list_manual_questions(notebooks, self._test_scores)
        except (UnreadableFileError, ValueError, AttributeError) as error:
            raise GoodfitError(f"{name} cannot be read as an otter assignment: {error}.") from error
        total = sum(self._test_scores.values())
        self._score_scale = config["points_possible"] / total if config.get("points_possible") and total else 1
        self._test_specs = [
            QuestionSpec(name=test_name, kind="otter", points=max_score * self._score_scale, prompt="")
            for test_name, max_score in self._test_scores.items()
        ]
        self.specs = self._test_specs + [
            QuestionSpec(name=question.name, kind="written", points=question.points, prompt=question.prompt)
            for question in self._manual_questions
        ]
        if not self.specs:
            raise GoodfitError(f"{name} has no otter tests: none in tests/, and none in a notebook's metadata.")
        tested_names = {test_name: find_tested_names(self._suite.tests[test_name]) for test_name in self._test_scores}
        self._blank_detector = BlankDetector(
            tested_names,
            {test_name: answer.score * self._score_scale for test_name, answer in empty_answers.items()},
            self._archive.starter,
            config.get("assignment_name"),
        )
        self.selection_rules = SelectionRules(
            name, list(self._test_scores), partial(parse_program, for_otter=True), always_prefer_notebooks=True
        )

    def build_job(self, code: SubmissionCode, variant: Variant, limits: Limits) -> Job:
        program, suite = _insert_seed_statements(code.program, self._suite)
        request = ExecutionRequest(
            program=program, wanted={name: [] for name in suite.tests}, limits=limits, otter=suite
        )
        student_files = {path: content for path, content in code.sibling_files.items() if not path.startswith("tests/")}
        if code.path:  # Tests can read the submitted file, as they can under otter.
            student_files[PurePosixPath(code.path).name] = code.content
        files = merge_nonconflicting_files(student_files, self._archive.support_files)
        return Job(request=request, files=files, holdout_files={}, numeric_names=[])

    def score_record(
        self, code: SubmissionCode, record: ExecutionRecord, variant: Variant, hardcoded_penalty: float
    ) -> list[QuestionResult]:
        results = []
        for spec in self._test_specs:
            answer = record.first.final.get(spec.name)
            if isinstance(answer, OtterTestAnswer):
                score, feedback = min(max(answer.score * self._score_scale, 0), spec.points), answer.feedback
            else:
                score, feedback = 0, f"The test {getattr(answer, 'reason', 'was not reached')}."
            results.append(QuestionResult(name=spec.name, score=score, max_score=spec.points, feedback=feedback))
        cells, _ = parse_cells(code.path, code.content)
        # A result with questions that the assignment lacks has no grade, so the tests never count as the whole.
        questions = self._manual_questions or self._list_undeclared_questions(cells)
        answers = list_manual_answers(questions, cells, self._archive.starter)
        return results + list(map(_build_manual_result, questions, answers))

    def find_blank_reason(
        self, code: SubmissionCode, record: ExecutionRecord, variant: Variant, results: Sequence[QuestionResult]
    ) -> str | None:
        cells, _ = parse_cells(code.path, code.content)
        questions = self._manual_questions or self._list_undeclared_questions(cells)
        modules = [
            content.decode(errors="replace")
            for path, content in code.sibling_files.items()
            if path.endswith(".py") and path not in self._archive.support_files and not path.startswith("tests/")
        ]
        return self._blank_detector.find_blank_reason(
            cells,
            modules,
            _find_assignment_name(code.content),
            results[: len(self._test_specs)],
            list_manual_answers(questions, cells, self._archive.starter),
        )

    def list_flags(
        self,
        code: SubmissionCode,
        record: ExecutionRecord,
        variant: Variant,
        student_id: str | None,
        variant_owners: Mapping[str, str],
    ) -> list[str]:
        """Explain why a submission has no grade, if it has manual questions that the archive does not declare."""
        questions = self._list_undeclared_questions(parse_cells(code.path, code.content)[0])
        if not questions:
            return []
        return [
            f"It has no grade yet: the notebook has {format_count(len(questions), 'manually graded question')}, "
            "and the zip does not give the points. Add the master notebook to the zip, or use the zip in "
            "dist/autograder/, and run `goodfit regrade` on it. To count only the tests, set "
            '"manual_questions": false in its otter_config.json.'
        ]

    def _list_undeclared_questions(self, cells: Sequence[Cell]) -> list[ManualQuestion]:
        """Return the manual questions that a submission shows, if no notebook in the archive could declare them."""
        if self._archive.has_assignment_notebook or self._manual_questions or not self._has_manual_grading:
            return []
        return [question for question in list_marked_questions(cells, self._test_scores) if question.points]

    def _run_empty_program(self, run_request: RequestRunner, limits: Limits) -> dict[str, OtterTestAnswer]:
        """Return each test's result. A test file is code that may import support files, so it is sandboxed."""
        job = self.build_job(SubmissionCode("", Program(cells=[]), {}), _EMPTY_VARIANT, limits)
        answers = run_request(job.request, job.files).final
        for test_name, answer in answers.items():
            if isinstance(answer, UnusableAnswer):
                raise GoodfitError(f"{self.name}: the test {test_name} {answer.reason}.")
        return {name: answer for name, answer in answers.items() if isinstance(answer, OtterTestAnswer)}


def _build_manual_result(question: ManualQuestion, answer: ManualAnswer) -> QuestionResult:
    return QuestionResult(
        name=question.name,
        score=0,
        max_score=question.points,
        feedback="This question was not answered." if answer.is_unedited else "",
        needs_staff=not answer.is_unedited,
        answer_text=None if answer.is_unedited else answer.text,
    )


def _insert_seed_statements(program: Program, suite: OtterSuite) -> tuple[Program, OtterSuite]:
    """Move the seeding into the program if otter does not seed all its cells, as the runner would.

    otter seeds a script only once, and does not seed a cell that starts with a cell magic.
    """
    if suite.seed is None or not (program.is_script or any(cell.startswith("%%") for cell in program.cells)):
        return program, suite
    if suite.seed_variable is not None:
        statement = f"{suite.seed_variable} = {suite.seed}"
    else:
        statement = f"__import__('numpy').random.seed({suite.seed}); __import__('random').seed({suite.seed})"
    cells = [cell if re.match(r"\s*%%", cell) else f"{statement}\n{cell}" for cell in program.cells]
    return program.model_copy(update={"cells": cells}), suite.model_copy(update={"seed": None})


def _find_assignment_name(content: bytes) -> str | None:
    """Return the name that `otter assign` wrote in a notebook's metadata. A script has none."""
    try:
        return str(parse_notebook(content)["metadata"]["otter"]["assignment_name"] or "")
    except (UnreadableFileError, KeyError, TypeError):
        return None


def _reject_unsupported_settings(name: str, config: Mapping[str, Any]) -> None:
    features = [feature for key, feature in _UNSUPPORTED_SETTINGS.items() if config.get(key)]
    features += ["R"] if config.get("lang") == "r" else []
    if features:
        raise GoodfitError(f"{name}: its otter_config.json asks for {features[0]}, which goodfit does not support.")
