"""An otter assignment's manually graded questions, in notebooks that the real `otter assign` wrote."""

import json

import pytest

from autograder.errors import GoodfitError
from autograder.grading.otter.manual_answers import list_manual_answers
from autograder.grading.otter.manual_questions import list_manual_questions
from autograder.kit.notebooks import parse_cells
from autograder.web.app import create_app
from autograder.workflows.upload_queue import UploadQueue
from tests.grading.otter.notebooks import (
    MASTER_CELLS,
    WRITTEN_PLACEHOLDER,
    build_notebook,
    build_question_cells,
    edit_notebook,
    solve_notebook,
)
from tests.helpers import create_zip, extract_zip
from tests.web.clients import AppClient
from tests.web.forms import submit_form


def get_cells(notebook_json):
    return parse_cells("hw.ipynb", notebook_json.encode())[0]


def get_question_points(notebook_json, test_scores):
    return {item.name: item.points for item in list_manual_questions([get_cells(notebook_json)], test_scores)}


def get_answers(notebook_json, starter):
    questions = list_manual_questions([get_cells(build_notebook(*MASTER_CELLS))], {})
    answers = list_manual_answers(questions, get_cells(notebook_json), starter and get_cells(starter))
    return {question.name: answer for question, answer in zip(questions, answers, strict=True)}


def test_manual_questions_await_staff_and_count_in_the_maximum(otter_course, archive_path, starter):
    otter_course.grade_files({"s2.ipynb": solve_notebook(starter)}, archive_path)
    assert otter_course.export_grades("hw")["s2"] == "unmarked"
    for name, score in {"why": 2.5, "draw": 2, "reflect": 0}.items():
        otter_course.run_command("adjust", "hw", "s2", "--question", name, "--score", score)
    row = otter_course.export_rows("hw")["s2"]
    assert (float(row["score"]), float(row["max_score"])) == (8.5, 10)


def test_staff_score_stays_only_with_the_answer_that_was_read(otter_course, archive_path, starter):
    notebook = edit_notebook(starter, WRITTEN_PLACEHOLDER, "Parity.")
    otter_course.grade_files({"s2.ipynb": notebook}, archive_path)
    otter_course.run_command("adjust", "hw", "s2", "--question", "why", "--score", 3)
    otter_course.grade_files({"s2.ipynb": edit_notebook(notebook, "total = ...", "total = 6")}, "hw")
    assert otter_course.export_grades("hw")["s2"] == 5
    otter_course.grade_files({"s2.ipynb": edit_notebook(notebook, "Parity.", "Luck.")}, "hw")
    assert otter_course.export_grades("hw")["s2"] == "unmarked"


def test_portal_shows_and_scores_the_answer(otter_course, archive_path, starter, otter_sandbox):
    otter_course.grade_files({"s2.ipynb": edit_notebook(starter, WRITTEN_PLACEHOLDER, "Two <b>odd")}, archive_path)
    with UploadQueue(otter_course.course, otter_sandbox, 1) as upload_queue:
        staff = AppClient(create_app(otter_course.course, upload_queue), "staff", "TA")
        page = staff.get("/staff/assignments/hw/marking/why")
        submit_form(staff, page, **{"cards-0-value": "2"})
        student_page = staff.get("/staff/assignments/hw/students/s2")
    assert "Why is it even?" in page.text
    assert "Two &lt;b&gt;odd" in page.text
    assert "Two &lt;b&gt;odd" in student_page.text
    assert otter_course.export_grades("hw")["s2"] == 3


def test_student_code_cannot_read_the_master_notebook(otter_course, archive_path, starter):
    code = "import pathlib\nraise ValueError(sorted(map(str, pathlib.Path().rglob('*.ipynb'))))"
    path = otter_course.write_file("work.ipynb", edit_notebook(starter, "total = ...", code))
    [result] = json.loads(otter_course.run_command("try", archive_path, path, "--json"))
    assert result["cell_errors"][0]["message"] == "['work.ipynb']"


