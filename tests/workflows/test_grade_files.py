"""The `try` command."""

import json

from autograder.workflows.demo_data import convert_script_to_notebook
from tests.helpers import CORRECT_NOTEBOOK, edit_solution


def try_notebooks(course_driver, notebooks):
    paths = [course_driver.write_file(name, content) for name, content in notebooks.items()]
    return json.loads(course_driver.run_command("try", "quadratic", *paths, "--student", "s2", "--json"))


def test_try_prints_a_json_result_for_each_file(released_course):
    notebooks = {"a.ipynb": convert_script_to_notebook(edit_solution("quadratic"), "undefined"), "b.ipynb": ""}
    graded, unreadable = try_notebooks(released_course, notebooks)
    assert graded["file"] == str(released_course.root / "a.ipynb")
    assert (graded["status"], graded["score"], graded["max_score"]) == ("graded", 10, 10)
    expected_question = {"name": "polyfit_coefficients", "score": 2, "max_score": 2, "mistake": None, "feedback": ""}
    assert graded["questions"][0].items() >= expected_question.items()
    expected_error = {"cell": 2, "type": "NameError", "message": "name 'undefined' is not defined"}
    assert graded["cell_errors"][0].items() >= expected_error.items()
    assert (unreadable["status"], unreadable["score"]) == ("unreadable", None)
    assert "empty" in unreadable["message"]


def test_try_stores_no_submission(released_course):
    try_notebooks(released_course, {"a.ipynb": CORRECT_NOTEBOOK, "b.ipynb": ""})
    assert released_course.course.gradebook.submissions.list_submissions("quadratic") == []
