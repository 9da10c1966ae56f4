"""Parses a class list: a plain table, or an export from Canvas, Moodle or Blackboard."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from autograder.course.student_index import RosterEntry
from autograder.errors import GoodfitError
from autograder.lms import blackboard, canvas, moodle
from autograder.lms.tables import Row, Table, parse_table
from autograder.utils.files import InputFile

_ID_HEADINGS = ("studentid", "sisuserid", "idnumber", "studentnumber", "studentno", "sid", "matriculationnumber", "id")
_NAME_HEADINGS = ("name", "fullname", "studentname", "student")
_FIRST_NAME_HEADINGS = ("firstname", "givenname", "forename", "first")
_LAST_NAME_HEADINGS = ("lastname", "surname", "familyname", "last")
_EMAIL_HEADINGS = ("email", "emailaddress", "mail", "studentemail")
_LOGIN_HEADINGS = ("sisloginid", "username", "loginid", "login", "netid")
_DETAIL_HEADINGS = (_NAME_HEADINGS, _FIRST_NAME_HEADINGS, _LAST_NAME_HEADINGS, _EMAIL_HEADINGS, _LOGIN_HEADINGS)
_KNOWN_HEADINGS = set(_ID_HEADINGS).union(*_DETAIL_HEADINGS)
_HEADING_SCORE = 2
# Spreadsheets keep leading zeros with ="0012" or '0012, and convert 12 to 12.0.
_SPREADSHEET_ID = re.compile(r'^="(.*)"$|^\'(.*)$|^(\d+)\.0$')


@dataclass(frozen=True)
class Roster:
    entries: list[RosterEntry]

    @property
    def has_ids(self) -> bool:
        return any(entry.student_id or "canvas" in entry.lms_identifiers for entry in self.entries)

    @property
    def has_names(self) -> bool:
        return any(entry.name for entry in self.entries)


def parse_roster(file: InputFile) -> Roster:
    table = parse_table(file, score_header, "the columns student_id, name and email")
    plain_score, moodle_score = _score_plain_header(table.header), moodle.score_header(table.header, table.rows)
    is_moodle_worksheet = moodle_score > plain_score or (moodle_score and plain_score <= _HEADING_SCORE)
    roster = Roster(moodle.Worksheet(table).list_entries() if is_moodle_worksheet else list_table_entries(table))
    if not roster.entries:
        raise GoodfitError(f"{file.name} lists no students.")
    # Each LMS's column for the institution's id is optional. In any other table, an empty id is an error.
    has_required_ids = (
        table.find_column(*_ID_HEADINGS) is not None
        and not canvas.is_gradebook_export(table)
        and not blackboard.is_grade_center_download(table)
        and table.find_column("idnumber") is None
    )
    for entry in roster.entries if has_required_ids and roster.has_ids else ():
        if not entry.student_id:
            raise GoodfitError(f"{entry.location}: there is no student id. Add one, or remove the line.")
    return roster


def score_header(row: Row, following_rows: Sequence[Row]) -> int:
    return max(_score_plain_header(row), moodle.score_header(row, following_rows))


def list_table_entries(table: Table) -> list[RosterEntry]:
    """Return the students in a plain table or an LMS's export, without the LMS's own rows and test accounts."""
    canvas_column = table.find_column("id") if canvas.is_gradebook_export(table) else None
    id_column = table.find_column(*(heading for heading in _ID_HEADINGS if canvas_column is None or heading != "id"))
    name_column, first_column, last_column, email_column, login_column = (
        table.find_column(*headings) for headings in _DETAIL_HEADINGS
    )
    entries = []
    for row in table.rows:
        name = (
            row[name_column] if first_column is None else f"{row[first_column]} {row[last_column] or row[name_column]}"
        )
        name = name.strip() or row[last_column]
        if canvas_column is not None and (not row[canvas_column] or canvas.is_test_student(name, row[id_column])):
            continue
        if blackboard.is_preview_user(row[login_column]):
            continue
        _validate_row(table, row, row[email_column])
        canvas_id, login, student_id = (_parse_id(row[column]) for column in (canvas_column, login_column, id_column))
        if canvas_id and not canvas_id.isdigit():
            raise GoodfitError(
                f'{table.format_location(row)}: the ID "{canvas_id}" is not Canvas\'s number. A spreadsheet may have '
                "changed it: download the sheet again."
            )
        lms_identifiers = {kind: value for kind, value in (("canvas", canvas_id), ("login", login)) if value}
        entries.append(RosterEntry(table.name, row.line_number, student_id, name, row[email_column], lms_identifiers))
    return entries


def _parse_id(cell: str) -> str:
    return _SPREADSHEET_ID.sub(lambda match: match[match.lastindex or 0], cell)


def _score_plain_header(row: Row) -> int:
    return _HEADING_SCORE * len(row.get_normalized_cells() & _KNOWN_HEADINGS)


def _validate_row(table: Table, row: Row, email: str) -> None:
    location = table.format_location(row)
    if "".join(row.cells[table.column_count :]).strip():
        raise GoodfitError(
            f'{location} has more cells than the header. Put quotes around a name with "{table.delimiter}" in it.'
        )
    if email and not re.fullmatch(r"[^@\s]+@[^@\s]+", email):
        raise GoodfitError(f'{location}: "{email}" is not an email address. Correct it, or leave it empty.')
