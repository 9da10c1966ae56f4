"""The bundle for otter."""

import json

import pytest

from tests.helpers import extract_zip
from tests.integrations.runners import run_otter


def test_class_bundle_grades_a_notebook_on_its_students_data(released_course):
    released_course.run_command("variant", "quadratic", "--student", "s3", "--out", "s3", "--solution", "--otter")
    released_course.run_command("bundle", "quadratic", "--for", "otter", "--out", "otter.zip")
    answers = json.loads((released_course.root / "s3/answer_key.json").read_text())["answers"]
    last_cell = f"grader.check('r_squared')\nr_squared = 0\nline_r_squared = {answers['line_r_squared']}"
    released_course.edit_file("s3/solution.ipynb", '"check()"', json.dumps(last_cell))
    released_course.edit_file("s3/solution.ipynb", "fit_plot.set(", "dict(")
    tests = run_otter(released_course.root / "otter.zip", released_course.root / "s3/solution.ipynb")["tests"]
    assert sum(test.get("score", 0) for test in tests) == pytest.approx(9.8)
    public_output, *hidden_outputs = (test["output"] for test in tests)
    assert "label" in public_output
    assert "points lost" not in public_output
    assert "points lost" in "".join(hidden_outputs)


def test_bundle_requires_the_kernel_that_otter_runs(empty_course):
    empty_course.run_command("bundle", "quadratic", "--for", "otter", "--seed", 1, "--out", "otter.zip")
    assert b"ipykernel" in extract_zip(empty_course.root / "otter.zip")["requirements.txt"].split()
