"""The grade sheet for Canvas. `vendor_formats` names the source of the format, and of the importer's rules."""

import csv
import io

import pytest

from autograder.errors import GoodfitError
from autograder.utils.files import InputFile
from autograder.workflows.export import export_grades
from tests.lms.vendor_formats import CANVAS_SHEET, parse_canvas_upload

SINGLE_COLUMN_SHEET = """\
Student,ID,SIS User ID,SIS Login ID,Section,Midterm (70)
    Points Possible,,,,,50.00
"Lee, Ann",4821,0012,alee,Section 1,41.00
"""


@pytest.fixture
def export_sheet(canvas_course, adjust_grade):
    """Return a function that exports the grades, among which Ann has 8 of 10."""
    adjust_grade("0012", "--score", 8)

    def export_to_canvas(sheet=CANVAS_SHEET, column_title=None):
        return export_grades(
            canvas_course.course, "quadratic", "canvas", InputFile("sheet.csv", sheet.encode()), column_title
        )

    return export_to_canvas


@pytest.mark.parametrize(
    ("sheet", "column_title", "cause"),
    [
        (CANVAS_SHEET, None, 'no column is titled "quadratic"'),
        (SINGLE_COLUMN_SHEET, None, 'no column is titled "quadratic"'),
        (CANVAS_SHEET, "Homework", 'no column is titled "Homework"'),
        (CANVAS_SHEET.replace("Homework 5", "Homework 1.1"), "Homework 11", "no column is"),
        (CANVAS_SHEET.replace("Quadratic Forms Quiz", "Homework 5"), "Homework 5", "several columns are"),
        (CANVAS_SHEET.replace("Current Score", "Current Score (2027)"), "Current Score", "no column is"),
    ],
    ids=["substring", "only column", "prefix", "punctuation", "duplicate", "read-only"],
)
def test_column_is_not_guessed(export_sheet, sheet, column_title, cause):
    with pytest.raises(GoodfitError, match=f"{cause}.*--column"):
        export_sheet(sheet, column_title)


def test_column_with_the_assignments_name_needs_no_option(export_sheet):
    assert parse_canvas_upload(export_sheet(CANVAS_SHEET.replace("Homework 5", "Quadratic")).content) == {
        (4821, 78): "16.00"
    }


def test_column_is_remembered_by_its_id_when_titles_change(canvas_course, export_sheet):
    canvas_course.run_command(
        "export", "quadratic", "--to", "canvas", "--sheet", "sheet.csv", "--column", "homework 5", "--out", "upload.csv"
    )
    renamed_sheet = CANVAS_SHEET.replace("Homework 5", "Homework 6").replace("Quadratic Forms Quiz", "Homework 5")
    assert parse_canvas_upload(export_sheet(renamed_sheet).content) == {(4821, 78): "16.00"}


def test_column_of_a_failed_export_is_not_remembered(export_sheet):
    with pytest.raises(GoodfitError, match="Give the assignment its points"):
        export_sheet(CANVAS_SHEET.replace("20.00", "0.00"), "Homework 5")
    with pytest.raises(GoodfitError, match="--column"):
        export_sheet()


def test_column_of_another_assignment_gives_a_warning(canvas_course, export_sheet):
    assignments = canvas_course.course.gradebook.assignments
    assignments.add_assignment("penguins", [], {})
    assignments.set_export_column("penguins", "Homework 5 (78)")
    assert 'penguins was exported to "Homework 5 (78)" too' in " ".join(
        export_sheet(column_title="Homework 5").warnings
    )


def test_only_students_with_a_grade_or_an_excusal_have_a_row(export_sheet, adjust_grade):
    adjust_grade("s3", "--excuse")
    exported = export_sheet(CANVAS_SHEET + '"Stranger, Sam",5555,s9,sam,Section 1,1.00,3.00,85.00\n', "Homework 5")
    assert parse_canvas_upload(exported.content) == {(4821, 78): "16.00", (4823, 78): "EX"}
    assert "s2 has no grade here (missing), so the LMS keeps its own: 7.00." in exported.warnings


def test_student_who_is_excused_in_canvas_is_not_changed(export_sheet):
    exported = export_sheet(CANVAS_SHEET.replace("4.00,,", "4.00,EX,"), "Homework 5")
    assert parse_canvas_upload(exported.content) == {}
    assert "0012 is excused in Canvas, and stays so." in exported.warnings


def test_sheet_that_was_edited_in_a_spreadsheet_gives_the_same_upload(export_sheet):
    header, *rows = (row[::-1] for row in csv.reader(io.StringIO(CANVAS_SHEET)))
    header = [heading if "(" in heading else f" {heading.upper()}" for heading in header]
    edited_sheet = "Grades for spring\n\n" + "\r\n\t\t\r\n".join("\t".join(row) for row in (header, *rows))
    assert export_sheet(edited_sheet, "Homework 5").content == export_sheet().content


def test_command_prints_every_warning(canvas_course, export_sheet):
    strangers = "".join(f'"Stranger, Sam",{5550 + index},x{index},,Section 1,,,\n' for index in range(8))
    canvas_course.write_file("sheet.csv", CANVAS_SHEET + strangers)
    output = canvas_course.run_command(
        "export", "quadratic", "--to", "canvas", "--sheet", "sheet.csv", "--column", "Homework 5", "--out", "upload.csv"
    )
    assert output.count("is not one student on the roster") == 8


@pytest.mark.parametrize(
    ("old_text", "new_text"), [("4821", "4821.0"), ("(78)", "\uff0878\uff09"), ("20.00", "\uff12\uff10")]
)
def test_respelled_numbers_give_the_same_grades(export_sheet, old_text, new_text):
    exported = export_sheet(CANVAS_SHEET.replace(old_text, new_text), "Homework 5")
    assert parse_canvas_upload(exported.content) == {(4821, 78): "16.00"}
