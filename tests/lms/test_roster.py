"""Parsing and importing rosters."""

import contextlib
import csv
import io
import unicodedata

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from autograder.errors import GoodfitError
from autograder.lms.roster import parse_roster
from autograder.utils.files import InputFile
from tests.fuzzing import draw_corrupted_bytes, fuzz_settings, limit_resources, valid_input_settings
from tests.helpers import CORRECT_NOTEBOOK, ROSTER_CSV
from tests.lms.sheets import CANVAS_SHEET, MOODLE_SHEET

EXPECTED_STUDENTS = [
    ("0012", "Ann Lee", "ann@example.org"),
    ("s2", "Bø Núñez", "bo@example.org"),
    ("s3", "李 明", "li@example.org"),
]


def import_roster(course, content, file_name="updated.csv"):
    return course.run_command("roster", course.write_file(file_name, content))


def list_students(course):
    return [(student.id, student.name, student.email) for student in course.course.gradebook.students.list_students()]


def build_workbook():
    """Return a workbook whose second sheet has the roster, below a title, with one id as a formatted number."""
    workbook, stream = openpyxl.Workbook(), io.BytesIO()
    workbook.active.append(["Notes"])
    sheet = workbook.create_sheet()
    for row in (["Class list"], [], ["ID", "Name", "E-mail"], [12, *EXPECTED_STUDENTS[0][1:]], *EXPECTED_STUDENTS[1:]):
        sheet.append(row)
    sheet["A4"].number_format = "0000"
    workbook.save(stream)
    return stream.getvalue()


ROSTER_FORMATS = {
    "semicolons and BOM": ROSTER_CSV.replace(",", ";").encode("utf-8-sig"),
    "tabs and UTF-16": ROSTER_CSV.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
    "padding and CR": ROSTER_CSV.replace(",", " , ").replace("\n", "\r"),
    "preamble and blank rows": "sep=,\nSTAT 101, Spring\n\n"
    + ROSTER_CSV.replace("\n", "\n,,\n\n").replace("student_id,name", "Student ID,NAME"),
    "id as a formula": ROSTER_CSV.replace("0012", '="0012"'),
    "reordered columns": "".join(
        f"{email},x,{name},{student_id}\n"
        for student_id, name, email in [("Student Number", "Full name", "Email address"), *EXPECTED_STUDENTS]
    ),
    "first and last names": '"First name","Last name","ID number","Email address"\n'
    + "".join(f"{name.replace(' ', ',')},{student_id},{email}\n" for student_id, name, email in EXPECTED_STUDENTS),
    "xlsx": build_workbook(),
    "NFD and no-break spaces": unicodedata.normalize("NFD", ROSTER_CSV).replace(" ", "\xa0"),
}
INVALID_ROSTERS = {
    'line 5: student id "S2" is also on line 3': ROSTER_CSV + "S2,Duplicate,t@example.org\n",
    "line 5: there is no student id": ROSTER_CSV + ",No Id,n@example.org\n",
    "cannot be a student id": ROSTER_CSV + "../x,Path,n@example.org\n",
    "shortened the id": ROSTER_CSV + "1.23E+11,Long,n@example.org\n",
    "more cells than the header": ROSTER_CSV + "s4,Lee, Jo,n@example.org\n",
    "line 5: a quotation mark": ROSTER_CSV + 's4,"Open,n@example.org\ns5,Next,o@example.org\n',
    "no header row": ROSTER_CSV.partition("\n")[2],
    "lists no students": "student_id,name,email\n",
}


@pytest.fixture
def resource_limits():
    with limit_resources():
        yield


@pytest.mark.parametrize("format_name", ROSTER_FORMATS)
def test_roster_is_imported_from_each_format(empty_course, format_name):
    import_roster(empty_course, ROSTER_FORMATS[format_name], "no-extension")
    assert list_students(empty_course) == EXPECTED_STUDENTS


@pytest.mark.parametrize("expected_message", INVALID_ROSTERS)
def test_invalid_roster_is_rejected_without_changes(empty_course, expected_message):
    with pytest.raises(GoodfitError, match=expected_message):
        import_roster(empty_course, INVALID_ROSTERS[expected_message])
    assert list_students(empty_course) == []


def test_dropped_student_keeps_the_grade_when_added_again(released_course):
    released_course.grade_files({"s3.ipynb": CORRECT_NOTEBOOK})
    output = import_roster(released_course, ROSTER_CSV.replace("s3,李 明,li", "s4,Al,al"))
    assert "1 added, 0 updated, 1 dropped" in output
    assert "s3" not in released_course.export_grades()
    released_course.run_command("roster", "roster.csv", "--keep")
    assert released_course.export_grades() == {"0012": "missing", "s2": "missing", "s3": 10, "s4": "missing"}


def test_id_without_leading_zeros_matches_the_existing_student(released_course):
    import_roster(released_course, ROSTER_CSV.replace("0012", "12"))
    assert list_students(released_course) == EXPECTED_STUDENTS


@pytest.mark.parametrize(
    "partial_roster", ["student_id,email\ns2,bo@example.org\n", 'Name,Email\n"Núñez, Bø",bo@example.org\n']
)
def test_partial_roster_adds_emails_and_drops_no_student(empty_course, partial_roster):
    import_roster(empty_course, ROSTER_CSV.replace("bo@example.org", ""))
    import_roster(empty_course, partial_roster)
    assert list_students(empty_course) == EXPECTED_STUDENTS


@fuzz_settings
@given(content=draw_corrupted_bytes(ROSTER_CSV.encode(), CANVAS_SHEET.encode(), MOODLE_SHEET.encode()))
def test_corrupted_roster_is_rejected_or_has_one_entry_per_line(resource_limits, content):
    with contextlib.suppress(GoodfitError):
        line_numbers = [entry.line_number for entry in parse_roster(InputFile("table.csv", content)).entries]
        assert line_numbers
        assert line_numbers == sorted(set(line_numbers))


@valid_input_settings
@given(
    names_by_id=st.dictionaries(
        st.text("0123abc", min_size=1, max_size=6),
        st.text("Aø李,;|\"'", min_size=1, max_size=6),
        min_size=1,
        max_size=5,
    ),
    delimiter=st.sampled_from(",;\t|"),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_valid_roster_is_parsed_exactly(resource_limits, names_by_id, delimiter, encoding):
    rows = [(student_id, name, f"{student_id}@example.org") for student_id, name in names_by_id.items()]
    stream = io.StringIO()
    csv.writer(stream, delimiter=delimiter).writerows([("student_id", "name", "email"), *rows])
    roster = parse_roster(InputFile("table.csv", stream.getvalue().encode(encoding)))
    assert [(entry.student_id, entry.name, entry.email) for entry in roster.entries] == rows