def test_zip_without_notebooks_gives_no_grade_until_one_is_added(otter_course, bare_archive_path, starter):
    output = otter_course.grade_files({"s2.ipynb": solve_notebook(starter)}, bare_archive_path)
    assert "manually graded questions" in output
    assert otter_course.export_grades("hw")["s2"] == "waiting"
    files = extract_zip(bare_archive_path) | {"hw.ipynb": build_notebook(*MASTER_CELLS)}
    otter_course.run_command("regrade", otter_course.write_file(bare_archive_path.name, create_zip(files)))
    row = otter_course.export_rows("hw")["s2"]
    assert (row["status"], float(row["max_score"])) == ("unmarked", 10)


def test_manual_questions_can_be_left_out(otter_course, bare_archive_path, starter):
    files = extract_zip(bare_archive_path) | {"otter_config.json": '{"manual_questions": false}'}
    path = otter_course.write_file(bare_archive_path.name, create_zip(files))
    otter_course.grade_files({"s2.ipynb": solve_notebook(starter)}, path)
    assert otter_course.export_grades("hw")["s2"] == 4


def test_student_notebook_gives_the_questions_without_a_test(starter):
    expected = {"manual_1": 1, "manual_2": 2, "manual_3": 1, "manual_4": 1}
    assert get_question_points(starter, {"q1": 2, "q2": 2}) == expected


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ([("markdown", "Why?\n```\nBEGIN QUESTION\nname: a\nmanual: true\npoints: 4\n```")], {"a": 4}),
        ([("markdown", "<!-- BEGIN QUESTION -->\nWhy?\n<!--\nBEGIN QUESTION\nname: a\nmanual: true\n-->")], {"a": 1}),
        ([("markdown", "<!-- BEGIN QUESTION -->\nWhy? (1 pt extra)\n\n_Points:_ 2.5")], {"manual_1": 2.5}),
        (
            [
                (
                    "markdown",
                    "```otter\n# BEGIN QUESTION\nname: a\nmanual: true\n```\n[3 marks]\n```otter\n# END QUESTION\n```",
                )
            ],
            {"a": 3},
        ),
        (build_question_cells("name: q1\nmanual: true\npoints: 5", "Why?", "x = 1", "assert x"), {"q1_manual": 3}),
        (build_question_cells("name: q1\nmanual: true", "Why?", "x = 1", "assert x"), {"q1_manual": 1}),
    ],
    ids=["otter 3 master", "otter 3 student", "show_question_points", "fenced blocks", "with a test", "no points"],
)
def test_points_are_read_from_each_format(cells, expected):
    assert get_question_points(build_notebook(*cells), {"q1": 2}) == expected


def test_invalid_points_are_refused(otter_course, archive_path):
    otter_course.edit_file("source/hw.ipynb", "points: 3", "points: three")
    with pytest.raises(GoodfitError, match="why has points: 'three'"):
        otter_course.run_command("grade", archive_path)


@pytest.mark.parametrize("is_starter_known", [True, False])
def test_each_answer_is_the_students_cells_for_that_question(starter, is_starter_known):
    answers = get_answers(solve_notebook(starter), starter if is_starter_known else None)
    expected = {"why": "Two <b>odd</b> numbers.", "draw": "print('bars')", "reflect": "Sums."}
    assert {name: answer.text for name, answer in answers.items()} == expected


@pytest.mark.parametrize(
    "replacements",
    [
        ("What did you learn?", "What did you learn?\n\nMY ANSWER"),
        ("What did you learn?", "MY ANSWER"),
        ("<!-- BEGIN QUESTION -->\n\nWhat did you learn?", "MY ANSWER"),
        ("<!-- BEGIN QUESTION -->\n\nHow long", "MY ANSWER\n<!-- BEGIN QUESTION -->\n\nHow long"),
    ],
    ids=["in the prompt cell", "over the prompt", "over the marker", "after the end marker"],
)
def test_answer_outside_its_cell_reaches_staff(starter, replacements):
    assert "MY ANSWER" in get_answers(edit_notebook(starter, *replacements), starter)["reflect"].text


def test_deleted_question_does_not_shift_the_other_answers(starter):
    notebook = json.loads(solve_notebook(starter))
    notebook["cells"] = [cell for cell in notebook["cells"] if "Why is it even" not in "".join(cell["source"])]
    answers = get_answers(json.dumps(notebook), starter)
    assert answers["reflect"].text == "Sums."
    assert "odd</b> numbers" in answers["why"].text
