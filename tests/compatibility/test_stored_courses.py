"""Courses that earlier releases stored must open, regrade and export the same grades.

Each ZIP in fixtures/ is a simulated course that was written by that release, with that release's CSV exports.
recorded_scores.json holds the scores that 0.2.1 gave to every solution and wrong.toml entry on seed 1.
"""

import json
import sqlite3
import tomllib
from contextlib import closing
from pathlib import Path

import pytest

from autograder.catalog.examples import load_wrong_examples
from autograder.catalog.paths import AssignmentSource
from autograder.course.directory import get_current_course
from autograder.course.grades import get_grade
from autograder.course.login_tokens import authenticate_token, hash_login_link
from autograder.gradebook.models import User
from autograder.variants.generation import generate_variant
from autograder.workflows.grader_factory import resolve_assignment
from tests.helpers import PROJECT_ROOT, CourseDriver, extract_zip, get_question_results, invoke_command

FIXTURE_DIRECTORY = Path(__file__).with_name("fixtures")
RECORDED_SCORES = json.loads((FIXTURE_DIRECTORY / "recorded_scores.json").read_text())


@pytest.fixture(autouse=True)
def use_temporary_working_directory(tmp_path, monkeypatch, reuse_sandbox):
    monkeypatch.chdir(tmp_path)


def extract_course(file_name):
    extract_zip(FIXTURE_DIRECTORY / file_name, Path.cwd())


def export_csv(assignment_name):
    invoke_command("export", assignment_name, "--out", "actual.csv")
    return Path("actual.csv").read_bytes()


def write_examples(solution_directory, output_directory):
    """Write each solution and wrong.toml entry as a script, and return the paths by their recorded names."""
    paths = [solution_directory / "solution.py", *sorted(solution_directory.glob("also_right/*.py"))]
    examples = {path.relative_to(solution_directory).as_posix(): path for path in paths}
    table = tomllib.loads((solution_directory / "wrong.toml").read_text())
    del table["format"]
    for question_name, entries in table.items():
        for mistake_name, entry in entries.items():
            code = paths[0].read_text()
            for old_text, new_text in entry["edits"]:
                code = code.replace(old_text, new_text)
            path = output_directory / f"{question_name}-{mistake_name}.py"
            path.write_text(code)
            examples[f"wrong.toml [{question_name}.{mistake_name}]"] = path
    return examples


def test_format_1_course_keeps_its_grades_through_a_regrade():
    extract_course("format-1.zip")
    expected = Path("exported.csv").read_bytes()
    assert export_csv("quadratic") == expected
    assert "Rescored 3 submissions, and ran 3 again. 0 grades changed." in invoke_command("regrade", "quadratic")
    assert export_csv("quadratic") == expected
    assert "<svg" in Path("feedback/quadratic/s1.html").read_text()
    assert "Appeal upheld" in Path("feedback/quadratic/s3.html").read_text()
    assert '"score": 10.0' in invoke_command("try", "quadratic", "inbox/s1.zip", "--student", "s1", "--json")


def test_format_2_course_keeps_its_grades_through_an_upgrade_and_a_regrade():
    extract_course("format-2.zip")
    expected = Path("exported.csv").read_bytes()
    assert export_csv("sums") == expected
    assert "conflict" not in invoke_command("upgrade")
    assert " 0 grades changed" in invoke_command("regrade", "sums")
    assert export_csv("sums") == expected
    assert "Name the cause" in Path("feedback/sums/s1.html").read_text()


@pytest.mark.parametrize("assignment_name", [*RECORDED_SCORES, "hw1"])
def test_0_2_1_course_keeps_its_grades_through_a_regrade(assignment_name):
    extract_course("release-0.2.1.zip")
    expected = Path(f"expected/{assignment_name}.csv").read_bytes()
    assert export_csv(assignment_name) == expected
    assert "Graded 0 submissions" in invoke_command("grade", assignment_name)
    assert " 0 grades changed." in invoke_command("regrade", assignment_name)
    assert export_csv(assignment_name) == expected


def test_0_2_1_course_generates_the_data_that_it_released():
    extract_course("release-0.2.1.zip")
    invoke_command("variant", "penguins", "--student", "s1", "--out", "released", "--solution")
    seed = json.loads(Path("released/answer_key.json").read_text())["seed"]
    for course in (get_current_course(), None):
        variant = generate_variant(resolve_assignment("penguins", course).load_assignment(), seed)
        assert variant.files["penguins.csv"] == Path("released/data/penguins.csv").read_bytes()


def test_migrated_manual_score_follows_its_answer_to_a_resubmission():
    extract_course("release-0.2.1.zip")
    course = CourseDriver(Path.cwd())
    grades, gradebook = course.export_grades(), course.course.gradebook
    assert Path("gradebook.sqlite.format-1.backup").exists()
    submission = gradebook.submissions.list_submissions("quadratic", "s2")[0]
    notebook = json.loads(gradebook.blobs.get_files(submission.file_hashes)["s2.ipynb"])
    notebook["cells"].append({"cell_type": "code", "source": "edited = True"})
    assert "Graded 1 submission" in course.grade_files({"s2.ipynb": json.dumps(notebook)})
    assert course.export_grades() == grades
    assert "No cause given" in course.read_feedback_page("s2")


def test_migration_orders_canvas_attempts_by_attachment_id():
    extract_course("release-0.2.1.zip")
    with closing(sqlite3.connect("gradebook.sqlite")) as connection:
        connection.executescript("""
            INSERT INTO aliases (kind, value, student) VALUES ('canvas', '101', 's1');
            UPDATE submissions SET lms = 'canvas', source = 'aaal_LATE_101_1000_hw.ipynb' WHERE id = 20;
            UPDATE submissions SET lms = 'canvas', source = 'aaal_101_999_hw.ipynb', student = 's1',
                variant = (SELECT variant FROM submissions WHERE id = 20) WHERE id = 21;
        """)
    assert get_grade(get_current_course(), "quadratic", "s1").selected_submission.id == 20


@pytest.mark.parametrize("assignment_name", ["penguins", "residual_plots"])
def test_0_2_1_wrong_examples_still_match_the_built_in_feedback(assignment_name, grade_code):
    """A course has its own copy of wrong.toml, whose `says` values can quote goodfit's messages."""
    extract_course("release-0.2.1.zip")
    for example in load_wrong_examples(AssignmentSource(Path.cwd(), assignment_name)):
        if example.mistake_name in ("methods_mixed", "axes_swapped"):
            results = get_question_results(grade_code(assignment_name, example.code))
            assert example.expected_feedback in results[example.question_name].feedback


def test_0_2_1_staff_login_link_still_authenticates():
    extract_course("release-0.2.1.zip")
    token_hash = hash_login_link(Path("expected/login_link.txt").read_text())
    assert authenticate_token(get_current_course().gradebook, token_hash) == User("staff", "TA 1")


@pytest.mark.parametrize("assignment_name", RECORDED_SCORES)
def test_examples_get_their_recorded_scores(assignment_name, tmp_path):
    examples = write_examples(PROJECT_ROOT / "solutions" / assignment_name, tmp_path)
    expected = RECORDED_SCORES[assignment_name]
    results = json.loads(invoke_command("try", assignment_name, *map(examples.get, expected), "--seed", 1, "--json"))
    actual = {
        name: {question["name"]: [question["score"], question["mistake"]] for question in result["questions"]}
        for name, result in zip(expected, results, strict=True)
    }
    assert actual == expected
