"""`python -m goodfit check` and `python -m goodfit submit`, inside a handout."""

import json
import sys

import pytest

from autograder.workflows.demo_data import convert_script_to_notebook
from tests.helpers import edit_solution, extract_zip, run_process


@pytest.fixture
def course_with_handout(empty_course):
    empty_course.run_command("variant", "quadratic", "--seed", 1, "--out", "handout")
    return empty_course


def run_kit_command(command):
    return run_process(sys.executable, "-m", "goodfit", command, cwd="handout", check=False)


def test_check_reports_every_problem_that_would_cost_points(course_with_handout):
    course_with_handout.edit_file("handout/requirements.txt", "numpy==", "numpy==0.")
    course_with_handout.edit_file("handout/goodfit/assignment.json", '"cell_seconds": 10', '"cell_seconds": 1')
    script = edit_solution("quadratic", "line_r_squared = ", "line_r_squared = 0.4321  # ")
    failing_cells = ["import flask\nimport absent\nprint(b0)", "import os; os._exit(1)"]
    notebook = json.loads(convert_script_to_notebook(script, *failing_cells))
    notebook["cells"][0]["execution_count"], notebook["cells"][1]["execution_count"] = 5, 2
    course_with_handout.write_file("handout/quadratic.ipynb", json.dumps(notebook))
    completed = run_kit_command("check")
    assert completed.returncode == 1
    assert completed.stdout.count("stays the same") == 1
    for expected_text in (
        "out of order",
        "the grader has 0.",
        "You import flask",
        "'absent'",
        "NameError",
        "made Python exit",
        "`line_r_squared` stays",
    ):
        assert expected_text in completed.stdout


def test_check_reports_what_the_sandbox_would_deny(course_with_handout):
    outside_path = course_with_handout.write_file("elsewhere/notes.txt", "notes")
    denied_lines = [
        "subprocess.check_call([sys.executable, '--version'])",
        "socket.getaddrinfo('127.0.0.1', None)",
        "open(outside_path).read()",
    ]
    allowed_lines = [
        "from sklearn.model_selection import cross_val_score",
        "cross_val_score(LinearRegression(), np.eye(10), range(10), n_jobs=2)",
        "plt.plot([1]); plt.title('$x^2$'); plt.savefig(outside_path + '.png')",
        "import asyncio, tempfile; await asyncio.sleep(0); tempfile.TemporaryFile().close()",
    ]
    setup = f"import socket, subprocess, sys\noutside_path = {str(outside_path)!r}"
    script = edit_solution("quadratic") + "\n".join(["\n# %%", setup, *denied_lines, *allowed_lines])
    course_with_handout.write_file("handout/quadratic.ipynb", convert_script_to_notebook(script))
    fixes = [line for line in run_kit_command("check").stdout.splitlines() if line.startswith("[FIX]")]
    assert [fix.split("`")[1] for fix in fixes] == denied_lines


def test_submit_refuses_an_empty_notebook(course_with_handout):
    course_with_handout.write_file("handout/quadratic.ipynb", "")
    assert "is empty" in run_kit_command("submit").stderr


def test_submission_includes_the_students_files_that_its_code_names(course_with_handout, grade_code):
    course_with_handout.edit_file("handout/goodfit/assignment.json", '"file_mb": 50', '"file_mb": 1')
    files = {"handout/notes/degree.txt": "2", "handout/unused.txt": "", "handout/big.txt": "0" * 2**20, "other.txt": ""}
    for path, content in files.items():
        course_with_handout.write_file(path, content)
    cell = "degree = open('notes/degree.txt').read()\npaths = ['big.txt', '../other.txt', 'quadratic.ipynb']"
    course_with_handout.write_file(
        "handout/quadratic.ipynb", convert_script_to_notebook(edit_solution("quadratic"), cell)
    )
    assert "Nothing to fix" in run_kit_command("submit").stdout
    content = (course_with_handout.root / "handout/quadratic-submission.zip").read_bytes()
    assert set(extract_zip(content)) == {"quadratic.ipynb", "data/curve.csv", "notes/degree.txt"}
    assert not grade_code("quadratic", {"a.zip": content}).cell_errors
