"""Students, and the identifiers that an LMS uses for them."""

import sqlite3
from dataclasses import astuple, dataclass

from autograder.errors import GoodfitError
from autograder.gradebook.database import Database
from autograder.gradebook.models import Student


@dataclass(frozen=True)
class StudentTable:
    _database: Database

    def list_students(self, *, include_dropped: bool = False) -> list[Student]:
        rows = self._database.execute_sql("SELECT * FROM students WHERE active OR ? ORDER BY id", include_dropped)
        return [_build_student(row) for row in rows]

    def get_student(self, student_id: str) -> Student:
        """Return the student with this id in any letter case, even if they are dropped."""
        rows = self._database.execute_sql("SELECT * FROM students WHERE id = ?", student_id.strip())
        if not rows:
            raise GoodfitError(
                f'No student has the id "{student_id}". `goodfit roster` lists them; leading zeros count.'
            )
        return _build_student(rows[0])

    def save_student(self, student: Student) -> None:
        self._database.execute_sql(
            "INSERT INTO students VALUES (?, ?, ?, ?) "
            "ON CONFLICT (id) DO UPDATE SET name = excluded.name, email = excluded.email, active = excluded.active",
            *astuple(student),
        )

    def list_lms_identifiers(self) -> list[tuple[str, str, str]]:
        """Return (kind, value, student_id) for each LMS identifier."""
        return [tuple(row) for row in self._database.execute_sql("SELECT kind, value, student FROM aliases")]

    def save_lms_identifier(self, kind: str, value: str, student_id: str) -> None:
        self._database.insert_row("aliases", on_conflict="REPLACE", kind=kind, value=value, student=student_id)


def _build_student(row: sqlite3.Row) -> Student:
    return Student(row["id"], row["name"], row["email"], bool(row["active"]))
