"""`regrade` runs code again if a support file or an installed package could change its result."""

import pytest

from autograder.grading.grader import GradingInput
from autograder.utils.notebook_json import build_notebook
from autograder.workflows.demo_data import convert_script_to_notebook
from autograder.workflows.grader_factory import create_grader, resolve_assignment
from tests.helpers import ROSTER_CSV, create_zip, edit_solution, get_built_in_variant

OTTER_TEST = "test = {'name': 'q1', 'points': 1, 'suites': [{'cases': [{'code': '>>> total\\n7'}]}]}"


def test_corrected_otter_support_file_changes_the_grade(empty_course):
    def write_autograder_zip(total):
        empty_course.write_file("lab.zip", create_zip({"tests/q1.py": OTTER_TEST, "files/total.txt": total}))

    empty_course.run_command("roster", empty_course.write_file("roster.csv", ROSTER_CSV))
    write_autograder_zip("8")
    notebook = build_notebook([("code", "total = int(open('total.txt').read())")])
    empty_course.grade_files({"s2.ipynb": notebook}, "lab.zip")
    assert empty_course.export_grades("lab")["s2"] == 0
    write_autograder_zip("7")
    empty_course.run_command("regrade", "lab.zip")
    assert empty_course.export_grades("lab")["s2"] == 1


@pytest.mark.parametrize(
    "cell", ["import course_extras.tools", "try:\n    import course_extras\nexcept ImportError:\n    pass"]
)
def test_record_is_reused_until_its_missing_package_is_installed(sandbox, tmp_path, monkeypatch, cell):
    grader = create_grader(resolve_assignment("quadratic"), sandbox)
    files = {"a.ipynb": convert_script_to_notebook(edit_solution("quadratic"), cell)}
    grading_input = GradingInput("a.ipynb", files, get_built_in_variant("quadratic"))
    output = grader.grade_submission(grading_input)
    assert grader.rescore_submission(grading_input, output.record) == output.result
    (tmp_path / "course_extras").mkdir()
    (tmp_path / "course_extras/__init__.py").write_text("raise SystemExit('the grader must not import this')")
    monkeypatch.syspath_prepend(tmp_path)
    assert grader.rescore_submission(grading_input, output.record) is None
