"""Brings a course's copies of the built-in assignments up to date."""

import contextlib
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from autograder.catalog.originals import load_originals, read_source_files, save_originals
from autograder.catalog.paths import BUILT_IN_ROOT, AssignmentSource, list_assignment_names
from autograder.course.datetimes import get_current_time
from autograder.course.directory import Course
from autograder.course.upgrades import (
    NEW_VERSION_SUFFIX,
    FileUpgrade,
    list_target_files,
    list_unmerged_paths,
    plan_upgrade,
)
from autograder.errors import GoodfitError
from autograder.grading.backends.definitions import NativeDefinition
from autograder.results import SubmissionResult
from autograder.sandbox.client import Sandbox
from autograder.utils.archives import build_zip
from autograder.utils.files import write_file_atomically
from autograder.variants.models import Variant
from autograder.workflows.grader_factory import AssignmentRef, create_grader, create_sandbox, get_variant


@dataclass(frozen=True)
class AssignmentUpgrade:
    """`failure` says why the upgraded files do not work with staff's edits. Every file is then a conflict."""

    name: str
    files: list[FileUpgrade]
    is_released: bool
    failure: str | None = None

    @property
    def applied_files(self) -> dict[str, bytes]:
        return {file.path: file.content for file in self.files if file.action != "conflict"}


@dataclass(frozen=True)
class UpgradeSummary:
    """`backup_path` has the previous contents of the files that were overwritten."""

    assignments: list[AssignmentUpgrade]
    unmerged_paths: list[str]
    backup_path: Path | None = None


def upgrade_course(course: Course, *, dry_run: bool = False) -> UpgradeSummary:
    """Replace the files that staff have not edited, merge the rest, and put the new version beside any conflict."""
    originals, upgrades = load_originals(course.root), []
    new_originals = dict(originals)
    with create_sandbox(course, "preferred", lazy=True) as sandbox:
        for name in list_assignment_names(BUILT_IN_ROOT):
            new_originals |= list_target_files(course, name, originals)
            if files := plan_upgrade(course, name, originals):
                is_released = course.gradebook.assignments.find_assignment(name) is not None
                upgrades.append(_validate_upgrade(course, AssignmentUpgrade(name, files, is_released), sandbox))
    backup_path = None
    if not dry_run:
        backup_path = _write_files(course, [file for upgrade in upgrades for file in upgrade.files])
        save_originals(course.root, new_originals)  # This is last, so that an interrupted upgrade can be repeated.
    return UpgradeSummary(upgrades, list_unmerged_paths(course), backup_path)


def describe_pending_upgrade(course: Course, assignment_name: str) -> str | None:
    """Return a message for staff if this assignment lacks changes to the built-in one."""
    if assignment_name not in list_assignment_names(BUILT_IN_ROOT):
        return None
    if plan_upgrade(course, assignment_name, load_originals(course.root)):
        return f"An upgrade of {assignment_name} is waiting. `goodfit upgrade --dry-run` shows it."
    if paths := list_unmerged_paths(course, assignment_name):
        return f"An upgrade of {assignment_name} is waiting in {', '.join(paths)}. Merge it, and delete that file."
    return None


def _validate_upgrade(course: Course, upgrade: AssignmentUpgrade, sandbox: Sandbox) -> AssignmentUpgrade:
    """A merge by line can succeed and still break the code, so the solution must lose no points to the upgrade."""
    files = read_source_files(course.root, upgrade.name) | upgrade.applied_files
    if not upgrade.applied_files or files == read_source_files(BUILT_IN_ROOT, upgrade.name):
        return upgrade
    with tempfile.TemporaryDirectory() as directory:
        for path, content in files.items():
            write_file_atomically(Path(directory, path), content)
        failure = _find_new_failure(course, AssignmentSource(Path(directory), upgrade.name), sandbox)
    if failure is None:
        return upgrade
    return replace(upgrade, files=[replace(file, action="conflict") for file in upgrade.files], failure=failure)


def _find_new_failure(course: Course, upgraded: AssignmentSource, sandbox: Sandbox) -> str | None:
    result = _grade_solution(course, upgraded, sandbox)
    names = [question.name for question in result.questions if question.is_penalized]
    if names:
        old_result = _grade_solution(course, AssignmentSource(course.root, upgraded.name), sandbox)
        old_names = {question.name for question in old_result.questions if question.is_penalized}
        names = [name for name in names if name not in old_names]
    return f"the solution would lose points on {', '.join(names)}." if names else result.message


def _grade_solution(course: Course, source: AssignmentSource, sandbox: Sandbox) -> SubmissionResult:
    """Grade the solution on a released variant, if there is one."""
    ref = AssignmentRef(NativeDefinition(source), course)
    student_id = next(iter(course.gradebook.variants.get_current_ids(source.name)), None)
    try:
        variant = get_variant(ref, student_id=student_id, seed=None if student_id else 1)
        _evaluate_mistakes(ref, variant)
        return create_grader(ref, sandbox).grade_path(source.solution_path, variant, None)
    except GoodfitError as error:
        return SubmissionResult.build_ungraded(source.solution_path.name, "error", str(error), 0)


def _evaluate_mistakes(ref: AssignmentRef, variant: Variant) -> None:
    """Raise AuthorError if a mistake cannot be computed. Grading a correct solution computes none of them."""
    from autograder.catalog.loader import wrap_author_errors  # These import the scientific libraries.
    from autograder.variants.generation import create_evaluator

    evaluator = create_evaluator(ref.load_assignment(), variant)
    with wrap_author_errors(ref.definition.source):
        for step in evaluator.scheme.steps.values():
            for mistake in step.mistakes:
                with contextlib.suppress(KeyError):  # A mistake may read an answer of the student's.
                    evaluator.evaluate_formula(mistake, step)


def _write_files(course: Course, files: Sequence[FileUpgrade]) -> Path | None:
    contents = {file.path + (NEW_VERSION_SUFFIX if file.action == "conflict" else ""): file.content for file in files}
    old_contents = {path: (course.root / path).read_bytes() for path in contents if (course.root / path).exists()}
    backup_path = course.root / "backups" / f"upgrade-{get_current_time():%Y%m%d-%H%M%S-%f}.zip"
    if old_contents:
        write_file_atomically(backup_path, build_zip(old_contents))
    for path, content in contents.items():
        write_file_atomically(course.root / path, content)
    return backup_path if old_contents else None
