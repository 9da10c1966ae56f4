"""Updates the gradebook's students from a roster. A dropped student's records are kept."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from autograder.course.student_index import VALID_STUDENT_ID, RosterEntry, StudentIndex, load_student_index
from autograder.errors import GoodfitError
from autograder.gradebook.models import Student
from autograder.gradebook.repository import Gradebook

_SCIENTIFIC_NOTATION = re.compile(r"\d[.,]\d+E\+\d+", re.IGNORECASE)


@dataclass(frozen=True)
class RosterChanges:
    added_ids: list[str] = field(default_factory=list)
    updated_ids: list[str] = field(default_factory=list)
    dropped_ids: list[str] = field(default_factory=list)
    unmatched_locations: list[str] = field(default_factory=list)


def update_roster(
    gradebook: Gradebook, entries: Sequence[RosterEntry], *, add_new: bool, drop_absent: bool
) -> RosterChanges:
    """Apply `entries` in one transaction. Without `add_new`, only add details to existing students."""
    changes, entries_by_id = RosterChanges(), dict[str, RosterEntry]()
    with gradebook.begin_transaction():
        index = load_student_index(gradebook)
        for entry in entries:
            existing = _find_existing_student(entry, index, allow_name_match=not add_new)
            if existing is None and not add_new:
                changes.unmatched_locations.append(entry.location)
                continue
            student = existing or Student(_validate_new_id(entry, index), "", "")
            if (first_entry := entries_by_id.setdefault(student.id.casefold(), entry)) is not entry:
                raise GoodfitError(
                    f'{entry.location}: student id "{student.id}" is also on line {first_entry.line_number}. '
                    "Remove one and import again."
                )
            name = entry.name or student.name if add_new else student.name or entry.name
            email = entry.email or student.email
            student = replace(student, name=name, email=email, is_active=add_new or student.is_active)
            if student != existing:
                gradebook.students.save_student(student)
                (changes.updated_ids if existing and existing.is_active else changes.added_ids).append(student.id)
            for kind, value in entry.lms_identifiers.items():
                gradebook.students.save_lms_identifier(kind, value, student.id)
        for student in index.students.values() if drop_absent else ():
            if student.is_active and student.id.casefold() not in entries_by_id:
                gradebook.students.save_student(replace(student, is_active=False))
                changes.dropped_ids.append(student.id)
    return changes


def _find_existing_student(entry: RosterEntry, index: StudentIndex, *, allow_name_match: bool) -> Student | None:
    student_ids = sorted(index.match_roster_entry(entry, allow_name_match=allow_name_match))
    if len(student_ids) > 1:
        raise GoodfitError(f"{entry.location}: this could be any of {', '.join(student_ids)}. Add a student_id column.")
    return index.students[student_ids[0]] if student_ids else None


def _validate_new_id(entry: RosterEntry, index: StudentIndex) -> str:
    student_id = entry.default_id
    if _SCIENTIFIC_NOTATION.fullmatch(student_id):
        raise GoodfitError(
            f'{entry.location}: a spreadsheet has shortened the id to "{student_id}". Format that column as text.'
        )
    if not VALID_STUDENT_ID.fullmatch(student_id):
        cause = f'"{student_id}" cannot be a student id' if student_id else "there is no student id"
        raise GoodfitError(
            f"{entry.location}: {cause}. An id has letters, digits and . @ + - _ only, since it is used in file names."
        )
    for other in index.students.values() if student_id.isdigit() else ():
        if other.id.lstrip("0") == student_id.lstrip("0") and other.name == entry.name:
            raise GoodfitError(
                f'{entry.location}: the id "{student_id}" is "{other.id}" on the current roster. '
                "A spreadsheet may have changed its leading zeros: format that column as text."
            )
    return student_id
