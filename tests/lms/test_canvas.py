"""From Canvas's submission download to its grade and feedback uploads."""

import json

import pytest

from autograder.errors import GoodfitError
from tests.helpers import CORRECT_NOTEBOOK, PARTLY_CORRECT_NOTEBOOK, create_zip, extract_zip
from tests.lms.sheets import CANVAS_SHEET, convert_to_european_format, read_rows, release_to_roster

LATE_NOTEBOOK_NAME = "leeann_LATE_4821_99310_hw_1_2_3-1.ipynb"
ZIP_NAME = "núñez_2_7_bø_4822_99311_work.zip"
DOWNLOAD_FILES = {
    LATE_NOTEBOOK_NAME: CORRECT_NOTEBOOK,
    ZIP_NAME: create_zip({"a.ipynb": PARTLY_CORRECT_NOTEBOOK}),
    "núñez_2_7_bø_4822_99312_work.pdf": b"%PDF",
    "eq_4823_99313_hw.ipynb": b"<html>",
    "unknown_5555_99314_hw.ipynb": CORRECT_NOTEBOOK,
    "two_4821_4822_99315_hw.ipynb": CORRECT_NOTEBOOK,
}
EXPORT_COMMAND = ("export", "quadratic", "--to", "canvas", "--sheet", "sheet.csv", "--out", "upload.csv")


def grade_download(course, sheet=CANVAS_SHEET, files=DOWNLOAD_FILES):
    release_to_roster(course, sheet)
    return course.run_command("grade", "quadratic", course.write_file("submissions.zip", create_zip(files)))


@pytest.mark.parametrize(
    ("sheet", "delimiter", "decimal_separator"),
    [(CANVAS_SHEET, ",", "."), (convert_to_european_format(CANVAS_SHEET), ";", ",")],
    ids=["us", "europe"],
)
def test_download_is_graded_and_exported_in_the_format_of_the_sheet(empty_course, sheet, delimiter, decimal_separator):
    summary = grade_download(empty_course, sheet)
    assert "unknown_5555_99314_hw.ipynb matches no student" in summary
    assert "could be any of 0012, 0013" in summary
    empty_course.run_command("adjust", "quadratic", "0015", "--excuse", "--reason", "Absent")
    empty_course.run_command("adjust", "quadratic", "eq", "--score", 0, "--reason", "No notebook")
    empty_course.run_command(*EXPORT_COMMAND, "--column", "HW 1: Quadratic")
    rows = read_rows(empty_course.root / "upload.csv", delimiter)
    assert rows[0] == ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "HW 1: Quadratic (2010509)"]
    expected_cells = ["25.00", "25.00", "20.00", "0.00", "EX"]
    assert [row[-1] for row in rows[1:]] == [cell.replace(".", decimal_separator) for cell in expected_cells]
    assert rows[2][2] == "0012"
    assert rows[4][0] == "'=1+1"
    assert empty_course.export_rows()["eq"]["name"] == "'=1+1"


def test_late_label_incurs_canvas_late_percent(empty_course):
    grade_download(empty_course, files={LATE_NOTEBOOK_NAME: CORRECT_NOTEBOOK})
    empty_course.write_assignment_settings("canvas_late_percent = 30")
    assert empty_course.export_grades()["0012"] == 7


def test_feedback_export_keeps_the_name_and_type_of_each_submission(empty_course):
    grade_download(empty_course)
    empty_course.run_command("export", "quadratic", "--to", "canvas", "--feedback", "--out", "feedback.zip")
    files = extract_zip(empty_course.root / "feedback.zip")
    assert files.keys() == {LATE_NOTEBOOK_NAME, ZIP_NAME, "eq_4823_99313_hw.ipynb"}
    assert "out of 10" in "".join(json.loads(files[LATE_NOTEBOOK_NAME])["cells"][0]["source"])
    assert b"out of 10" in extract_zip(files[ZIP_NAME])["feedback.html"]


def test_feedback_export_warns_about_an_open_extension(empty_course):
    grade_download(empty_course, files={LATE_NOTEBOOK_NAME: b""})
    empty_course.write_assignment_settings("")
    empty_course.run_command("adjust", "quadratic", "0016", "--extend", "2999-01-01", "--reason", "Ill")
    output = empty_course.run_command("export", "quadratic", "--to", "canvas", "--feedback", "--out", "feedback.zip")
    assert "an extension is still open for 0016" in output


def test_export_requires_the_column_option_when_no_column_matches(empty_course):
    release_to_roster(empty_course, CANVAS_SHEET.replace(": Quadratic", ""))
    with pytest.raises(GoodfitError, match="--column"):
        empty_course.run_command(*EXPORT_COMMAND)
    assert "HW 1 (2010509)" in empty_course.run_command(*EXPORT_COMMAND, "--column", "hw 1")
