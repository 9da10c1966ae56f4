"""Students' own due dates in an LMS."""

from dataclasses import dataclass
from datetime import UTC, datetime

from autograder.gradebook.database import Database


@dataclass(frozen=True)
class LmsDeadlineTable:
    _database: Database

    def save_deadline(self, assignment_name: str, student_id: str, due: datetime) -> None:
        """Keep the later of `due` and the stored date, so that an older sheet cannot undo an extension."""
        self._database.execute_sql(
            "INSERT INTO lms_deadlines VALUES (?, ?, ?) "
            "ON CONFLICT (assignment, student) DO UPDATE SET due = max(due, excluded.due)",
            assignment_name,
            student_id,
            due.astimezone(UTC),
        )

    def get_deadlines(self, assignment_name: str, student_id: str | None = None) -> dict[str, datetime]:
        """Return the due dates of the class, or of one student, by student id."""
        rows = self._database.select_assignment_rows(
            "SELECT * FROM lms_deadlines", assignment_name, student_id, "student"
        )
        return {row["student"]: datetime.fromisoformat(row["due"]) for row in rows}
