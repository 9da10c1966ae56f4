"""Resolves an assignment's name, and creates its sandbox, grader and variants.

This module imports no scientific library, so a command can start the sandbox before it loads the checks.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from autograder.catalog.paths import (
    BUILT_IN_ROOT,
    get_assignment_source,
    is_otter_path,
    list_assignment_names,
    parse_assignment_name,
)
from autograder.course.directory import Course
from autograder.course.settings import Settings
from autograder.errors import GoodfitError
from autograder.grading.backends.definitions import AssignmentDefinition, NativeDefinition, OtterDefinition
from autograder.grading.grader import Executor, Grader
from autograder.grading.otter.archive import read_archive
from autograder.sandbox.client import Sandbox, SandboxMode
from autograder.utils.progress import ProgressReporter
from autograder.variants.models import Variant

if TYPE_CHECKING:
    from autograder.catalog.loader import Assignment


@dataclass(frozen=True)
class AssignmentRef:
    """An assignment, and the course that it belongs to if there is one."""

    definition: AssignmentDefinition
    course: Course | None = None

    @property
    def name(self) -> str:
        return self.definition.name

    @property
    def settings(self) -> Settings:
        return self.course.settings if self.course else Settings()

    def load_assignment(self) -> "Assignment":
        from autograder.catalog.loader import load_assignment  # It imports the scientific libraries.

        return load_assignment(self.definition.source)


def resolve_assignment(argument: str, course: Course | None = None) -> AssignmentRef:
    """Resolve a command's NAME argument: an assignment's name, or the path of an otter autograder zip."""
    if is_otter_path(argument):
        name = parse_assignment_name(argument)
        if course and name in list_assignment_names(course.root):
            raise GoodfitError(f"This course already has an assignment called {name}. Rename {argument}.")
        return AssignmentRef(OtterDefinition(name, read_archive(Path(argument))), course)
    record = course.gradebook.assignments.find_assignment(argument) if course else None
    if course and record and record.archive_hash is not None:
        return AssignmentRef(OtterDefinition(argument, course.gradebook.blobs.get_content(record.archive_hash)), course)
    return AssignmentRef(NativeDefinition(get_assignment_source(_get_source_root(course), argument)), course)


def list_source_assignments(course: Course | None) -> list[AssignmentRef]:
    """Return the assignments in the course directory or, without a course, the built-in ones."""
    root = _get_source_root(course)
    return [
        AssignmentRef(NativeDefinition(get_assignment_source(root, name)), course)
        for name in list_assignment_names(root)
    ]


def create_sandbox(
    course: Course | None, mode: SandboxMode, definition: AssignmentDefinition | None = None, *, lazy: bool = False
) -> Sandbox:
    """Return a sandbox that hides the course directory, and preloads the modules that `definition` needs."""
    return Sandbox(
        mode,
        private_directories=[course.root] if course else [],
        preload_modules=definition.preload_modules if definition else (),
        lazy=lazy,
    )


def warn_if_unconfined(sandbox: Sandbox, reporter: ProgressReporter) -> None:
    if sandbox.wait_until_ready() is None:
        reporter.report_warning(
            "This machine has no sandbox. Continuing without one, since only the course's own code is run."
        )


def create_grader(ref: AssignmentRef, sandbox: Sandbox, executor: Executor | None = None) -> Grader:
    """Return the grader for an assignment, with its course's settings. Jobs run in `sandbox` by default."""
    records = ref.course.gradebook.variants.list_records(ref.name) if ref.course else []
    variant_owners = {record.variant_hash: record.student_id for record in records}
    return configure_grader(ref.definition, ref.settings, variant_owners, sandbox, executor)


def configure_grader(
    definition: AssignmentDefinition,
    settings: Settings,
    variant_owners: Mapping[str, str],
    sandbox: Sandbox,
    executor: Executor | None = None,
) -> Grader:
    backend = definition.create_backend(sandbox.run_request, settings.limits)
    hardcoded_percent = settings.get_policy(definition.name).typed_in_percent
    return Grader(backend, executor or sandbox.execute_job, settings.limits, hardcoded_percent, variant_owners)


def get_variant(ref: AssignmentRef, *, seed: int | None = None, student_id: str | None = None) -> Variant:
    """Return the variant that was, or will be, released to `student_id`, or the one that `seed` generates."""
    if (seed is None) == (student_id is None):
        raise GoodfitError("Give either --seed N or --student ID.")
    if student_id is not None:
        if ref.course is None:
            raise GoodfitError("--student needs a course directory. Go to one, or give --seed N.")
        gradebook = ref.course.gradebook
        student = gradebook.students.get_student(student_id)
        if (variant_id := gradebook.variants.find_current_id(ref.name, student.id)) is not None:
            return gradebook.variants.get_variant(variant_id)
        seed = ref.course.derive_seed(ref.name, student.id, 0)
    assert seed is not None
    # A released variant is returned as it was stored, whatever has since changed in its generator or its checks.
    if ref.course and (variant_id := ref.course.gradebook.variants.find_id_by_seed(ref.name, seed)) is not None:
        return ref.course.gradebook.variants.get_variant(variant_id)
    from autograder.variants.generation import generate_variant  # It imports the scientific libraries.

    return generate_variant(ref.load_assignment(), seed)


def _get_source_root(course: Course | None) -> Path:
    return course.root if course else BUILT_IN_ROOT
