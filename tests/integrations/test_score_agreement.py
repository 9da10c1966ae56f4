"""The same checks give the same scores through `goodfit try`, pytest, unmodified otter and Gradescope."""

import json
from xml.etree import ElementTree

import pytest

from autograder.catalog.examples import load_wrong_examples
from autograder.workflows.demo_data import convert_script_to_notebook
from tests.helpers import ASSIGNMENT_NAMES, edit_solution, get_built_in_source, run_process
from tests.integrations.runners import get_approximate_scores, run_gradescope, run_otter

DEFAULT_CASES = {("residual_plots", "partly correct"), ("logistic", "syntax error"), ("penguins", "correct")}
ALL_CASES = [
    pytest.param(name, kind, marks=() if (name, kind) in DEFAULT_CASES else pytest.mark.slow)
    for name in ASSIGNMENT_NAMES
    for kind in ("correct", "partly correct", "syntax error")
]


def build_submission(assignment_name, kind):
    if kind == "partly correct":
        return convert_script_to_notebook(load_wrong_examples(get_built_in_source(assignment_name))[0].code)
    script = edit_solution(assignment_name) + "\n# %%\nr_squared = slope = 'reused'"
    notebook = json.loads(convert_script_to_notebook(script))
    if kind == "syntax error":
        notebook["cells"][2]["source"].append("\nthis is no Python")
    return json.dumps(notebook).encode()


def assert_pytest_agrees(assignment_name, submission_path, questions):
    options = ("--submission", submission_path, "--variant", 7, "--junitxml", "out.xml")
    run_process("pytest", f"solutions/{assignment_name}", *options, check=False)
    cases = list(ElementTree.parse("out.xml").iter("testcase"))
    scores = {case.get("name"): float(case.find(".//property[@name='score']").get("value")) for case in cases}
    assert scores == {question["name"]: question["score"] for question in questions}
    for case, question in zip(cases, questions, strict=True):
        if question["score"] == question["max_score"]:
            assert case.find("failure") is None
        else:
            assert question["feedback"] in case.find("failure").text


@pytest.mark.parametrize(("assignment_name", "kind"), ALL_CASES)
def test_every_integration_gives_the_scores_of_try(empty_course, tmp_path, assignment_name, kind):
    path = empty_course.write_file("submission.ipynb", build_submission(assignment_name, kind))
    [expected] = json.loads(empty_course.run_command("try", assignment_name, path, "--seed", 7, "--json"))
    expected_scores = {question["name"]: question["score"] for question in expected["questions"]}
    assert (expected["score"] == expected["max_score"]) == (kind == "correct")
    assert expected["score"] > 0

    assert_pytest_agrees(assignment_name, path, expected["questions"])

    for target in ("otter", "gradescope"):
        empty_course.run_command("bundle", assignment_name, "--for", target, "--seed", 7, "--out", f"{target}.zip")
    assert get_approximate_scores(run_otter(empty_course.root / "otter.zip", path)) == expected_scores
    files = {path.name: path.read_bytes()}
    results = run_gradescope(empty_course.root / "gradescope.zip", tmp_path / "autograder", files)
    assert get_approximate_scores(results) == expected_scores
    assert results["score"] == expected["score"]
