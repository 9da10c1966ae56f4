"""An instructor's existing otter assignment, graded by goodfit's runner."""

import json

import pytest

from autograder.errors import GoodfitError
from autograder.workflows.demo_data import convert_script_to_notebook
from tests.helpers import ROSTER_CSV, create_zip
from tests.integrations.runners import get_approximate_scores, run_otter


def build_ok_test(name, *cases, **options):
    """Return a test in OK format. Each case is a (doctest, is_hidden) pair."""
    suite = {"cases": [{"code": code, "hidden": is_hidden} for code, is_hidden in cases]}
    return {"name": name, "suites": [suite], **options}


Q1_TEST = build_ok_test("q1", (">>> total\n6", False), (">>> total == 'SECRET'\nTrue", True), points=4)
Q2_TEST_FILE = """\
from otter.test_files import test_case
from helper import LIMIT
OK_FORMAT = False
name = "q2"

@test_case(points=1)
def test_square(square):
    assert square(LIMIT) == 9

@test_case(points=2, hidden=True)
def test_seed(env, undefined_name):
    assert undefined_name is None
    assert round(env["sample"], 4) == 0.3745

@test_case(points=0.5, failure_message="Look again")
def test_failure(square):
    assert square(0) == 1
"""
Q3_TEST = build_ok_test("q3", (">>> total", True), (">>> 1\n1", True), all_or_nothing=True)
ASSIGNMENT_FILES = {
    "otter_config.json": json.dumps({"seed": 42}),
    "tests/q1.py": f"OK_FORMAT = True\ntest = {Q1_TEST!r}",
    "tests/q2.py": Q2_TEST_FILE,
    "tests/q3.py": f"OK_FORMAT = True\ntest = {Q3_TEST!r}",
    "files/helper.py": "LIMIT = 3",
    "files/data/numbers.txt": "1 2 3",
}
INSTRUCTOR_NOTEBOOK = json.dumps({"cells": [], "metadata": {"otter": {"OK_FORMAT": True, "tests": {"q1": Q1_TEST}}}})
STUDENT_NOTEBOOK = convert_script_to_notebook(
    "# %%\nimport otter, numpy as np\ngrader = otter.Notebook()",
    "total = sum(map(int, open('data/numbers.txt').read().split()))",
    "grader.check('q1')",
    "total = 'reused'\nsquare = lambda x: x * x\nsample = np.random.rand()",
    "grader.check_all()\ngrader.export()",
)


def test_scores_match_otter_and_feedback_omits_hidden_tests(empty_course):
    archive_path = empty_course.write_file("hw1-autograder_2027.zip", create_zip(ASSIGNMENT_FILES))
    notebook_path = empty_course.write_file("s2.ipynb", STUDENT_NOTEBOOK)
    empty_course.run_command("roster", empty_course.write_file("roster.csv", ROSTER_CSV))
    empty_course.run_command("grade", archive_path, notebook_path)
    row, expected_scores = empty_course.export_rows("hw1")["s2"], {"q1": 2, "q2": 3, "q3": 0}
    assert {name: float(row[name]) for name in expected_scores} == expected_scores
    assert get_approximate_scores(run_otter(archive_path, notebook_path)) == expected_scores
    page = empty_course.read_feedback_page("s2", "hw1")
    assert "Look again" in page
    assert "1 hidden test failed" in page
    assert "SECRET" not in page


@pytest.mark.parametrize(
    "files",
    [{"files/hw.ipynb": INSTRUCTOR_NOTEBOOK}, {"tests/q1.py": f"test = {Q1_TEST!r}", "tests/helper.py": "x = 1"}],
    ids=["notebook metadata", "file without OK_FORMAT"],
)
def test_instructor_tests_are_used_instead_of_those_in_the_submission(empty_course, files):
    notebook = json.loads(convert_script_to_notebook("# %%\ntotal = 6"))
    notebook["metadata"]["otter"] = {"tests": {"q1": build_ok_test("q1", (">>> 1\n1", False), points=4)}}
    archive_path = empty_course.write_file("hw.zip", create_zip(files))
    notebook_path = empty_course.write_file("submission.ipynb", json.dumps(notebook))
    [result] = json.loads(empty_course.run_command("try", archive_path, notebook_path, "--json"))
    assert (result["score"], result["max_score"]) == (2, 4)


def test_unsupported_otter_setting_is_rejected(empty_course):
    files = ASSIGNMENT_FILES | {"otter_config.json": '{"grade_from_log": true}'}
    archive_path = empty_course.write_file("hw.zip", create_zip(files))
    with pytest.raises(GoodfitError, match="grading from a log"):
        empty_course.run_command("try", archive_path, empty_course.write_file("submission.ipynb", STUDENT_NOTEBOOK))
