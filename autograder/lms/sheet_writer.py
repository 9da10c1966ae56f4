"""Matches the rows of an LMS's sheet to grades, and formats scores for it."""

from collections.abc import Sequence

from autograder.course.grades import Grade
from autograder.course.student_index import RosterEntry, StudentIndex
from autograder.errors import GoodfitError
from autograder.lms.tables import Table, parse_number


class SheetWriter:
    """Collects a warning for each row or grade that the export cannot transfer."""

    def __init__(self, table: Table, grades: Sequence[Grade], index: StudentIndex) -> None:
        self.warnings: list[str] = []
        self._table, self._index = table, index
        self._grades = {grade.student.id: grade for grade in grades}
        self._matched_entries: dict[str, RosterEntry] = {}

    def find_grade(self, entry: RosterEntry, current_cell: str) -> Grade | None:
        """Return the row's grade if it has a score or is excused. Any other row must be left out of the export."""
        student_ids = self._index.match_sheet_entry(entry)
        grade = self._grades.get(next(iter(student_ids))) if len(student_ids) == 1 else None
        if grade is None:
            self.warnings.append(
                f"{entry.location}: {entry.name or 'this'} is not one student on the roster, so the row is left out."
            )
            return None
        if (first_entry := self._matched_entries.setdefault(grade.student.id, entry)) is not entry:
            raise GoodfitError(
                f"{entry.location} and {first_entry.location} are both student {grade.student.id}. Remove one."
            )
        if _is_exportable(grade):
            return grade
        if current_cell.strip("-"):
            self.warnings.append(
                f"{grade.student.id} has no grade here ({grade.status}), so the LMS keeps its own: {current_cell}."
            )
        return None

    def format_scaled_score(self, grade: Grade, max_text: str, location: str) -> str:
        """Scale the score to the sheet's maximum, and write it with the sheet's decimal separator."""
        max_score = parse_number(max_text)
        if not max_score or grade.score is None:
            raise GoodfitError(
                f'{location}: the points are "{max_text}". Give the assignment its points, '
                "and download the sheet again."
            )
        score = min(max_score, grade.score / grade.max_score * max_score)
        uses_comma = max_text.rfind(",") > max_text.rfind(".") or ("." not in max_text and self._table.delimiter == ";")
        return f"{score:.2f}".replace(".", "," if uses_comma else ".")

    def list_warnings(self) -> list[str]:
        """Return all the warnings, once every row has been passed to `find_grade`."""
        absent_ids = [
            student_id
            for student_id, grade in self._grades.items()
            if _is_exportable(grade) and student_id not in self._matched_entries
        ]
        absent_warning = f"These students have a grade but no row in {self._table.name}: {', '.join(absent_ids)}."
        return [*self.warnings, absent_warning] if absent_ids else self.warnings


def _is_exportable(grade: Grade) -> bool:
    return grade.score is not None or grade.status == "excused"
