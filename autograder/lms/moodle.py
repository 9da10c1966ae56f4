"""Moodle's file names and grading worksheet. Its headings are translated, so columns are also found by content."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, tzinfo

from autograder.course.datetimes import parse_datetime
from autograder.course.student_index import RosterEntry, StudentIndex
from autograder.errors import GoodfitError
from autograder.kit.base import normalize_text
from autograder.kit.student.data_setup import split_name_words
from autograder.lms.file_names import ParsedName
from autograder.lms.tables import Row, Table, parse_number, parse_table
from autograder.utils.files import InputFile

_FILE_NAME = re.compile(r"(?P<name>.*?)_(?P<id>\d+)_assignsubmission_[a-z]+(?:_(?P<file>.*))?", re.DOTALL)
_PARTICIPANT = re.compile(r"[^\d,;\t]{3,}?\s?(\d+)")
_EXTENSION_STATUS = re.compile(r"Extension granted until:?(.*)", re.IGNORECASE)
_MIN_COLUMN_COUNT = 7
_UPLOAD_HEADINGS = ("Identifier", "Grade", "Last modified (grade)", "Feedback comments")


@dataclass(frozen=True)
class Participant:
    """What the worksheet says about one student's submission.

    Attributes:
        labels: The name with the id, and the Identifier cell. A file's name starts with one of them.
        due: The later of the student's extension and their override's due date.
    """

    labels: tuple[str, ...] = ()
    submitted_at: datetime | None = None
    due: datetime | None = None
    is_draft: bool = False


def parse_file_name(name: str, index: StudentIndex, participants: Mapping[str, Participant]) -> ParsedName | None:
    """Parse `FULLNAME_PARTICIPANTID_assignsubmission_PLUGIN[_FILE]`.

    A group's submission has the same form, with the group's name and id. So the number is a participant id only if
    the name agrees with it.
    """
    match = _FILE_NAME.fullmatch(name)
    if match is None:
        return None
    full_name, number = match["name"], match["id"]
    labels = (f"Participant {number}", *participants.get(number, Participant()).labels)
    has_label = normalize_text(full_name + number) in map(normalize_text, labels)
    identifiers = {"name": full_name}
    if has_label or _is_participant_name(full_name, number, index):
        identifiers = {"moodle": number, **identifiers}
    return ParsedName(("moodle", number, full_name), match["file"] or "", identifiers, "moodle")


def _is_participant_name(full_name: str, number: str, index: StudentIndex) -> bool:
    student_ids = index.match_identifier("moodle", number)
    if not student_ids:
        return bool(index.match_identifier("name", full_name))
    if index.match_identifier("moodle_name", f"{full_name} {number}"):
        return True
    # Some versions and sites put the group's name or the username before the full name.
    names = (set(split_name_words(index.students[student_id].name)) for student_id in student_ids)
    return any(words and words <= set(split_name_words(full_name)) for words in names)


def find_participant_id(submission_name: str, student_id: str, index: StudentIndex) -> str | None:
    """Return the participant id in `submission_name`, unless the name is a group's or another student's."""
    parsed = parse_file_name(submission_name, index, {})
    if parsed is None or "moodle" not in parsed.identifiers:
        return None
    owner_ids = index.match_identifiers(parsed.identifiers)
    return parsed.identifiers["moodle"] if student_id in owner_ids or not owner_ids else None


def build_feedback_path(submission_name: str) -> str:
    """Return the path, in a feedback zip, that Moodle assigns to the sender of `submission_name`."""
    match = _FILE_NAME.fullmatch(submission_name)
    assert match is not None
    # Moodle reads the participant id from between the first two underscores.
    return f"{match['name'].replace('_', ' ')}_{match['id']}_assignsubmission_file_/feedback.html"


def score_header(row: Row, following_rows: Sequence[Row]) -> int:
    if {"identifier", "grade", "maximumgrade"} <= row.get_normalized_cells():
        return 100
    is_wide_enough = sum(bool(cell.strip()) for cell in row.cells) >= _MIN_COLUMN_COUNT
    precedes_participants = bool(following_rows) and all(_PARTICIPANT.fullmatch(other[0]) for other in following_rows)
    return int(is_wide_enough and precedes_participants and not _PARTICIPANT.fullmatch(row[0]))


@dataclass(frozen=True)
class Worksheet:
    table: Table

    @property
    def is_translated(self) -> bool:
        return self.table.find_column("identifier") is None

    def get_max_grade_column(self) -> int:
        table = self.table
        # Moodle repeats the maximum grade on every row, in the column after the grade.
        values_by_column = {
            index: {parse_number(row[index]) for row in table.rows} for index in range(3, table.column_count)
        }
        constant_columns = [index for index, values in values_by_column.items() if len(values) == 1 and all(values)]
        column = table.find_column("maximumgrade", default=constant_columns[-1] if constant_columns else None)
        if column is None:
            raise GoodfitError(
                f"{table.name} has no maximum grade. The assignment must be graded in points, not a scale."
            )
        return column

    def get_grade_column(self) -> int:
        return self.table.find_column("grade") or self.get_max_grade_column() - 1

    def build_upload_header(self) -> list[str]:
        """Return the header, with the exact spelling of the English headings that Moodle's importer looks for."""
        headings = {} if self.is_translated else {normalize_text(heading): heading for heading in _UPLOAD_HEADINGS}
        return [headings.get(normalize_text(cell), cell) for cell in self.table.header.cells]

    def list_entries(self) -> list[RosterEntry]:
        table = self.table
        email_columns = (
            index
            for index in range(table.column_count)
            if any(re.fullmatch(r"\S+@\S+", row[index]) for row in table.rows[:50])
        )
        email_column = table.find_column("emailaddress", "email", default=next(email_columns, None))
        participant_column = table.find_column("identifier", default=0)
        name_column = table.find_column("fullname", default=1 if self.is_translated else None)
        id_column = table.find_column("idnumber")
        entries = []
        for row in table.rows:
            participant = _PARTICIPANT.fullmatch(row[participant_column])
            if participant is None:
                raise GoodfitError(
                    f'{table.format_location(row)}: "{row[participant_column]}" should be like "Participant 123". '
                    "Download the sheet again."
                )
            details = (row[id_column], row[name_column], row[email_column])
            identifiers = {"moodle": participant[1], "moodle_name": f"{row[name_column]} {participant[1]}"}
            entries.append(RosterEntry(table.name, row.line_number, *details, identifiers))
        return entries

    def parse_participants(self, zone: tzinfo | None) -> tuple[dict[str, Participant], list[str]]:
        """Return each row by participant id, and a warning for each row with a date that cannot be parsed."""
        table = self.table
        default_column = self.get_max_grade_column() + 2 if self.is_translated else None
        time_column = table.find_column("lastmodifiedsubmission", default=default_column)
        label_column = table.find_column("identifier", default=0)
        status_column, due_column = table.find_column("status"), table.find_column("duedate")
        participants, warnings = {}, []
        for entry, row in zip(self.list_entries(), table.rows, strict=True):
            extension = _EXTENSION_STATUS.search(row[status_column])
            due_texts = (row[due_column], extension[1] if extension else "")
            submitted_at = due = None
            try:  # The due date is parsed first: without it, the submission time could cause a wrong penalty.
                due = max(filter(None, (_parse_date_cell(text, zone) for text in due_texts)), default=None)
                submitted_at = _parse_date_cell(row[time_column], zone)
            except ValueError as error:
                warnings.append(f"{entry.location}: {error}. Until then it has no late penalty.")
            is_draft = row[status_column].casefold().startswith("draft")
            labels = (entry.lms_identifiers["moodle_name"], row[label_column])
            participants[entry.lms_identifiers["moodle"]] = Participant(labels, submitted_at, due, is_draft)
        return participants, warnings


def _parse_date_cell(text: str, zone: tzinfo | None) -> datetime | None:
    text = text.strip("- ")
    return parse_datetime(text, zone) if text else None


def parse_worksheet(file: InputFile) -> Worksheet:
    return Worksheet(parse_table(file, score_header, "Moodle's grading worksheet, which starts with Identifier"))
