"""An imported otter assignment, which only staff can access in the portal."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_raw_cell

from tests.helpers import create_zip
from tests.web.forms import submit_form

ASSIGNMENT_URL = "/staff/assignments/lab"
PROMPT = "**Question 2.** Why does the line fit badly?"
ANSWER = "The residuals bend. " * 300 + "The end."
OK_TEST = {"name": "q1", "points": 1, "suites": [{"type": "doctest", "cases": [{"code": ">>> x\n1"}]}]}


def build_notebook(*cells):
    return nbformat.writes(new_notebook(cells=list(cells)))


@pytest.fixture
def otter_course(released_course):
    master = build_notebook(
        new_raw_cell("# BEGIN QUESTION\nname: q2\nmanual: true\npoints: 3"),
        new_markdown_cell(PROMPT),
        new_raw_cell("# END QUESTION"),
    )
    submission = build_notebook(
        new_code_cell("x = 1"),
        new_markdown_cell(f"<!-- BEGIN QUESTION -->\n\n{PROMPT}"),
        new_markdown_cell(ANSWER),
        new_markdown_cell("<!-- END QUESTION -->"),
    )
    files = {"tests/q1.py": f"OK_FORMAT = True\ntest = {OK_TEST!r}\n", "otter_config.json": "{}", "lab.ipynb": master}
    released_course.grade_files({"s2.ipynb": submission}, released_course.write_file("lab.zip", create_zip(files)))
    return released_course


def test_staff_read_and_score_a_manual_question(otter_course, staff):
    page = staff.get(f"{ASSIGNMENT_URL}/marking/q2")
    assert ANSWER in page.text
    submit_form(staff, page, **{"cards-0-value": "2.5"})
    assert otter_course.export_grades("lab")["s2"] == 3.5


def test_nobody_is_told_to_release_it(otter_course, student, staff):
    assert "Not released" not in student.get("/assignments/").text
    assert "goodfit release" not in staff.get(ASSIGNMENT_URL).text


def test_assigned_submission_waits_for_the_grade_command(otter_course, staff):
    confirmation_page = submit_form(staff, staff.get(f"{ASSIGNMENT_URL}/students/s2"), "student", student="s3")
    assert "goodfit grade lab" in submit_form(staff, confirmation_page).text
    otter_course.run_command("grade", "lab")
    assert otter_course.export_grades("lab") == {"0012": "missing", "s2": "missing", "s3": "unmarked"}
