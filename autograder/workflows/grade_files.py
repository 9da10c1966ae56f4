"""Grades files against one variant, without storing anything."""

from collections.abc import Sequence
from pathlib import Path

from autograder.errors import AuthorError
from autograder.results import SubmissionResult
from autograder.sandbox.client import SandboxMode
from autograder.utils.parallel import map_in_threads
from autograder.workflows.grader_factory import AssignmentRef, create_grader, create_sandbox, get_variant


def grade_files(
    ref: AssignmentRef,
    paths: Sequence[Path],
    *,
    seed: int | None = None,
    student_id: str | None = None,
    sandbox_mode: SandboxMode = "required",
    job_count: int | None = None,
) -> list[SubmissionResult]:
    """Return the results in the order of `paths`."""
    with create_sandbox(ref.course, sandbox_mode, ref.definition) as sandbox:
        max_score = 0.0
        try:
            grader = create_grader(ref, sandbox)
            max_score = grader.max_score
            variant = grader.backend.shared_variant or get_variant(ref, seed=seed, student_id=student_id)
        except AuthorError as error:
            return [SubmissionResult.build_ungraded(str(path), "error", str(error), max_score) for path in paths]
        sandbox.wait_until_ready()
        results = dict(map_in_threads(lambda path: grader.grade_path(path, variant, student_id), paths, job_count))
    return [results[path] for path in paths]
