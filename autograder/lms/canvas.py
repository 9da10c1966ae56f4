"""Canvas's gradebook export."""

import re
import unicodedata

from autograder.errors import ColumnRequiredError
from autograder.kit.base import normalize_text
from autograder.lms.tables import Row, Table

POINTS_LABEL = "    Points Possible"
_ASSIGNMENT_HEADING = re.compile(r"(?P<title>.*) \((?P<id>\d+)\)")
# Canvas's importer finds these by their exact spelling and their order.
_IDENTITY_HEADINGS = (
    "Student",
    "LastName",
    "FirstName",
    "ID",
    "SIS User ID",
    "SIS Login ID",
    "Integration ID",
    "Root Account",
    "Section",
)


def is_gradebook_export(table: Table) -> bool:
    has_sis_columns = table.find_column("sisuserid", "sisloginid") is not None
    has_points_row = any(map(is_points_row, table.rows[:3]))
    has_assignments = bool(_parse_assignment_headings(table))
    has_name_and_section = None not in (table.find_column("student", "lastname"), table.find_column("section"))
    return table.find_column("id") is not None and (
        has_sis_columns or has_points_row or has_assignments or has_name_and_section
    )


def is_points_row(row: Row) -> bool:
    return "pointspossible" in row.get_normalized_cells()


def is_test_student(full_name: str, sis_id: str) -> bool:
    return normalize_text(full_name) in ("studenttest", "teststudent") and not sis_id


def get_identity_columns(table: Table) -> dict[str, int | None]:
    """Return the columns that identify a student, by Canvas's heading. Section is required, even if it is empty."""
    columns = {heading: table.find_column(normalize_text(heading)) for heading in _IDENTITY_HEADINGS}
    return {heading: column for heading, column in columns.items() if column is not None or heading == "Section"}


def get_heading(table: Table, column: int) -> str:
    """Return the heading with ASCII parentheses, in which Canvas looks for the assignment's id."""
    return unicodedata.normalize("NFKC", table.header[column])


def get_assignment_column(
    table: Table, assignment_name: str, column_title: str | None, remembered_heading: str | None
) -> int:
    """Return the index of the assignment's column. Raise ColumnRequiredError unless exactly one matches.

    Args:
        table: Canvas's gradebook export.
        assignment_name: The column's title, if neither of the next two is given.
        column_title: The title or the whole heading that staff gave.
        remembered_heading: The heading of the last export. It matches by Canvas's id, or else by its title.
    """
    headings = _parse_assignment_headings(table)
    remembered = _ASSIGNMENT_HEADING.fullmatch(remembered_heading or "") if column_title is None else None
    expected_title = column_title or (remembered["title"] if remembered else assignment_name)
    columns = [column for column, heading in headings.items() if remembered and heading["id"] == remembered["id"]]
    columns = columns or [
        column
        for column, heading in headings.items()
        if _normalize_title(expected_title) in (_normalize_title(heading["title"]), _normalize_title(heading[0]))
    ]
    if len(columns) != 1:
        cause = f'{"several columns are" if columns else "no column is"} titled "{expected_title}"'
        choices = ", ".join(f'"{heading[0]}"' for heading in headings.values()) or "none"
        raise ColumnRequiredError(
            f"{table.name}: {cause}. Say which column is {assignment_name} with --column, which is remembered. "
            f"Its assignments are: {choices}.",
            [heading[0] for heading in headings.values()],
        )
    return columns[0]


def _normalize_title(title: str) -> list[str]:
    """Ignore only letter case and word separators, since "HW 1.1" and "HW 11" are different assignments."""
    return unicodedata.normalize("NFKC", title).casefold().replace("_", " ").split()


def _parse_assignment_headings(table: Table) -> dict[int, re.Match[str]]:
    """Return each `TITLE (ID)` heading by column, except for totals, which are read-only."""
    points_row = next(filter(is_points_row, table.rows), Row(0, []))
    matches = {
        column: _ASSIGNMENT_HEADING.fullmatch(get_heading(table, column)) for column in range(table.column_count)
    }
    return {
        column: match for column, match in matches.items() if match and normalize_text(points_row[column]) != "readonly"
    }
