"""Runs the commands and files that the tutorial and the authoring guide show."""

import json
import re

import pytest

from tests.helpers import PROJECT_ROOT, run_process

DOCS_DIRECTORY = PROJECT_ROOT / "docs"


def read_page(relative_path):
    return (DOCS_DIRECTORY / relative_path).read_text("utf-8")


def list_code_blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page, re.DOTALL | re.MULTILINE)


def test_tutorial_commands_give_the_documented_results(tmp_path):
    page, course_directory = read_page("tutorial.md"), tmp_path / "stats101"
    # The test environment replaces the installation step.
    script = "".join(block for block in list_code_blocks(page, "sh") if "pip install" not in block)
    stdout = run_process("bash", "-e", "-c", script, cwd=tmp_path).stdout
    expected_outputs = list_code_blocks(page, "text")
    assert len(expected_outputs) == 3
    assert [output for output in expected_outputs if output not in stdout] == []
    quoted_feedback = " ".join(re.search(r'names his mistake: "(.*?)"', page, re.DOTALL)[1].split())
    assert quoted_feedback in (course_directory / "feedback/penguins/s002.html").read_text("utf-8")
    assert (course_directory / "reports/penguins.html").is_file()


@pytest.fixture
def ridge_lasso_course(empty_course):
    """A course with the five files of the authoring guide."""
    pattern = r"^`((?:assignments|solutions)/ridge_lasso/[\w.]+)`:\n\n```\w+\n(.*?)^```"
    files = re.findall(pattern, read_page("how-to/write-an-assignment.md"), re.DOTALL | re.MULTILINE)
    assert len(files) == 5
    empty_course.run_command("new", "ridge_lasso")
    for path, content in files:
        empty_course.write_file(path, content)
    return empty_course


def test_authoring_guide_assignment_passes_the_audit(ridge_lasso_course):
    assert "ridge_lasso: passed." in ridge_lasso_course.run_command("audit", "ridge_lasso", "--seeds", 5)


def test_authoring_guide_solution_gets_full_points(ridge_lasso_course):
    solution_path = "solutions/ridge_lasso/solution.py"
    (result,) = json.loads(ridge_lasso_course.run_command("try", "ridge_lasso", solution_path, "--seed", 1, "--json"))
    assert result["score"] == result["max_score"]
