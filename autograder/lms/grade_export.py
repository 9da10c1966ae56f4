"""Writes grades as a plain table, or into an LMS's sheet. A missing grade is never written as a zero."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from autograder.course.grades import Grade
from autograder.course.student_index import RosterEntry, StudentIndex
from autograder.errors import GoodfitError
from autograder.gradebook.models import AssignmentRecord
from autograder.lms import canvas, moodle, roster
from autograder.lms.sheet_writer import SheetWriter
from autograder.lms.tables import Table, build_csv, parse_table
from autograder.utils.files import InputFile

_EXCUSED_COMMENT = "Excused."
# Unlike "- see me", these can call a function or a program when a spreadsheet opens them.
_EXECUTABLE_FORMULA = re.compile(r"\s*([=@]|[+-].*(\w\s?\(|\|))", re.DOTALL)


@dataclass(frozen=True)
class ExportedFile:
    content: bytes
    warnings: list[str] = field(default_factory=list)


def build_grade_table(assignment: AssignmentRecord, grades: Sequence[Grade]) -> ExportedFile:
    question_names = [spec.name for spec in assignment.questions]
    rows = [["student_id", "name", "status", "score", "max_score", *question_names]]
    for grade in grades:
        results = grade.question_results if grade.has_question_scores else []
        scores = {result.name: result.score for result in results if result.name not in grade.pending_names}
        numbers = [grade.score, grade.max_score, *map(scores.get, question_names)]
        rows.append([grade.student.id, grade.student.name, grade.status, *map(_format_number, numbers)])
    return ExportedFile(build_csv(rows))


def parse_canvas_sheet(sheet: InputFile) -> Table:
    table = parse_table(sheet, roster.score_header, "Canvas's gradebook export, which starts with Student and ID")
    if not canvas.is_gradebook_export(table) or not any(map(canvas.is_points_row, table.rows)):
        raise GoodfitError(
            f"{table.name} is not Canvas's gradebook export: it needs an ID column and a Points Possible row."
        )
    return table


def fill_canvas_sheet(table: Table, grade_column: int, grades: Sequence[Grade], index: StudentIndex) -> ExportedFile:
    """Keep only the identity columns, `grade_column` and the rows with a grade.

    Canvas applies every cell in the file, even an empty one, so any other cell of an old sheet could undo a change.
    """
    points_row, heading = next(filter(canvas.is_points_row, table.rows)), canvas.get_heading(table, grade_column)
    max_text, identity_columns = points_row[grade_column], canvas.get_identity_columns(table)
    rows_by_line = {row.line_number: row for row in table.rows}
    writer = SheetWriter(table, grades, index)
    writer.warnings.append(f'Filled in the column "{heading}", out of {max_text}.')
    rows = [[*identity_columns, heading], [canvas.POINTS_LABEL, *[""] * (len(identity_columns) - 1), max_text]]
    for entry in roster.list_table_entries(table):
        row = rows_by_line[entry.line_number]
        grade = writer.find_grade(entry, row[grade_column])
        if grade is None:
            continue
        if grade.status == "excused":
            cell = "EX"
        elif row[grade_column].upper() == "EX":
            writer.warnings.append(f"{grade.student.id} is excused in Canvas, and stays so.")
            continue
        else:
            cell = writer.format_scaled_score(grade, max_text, table.format_location(points_row))
        identity = {name: row[column] for name, column in identity_columns.items()}
        identity["ID"] = entry.lms_identifiers["canvas"]
        rows.append([*identity.values(), cell])
    return ExportedFile(build_csv(rows, template=table), writer.list_warnings())


def fill_moodle_sheet(grades: Sequence[Grade], index: StudentIndex, sheet: InputFile) -> ExportedFile:
    """Keep only the rows of the students who have a grade or are excused."""
    worksheet = moodle.parse_worksheet(sheet)
    table, grade_column, max_column = worksheet.table, worksheet.get_grade_column(), worksheet.get_max_grade_column()
    comment_column, changeable_column = table.find_column("feedbackcomments"), table.find_column("gradecanbechanged")
    entries = worksheet.list_entries()
    _require_same_moodle_assignment(entries, grades, index)
    writer, rows = SheetWriter(table, grades, index), [worksheet.build_upload_header()]
    for entry, row in zip(entries, table.rows, strict=True):
        cells, grade = row.get_padded_cells(table.column_count), writer.find_grade(entry, row[grade_column])
        if grade is None:
            continue
        if comment_column is not None and row[comment_column] in ("", _EXCUSED_COMMENT):
            cells[comment_column] = _EXCUSED_COMMENT if grade.status == "excused" else ""
        if grade.status == "excused":
            cells[grade_column] = ""
            if row[grade_column].strip("-"):
                writer.warnings.append(
                    f"{grade.student.id} is excused, but has {row[grade_column]} in Moodle, which an upload cannot "
                    "clear. Remove that grade in Moodle."
                )
        else:
            cells[grade_column] = writer.format_scaled_score(grade, row[max_column], entry.location)
            if row[changeable_column].casefold() == "no":
                writer.warnings.append(
                    f"Moodle will skip {grade.student.id}, whose grade is locked or overridden in its gradebook."
                )
        rows.append(cells)
    return _build_moodle_file(worksheet, rows, writer.list_warnings())


def _build_moodle_file(worksheet: moodle.Worksheet, rows: list[list[str]], warnings: list[str]) -> ExportedFile:
    """Moodle stores each comment as it is in the file, so a comment cannot be escaped like the other cells."""
    table = worksheet.table
    column = table.find_column("feedbackcomments", default=table.column_count - 1 if worksheet.is_translated else None)
    if column is not None and any(_EXECUTABLE_FORMULA.match(row[column]) for row in rows):
        warning = (
            f'A spreadsheet would run a cell in "{table.header[column]}" as a formula, so that column is left out. '
            "Moodle keeps its comments."
        )
        rows = [row[:column] + row[column + 1 :] for row in rows]
        return ExportedFile(build_csv(rows, template=table), [*warnings, warning])
    return ExportedFile(build_csv(rows, template=table, unescaped_column=column), warnings)


def _require_same_moodle_assignment(
    entries: Sequence[RosterEntry], grades: Sequence[Grade], index: StudentIndex
) -> None:
    """A student has another participant id in each assignment, so the ids show which one a worksheet is for."""
    submitted_ids = defaultdict(set)
    for grade in grades:
        for submission in grade.submissions:
            if number := moodle.find_participant_id(submission.source, grade.student.id, index):
                submitted_ids[grade.student.id].add(number)
    submitters = [
        (entry, submitted_ids[student_id])
        for entry in entries
        for student_id in index.match_sheet_entry(entry)
        if student_id in submitted_ids
    ]
    if submitters and not any(entry.lms_identifiers["moodle"] in numbers for entry, numbers in submitters):
        entry, numbers = submitters[0]
        raise GoodfitError(
            f"{entry.location}: {entry.name} is participant {entry.lms_identifiers['moodle']} here, but "
            f"{min(numbers)} in the submissions, so this is another assignment's worksheet. "
            "Download this assignment's."
        )


def _format_number(value: float | None) -> str:
    return "" if value is None else f"{round(value, 4):.10g}"
