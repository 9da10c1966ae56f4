"""Matches file names, roster rows and grade sheet rows to students."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from autograder.gradebook.models import Student
from autograder.gradebook.repository import Gradebook
from autograder.kit.student.data_setup import split_name_words

# An id is used as a file name, so it must be valid on every operating system.
VALID_STUDENT_ID = re.compile(r"[^\W_][\w.@+'-]{0,99}(?<!\.)")
_FALLBACK_KINDS = {"login": ("login", "id", "email"), "id": ("id", "email")}


@dataclass(frozen=True)
class RosterEntry:
    """One person in a roster or a grade sheet. `lms_identifiers` has the LMS's own identifiers, by kind."""

    file_name: str
    line_number: int
    student_id: str
    name: str
    email: str
    lms_identifiers: dict[str, str]

    @property
    def location(self) -> str:
        return f"{self.file_name}, line {self.line_number}"

    @property
    def identifiers(self) -> dict[str, str]:
        return {"id": self.student_id, **self.lms_identifiers, "email": self.email}

    @property
    def default_id(self) -> str:
        """The id that this person gets as a new student. They must type it, and do not know Canvas's own number."""
        login, canvas_id = self.lms_identifiers.get("login", ""), self.lms_identifiers.get("canvas", "")
        fallback_id = canvas_id if canvas_id and not VALID_STUDENT_ID.fullmatch(login) else login
        return self.student_id or fallback_id or self.email


class StudentIndex:
    """Every method returns the ids of all the students who match, so that a caller can detect ambiguity."""

    def __init__(self, students: Iterable[Student], lms_identifiers: Iterable[tuple[str, str, str]] = ()) -> None:
        self.students = {student.id: student for student in students}
        self._student_ids: dict[tuple[str, str], set[str]] = defaultdict(set)
        for student in self.students.values():
            for kind, value in (("id", student.id), ("email", student.email), ("name", student.name)):
                self._student_ids[kind, _normalize_identifier(kind, value)].add(student.id)
        for kind, value, student_id in lms_identifiers:
            self._student_ids[kind, _normalize_identifier(kind, value)].add(student_id)

    def match_identifier(self, kind: str, value: str) -> set[str]:
        if not _normalize_identifier(kind, value):
            return set()
        if kind == "canvas":  # A file name may contain several numbers that could be the id.
            return {student_id for number in value.split() for student_id in self._student_ids.get((kind, number), ())}
        keys = ((name, _normalize_identifier(name, value)) for name in _FALLBACK_KINDS.get(kind, (kind,)))
        return next(filter(None, map(self._student_ids.get, keys)), set())

    def match_identifiers(self, identifiers: Mapping[str, str]) -> set[str]:
        """Use the first identifier that matches anyone. `identifiers` must be ordered strongest first."""
        return next(filter(None, (self.match_identifier(kind, value) for kind, value in identifiers.items())), set())

    def match_roster_entry(self, entry: RosterEntry, *, allow_name_match: bool) -> set[str]:
        """Match a row that will update the roster. A name alone matches if allowed, or if the row has no id."""
        matches = self.match_identifiers(entry.identifiers)
        is_email_only_match = not self.match_identifiers({"id": entry.student_id, **entry.lms_identifiers})
        # Two students may share an address, so a row with an unknown id must also have the same name.
        if is_email_only_match and entry.student_id and entry.name:
            matches = matches & self.match_identifier("name", entry.name)
        if not matches and (allow_name_match or not entry.default_id):
            return self.match_identifier("name", entry.name)
        return matches

    def match_sheet_entry(self, entry: RosterEntry) -> set[str]:
        """Match a row that will receive a grade. The LMS's own identifiers are the strongest."""
        matches = self.match_identifiers({**entry.lms_identifiers, **entry.identifiers})
        if matches or entry.student_id:  # With an unknown id, a student of the same name is another person.
            return matches
        namesakes = (self.students[student_id] for student_id in self.match_identifier("name", entry.name))
        return {student.id for student in namesakes if not (entry.email and student.email and student.is_active)}


def load_student_index(gradebook: Gradebook) -> StudentIndex:
    """Index all students, including the dropped ones."""
    return StudentIndex(
        gradebook.students.list_students(include_dropped=True), gradebook.students.list_lms_identifiers()
    )


def _normalize_identifier(kind: str, value: str) -> str:
    return " ".join(split_name_words(value)) if kind in ("name", "moodle_name") else value.strip().casefold()
