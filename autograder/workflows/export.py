"""Exports an assignment's grades or feedback, with the warnings that staff should read before they upload it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from autograder.course.datetimes import format_datetime
from autograder.course.directory import Course
from autograder.course.grades import Grade, list_grades
from autograder.course.student_index import load_student_index
from autograder.errors import GoodfitError
from autograder.lms import canvas
from autograder.lms.grade_export import (
    ExportedFile,
    build_grade_table,
    fill_canvas_sheet,
    fill_moodle_sheet,
    parse_canvas_sheet,
)
from autograder.lms.moodle import parse_worksheet
from autograder.utils.files import InputFile
from autograder.utils.text import format_count, format_truncated_list
from autograder.workflows.import_submissions import save_worksheet_deadlines


def export_grades(
    course: Course,
    assignment_name: str,
    target: str = "csv",
    sheet: InputFile | None = None,
    column_title: str | None = None,
) -> ExportedFile:
    """Export for `target`: csv, or canvas or moodle with that LMS's `sheet`.

    `column_title` selects Canvas's column, and is remembered. The result has every warning.
    """
    gradebook = course.gradebook
    if target == "moodle" and sheet is not None:  # It may have extensions that were granted since the import.
        participants, _ = parse_worksheet(sheet).parse_participants(course.settings.zone)
        save_worksheet_deadlines(course, assignment_name, participants, load_student_index(gradebook))
    grades = list_grades(course, assignment_name)
    _require_current_results(course, assignment_name, grades)
    if (target == "csv") != (sheet is None):
        raise GoodfitError(
            "Give --sheet FILE, downloaded from the LMS, with --to canvas or --to moodle, and only with those."
        )
    if sheet is None:
        exported = build_grade_table(gradebook.assignments.get_assignment(assignment_name), grades)
    elif target == "canvas":
        exported = _export_to_canvas(course, assignment_name, grades, sheet, column_title or None)
    else:
        exported = fill_moodle_sheet(grades, load_student_index(gradebook), sheet)
    warnings = list_missing_grade_warnings(course, assignment_name, grades) + _list_draft_warnings(grades)
    return replace(exported, warnings=exported.warnings + warnings)


def _export_to_canvas(
    course: Course, assignment_name: str, grades: Sequence[Grade], sheet: InputFile, column_title: str | None
) -> ExportedFile:
    assignments, table = course.gradebook.assignments, parse_canvas_sheet(sheet)
    headings = {name: assignments.get_assignment(name).export_column for name in assignments.list_names()}
    remembered_heading = headings.pop(assignment_name)
    column = canvas.get_assignment_column(table, assignment_name, column_title, remembered_heading)
    exported, heading = (
        fill_canvas_sheet(table, column, grades, load_student_index(course.gradebook)),
        canvas.get_heading(table, column),
    )
    if heading != remembered_heading:
        assignments.set_export_column(assignment_name, heading)
    warnings = [
        f'Warning: {name} was exported to "{heading}" too. This upload replaces its grades.'
        for name, other_heading in headings.items()
        if other_heading == heading
    ]
    return replace(exported, warnings=exported.warnings + warnings)


def export_feedback(course: Course, assignment_name: str, target: str = "csv") -> ExportedFile:
    """Return a zip of the feedback pages for `target`: csv, canvas or moodle."""
    # An export of grades starts faster without the templates and the process pool.
    from autograder.lms.feedback_export import build_feedback_archive
    from autograder.reports.feedback import render_feedback_content, update_feedback_pages

    grades = list_grades(course, assignment_name)
    _require_current_results(course, assignment_name, grades)
    update_feedback_pages(course, assignment_name, grades)
    exported = build_feedback_archive(
        grades,
        target,
        load_student_index(course.gradebook),
        get_page=lambda grade: course.get_feedback_path(assignment_name, grade.student.id).read_bytes(),
        render_fragment=partial(render_feedback_content, course, assignment_name),
    )
    return replace(exported, warnings=exported.warnings + list_open_deadline_warnings(course, grades))


def list_missing_grade_warnings(course: Course, assignment_name: str, grades: Sequence[Grade]) -> list[str]:
    student_ids_by_status = defaultdict(list)
    for grade in grades:
        if grade.status not in ("graded", "excused"):
            student_ids_by_status[grade.status].append(grade.student.id)
    warnings = [
        f"No grade, not a zero, for {len(student_ids)} {status}: {format_truncated_list(student_ids)}."
        for status, student_ids in student_ids_by_status.items()
    ]
    if sources := [submission.source for submission in course.gradebook.submissions.list_unmatched(assignment_name)]:
        warnings.append(f"These files still belong to no student: {format_truncated_list(sources)}.")
    return warnings


def list_open_deadline_warnings(course: Course, grades: Sequence[Grade]) -> list[str]:
    """Warn if anyone can still submit on time, since feedback explains how to get the answers."""
    open_grades = [grade for grade in grades if grade.deadline.is_in_future and grade.status != "excused"]
    if not open_grades:
        return []
    last_due = max(grade.deadline.due for grade in open_grades if grade.deadline.due)
    if all(grade.deadline.is_extended for grade in open_grades):
        cause = f"an extension is still open for {format_truncated_list([grade.student.id for grade in open_grades])}"
    else:
        cause = "the assignment is still open"
    return [
        f"Warning: {cause}, until {format_datetime(last_due, course.settings.zone)}. "
        "Feedback that is returned before then can be shared."
    ]


def _list_draft_warnings(grades: Sequence[Grade]) -> list[str]:
    student_ids = ", ".join(
        grade.student.id
        for grade in grades
        if grade.score is not None and grade.selected_submission and grade.selected_submission.is_draft
    )
    return [f"These grades are for drafts that were not submitted in the LMS: {student_ids}."] if student_ids else []


def _require_current_results(course: Course, assignment_name: str, grades: Sequence[Grade]) -> None:
    archive_hash = course.gradebook.assignments.get_assignment(assignment_name).archive_hash
    current_hash = course.compute_scoring_hash(assignment_name, archive_hash)
    stale_count = sum(
        submission.result is not None
        and submission.result.status == "graded"
        and submission.scoring_hash != current_hash
        for grade in grades
        for submission in grade.submissions
    )
    if stale_count and current_hash is not None:
        raise GoodfitError(
            f"The checks or scoring settings of {assignment_name} have changed since "
            f"{format_count(stale_count, 'submission')} got a score. "
            f"Run `goodfit regrade {assignment_name}`, and export again."
        )
