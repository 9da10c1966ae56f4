"""Audits assignments."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from autograder.course.directory import Course
from autograder.errors import GoodfitError
from autograder.utils.progress import SILENT_REPORTER, ProgressReporter
from autograder.workflows.grader_factory import (
    create_grader,
    create_sandbox,
    list_source_assignments,
    resolve_assignment,
    warn_if_unconfined,
)

if TYPE_CHECKING:
    from autograder.authoring.audit import AuditReport


def audit_assignments(
    course: Course | None,
    assignment_names: Sequence[str],
    seed_count: int,
    *,
    job_count: int | None = None,
    reporter: ProgressReporter = SILENT_REPORTER,
) -> Iterator["AuditReport"]:
    """Yield a report for each named assignment or, if none is named, for all of them."""
    refs = [resolve_assignment(name, course) for name in assignment_names] or list_source_assignments(course)
    if not refs:
        raise GoodfitError("There are no assignments here. Create one with `goodfit new NAME`.")
    with create_sandbox(course, "preferred") as sandbox:
        from autograder.authoring.audit import Audit  # The scientific libraries load while the sandbox warms up.

        warn_if_unconfined(sandbox, reporter)
        for ref in refs:
            yield Audit(ref.load_assignment(), create_grader(ref, sandbox), seed_count).run_seeds(job_count, reporter)
