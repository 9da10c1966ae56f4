"""Imports a roster."""

from autograder.course.directory import Course
from autograder.course.roster import RosterChanges, update_roster
from autograder.lms.roster import parse_roster
from autograder.utils.files import InputFile


def import_roster(course: Course, file: InputFile, *, keep_absent: bool = False) -> RosterChanges:
    """Add, update and drop students. With `keep_absent`, students who are not in the file are not dropped."""
    roster, students = parse_roster(file), course.gradebook.students.list_students()
    # A table without names, or without the ids that the course uses, can only add details to existing students.
    logins = {entry.lms_identifiers.get("login") for entry in roster.entries}
    has_course_ids = (
        roster.has_ids
        or all(student.id == student.email for student in students)
        or sum(student.id in logins for student in students) > len(students) / 2
    )
    is_complete = not students or (roster.has_names and has_course_ids)
    return update_roster(
        course.gradebook, roster.entries, add_new=is_complete, drop_absent=is_complete and not keep_absent
    )
