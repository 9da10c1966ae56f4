"""The entry point to the gradebook."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import cache
from pathlib import Path

from autograder.gradebook.adjustments import AdjustmentTable
from autograder.gradebook.assignments import AssignmentTable
from autograder.gradebook.blobs import BlobTable
from autograder.gradebook.database import Database
from autograder.gradebook.lms_deadlines import LmsDeadlineTable
from autograder.gradebook.migrations.functions import SQL_FUNCTIONS
from autograder.gradebook.migrations.runner import apply_migrations
from autograder.gradebook.sessions import SessionTable
from autograder.gradebook.students import StudentTable
from autograder.gradebook.submissions import SubmissionTable
from autograder.gradebook.tokens import TokenTable
from autograder.gradebook.variants import VariantTable


class Gradebook:
    """Opens the gradebook at `path`, creating or upgrading it if needed. Threads and processes can share it.

    `compute_scoring_hash(assignment_name, archive_hash)` gives a migration the hash of an assignment's current checks.
    """

    def __init__(self, path: Path, compute_scoring_hash: Callable[[str, str | None], str | None]) -> None:
        database = self._database = Database(path)
        with database.register_functions({**SQL_FUNCTIONS, "compute_scoring_hash": cache(compute_scoring_hash)}):
            apply_migrations(database)
        self.blobs = BlobTable(database)
        self.students = StudentTable(database)
        self.assignments = AssignmentTable(database, self.blobs)
        self.variants = VariantTable(database, self.blobs)
        self.submissions = SubmissionTable(database, self.blobs)
        self.adjustments = AdjustmentTable(database)
        self.lms_deadlines = LmsDeadlineTable(database)
        self.tokens = TokenTable(database)
        self.sessions = SessionTable(database)

    def begin_transaction(self) -> AbstractContextManager[None]:
        """Return a context in which all changes are committed together, with no other writer in between."""
        return self._database.begin_transaction()
