"""The starter or another assignment's notebook replaces no earlier work, and a failed attempt does."""

import json

import pytest

from autograder.course.grades import list_grades
from autograder.errors import GoodfitError
from autograder.grading.otter.blank_submissions import BlankDetector
from autograder.grading.otter.tested_names import find_tested_names
from autograder.kit.notebooks import Cell
from autograder.results import QuestionResult
from tests.grading.otter.notebooks import WRITTEN_PLACEHOLDER, build_notebook, edit_notebook, solve_notebook
from tests.helpers import create_zip, extract_zip

STARTER_REASON = "is the unedited starter"
OTHER_ASSIGNMENT_REASON = "seems to be the notebook of another assignment"


def build_archive(expression):
    test = {"name": "q1", "suites": [{"cases": [{"code": f">>> {expression}\nTrue"}]}]}
    return create_zip({"tests/q1.py": f"test = {test!r}"})


@pytest.mark.parametrize("archive_fixture", ["archive_path", "bare_archive_path"])
def test_only_an_attempt_replaces_earlier_work(otter_course, starter, request, archive_fixture):
    other_notebook = build_notebook(
        "import otter\ngrader = otter.Notebook()", "mean = 3", "grader.check('q1')", "sd = 1", "grader.check('q2')"
    )
    failed_attempt = edit_notebook(starter, "total = ...", "total = sum(")
    otter_course.grade_files(
        dict.fromkeys(["0012.ipynb", "s2.ipynb", "s3.ipynb"], solve_notebook(starter)),
        request.getfixturevalue(archive_fixture),
    )
    otter_course.grade_files({"0012.ipynb": starter, "s2.ipynb": other_notebook, "s3.ipynb": failed_attempt}, "hw")
    assert {
        grade.student.id: (grade.selected_result.score, grade.submissions[-1].result.blank_reason)
        for grade in list_grades(otter_course.course, "hw")
    } == {"0012": (4, STARTER_REASON), "s2": (4, OTHER_ASSIGNMENT_REASON), "s3": (0, None)}


def test_written_answer_alone_is_an_attempt(otter_course, bare_archive_path, starter):
    path = otter_course.write_file("work.ipynb", edit_notebook(starter, WRITTEN_PLACEHOLDER, "Parity."))
    [result] = json.loads(otter_course.run_command("try", bare_archive_path, path, "--json"))
    assert result["blank_reason"] is None


def test_notebook_with_another_assignment_name_is_blank(otter_course, archive_path, starter):
    notebook = json.loads(edit_notebook(starter, "total = ...", "total = None"))
    notebook["metadata"]["otter"]["assignment_name"] = "lab"
    path = otter_course.write_file("work.ipynb", json.dumps(notebook))
    [result] = json.loads(otter_course.run_command("try", archive_path, path, "--json"))
    assert result["blank_reason"] == OTHER_ASSIGNMENT_REASON


@pytest.mark.parametrize(
    ("sources", "expected"),
    [
        (["a = ...\nb = None  # Your code"], STARTER_REASON),
        (["def a(x):\n    '''Double x.'''\n    y = ...\n    return y", "def b():\n    pass"], STARTER_REASON),
        (["a = []\nfor i in range(3):\n    ...", "c = f(1, ...)\nb = c + 1"], STARTER_REASON),
        (["c = ...", "a = c + 1", "grader.check('q1')", "b = [...]", "grader.check('q2')"], STARTER_REASON),
        (["a = 5\nb = ...", "grader.check('q1')", "grader.check('q2')"], None),
        (["a = ...\na = 5", "b = ..."], None),
        (["a = ...", "a = 5", "grader.check('q1')", "b = ...", "grader.check('q2')"], None),
        (["def a(x):\n    ...\n    return x", "b = ..."], None),
        (["a = c[..., 0]", "b = ..."], None),
        (["a = 'wait ...'  # was ...", "b = ..."], None),
        (["c, a = 1, (", "b = ..."], None),
        (["a = 1", "grader.check('q1')", "grader.check('q7')", "grader.check('q8')"], OTHER_ASSIGNMENT_REASON),
        (["print(a, end='')"], "contains none of this assignment's answers"),
    ],
)
def test_failing_code_is_blank_only_if_nothing_was_answered(sources, expected):
    detector = BlankDetector({"q1": {"a"}, "q2": {"b"}}, {"q1": 0, "q2": 0}, None, None)
    results = [QuestionResult(name=name, score=0, max_score=1) for name in ("q1", "q2")]
    cells = [Cell(source, is_code=True) for source in sources]
    assert detector.find_blank_reason(cells, [], None, results, []) == expected


@pytest.mark.parametrize(
    "source",
    [
        r"""test = {"code": ">>> import math\n>>> for i in a:\n...     print(math.sqrt(i))\n>>> 'b' in globals()"}""",
        "@test_case()\ndef test_one(env, a):\n    assert env['b'] == a",
    ],
    ids=["OK format", "test_case"],
)
def test_tested_names_are_the_students_variables(source):
    assert find_tested_names(source) == {"a", "b"}


def test_different_zip_at_the_same_path_is_refused(otter_course):
    path = otter_course.write_file("work/autograder.zip", build_archive("x == 1"))
    otter_course.grade_files({"s2.ipynb": build_notebook("x = 1")}, path)
    path.write_bytes(build_archive("y == 2"))
    with pytest.raises(GoodfitError, match="differs from the zip"):
        otter_course.grade_files({"s3.ipynb": build_notebook("y = 2")}, path)
    assert otter_course.export_grades("work") == {"0012": "missing", "s2": 1, "s3": "missing"}


def test_rebuilt_zip_with_the_same_files_is_accepted(otter_course, archive_path, starter):
    otter_course.grade_files({"s2.ipynb": starter}, archive_path)
    archive_path.write_bytes(create_zip(dict(reversed(extract_zip(archive_path).items()))))
    otter_course.edit_file("source/hw.ipynb", '"execution_count": null', '"execution_count": 1')
    otter_course.grade_files({"s3.ipynb": starter}, archive_path)
    assert otter_course.export_grades("hw") == {"0012": "missing", "s2": 1, "s3": 1}
