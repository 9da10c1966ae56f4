"""The bundle for Gradescope."""

import json
import os

import pytest

from autograder.utils.notebook_json import build_notebook
from tests.environments import build_landlock_disabler
from tests.helpers import CORRECT_NOTEBOOK, PARTLY_CORRECT_NOTEBOOK
from tests.integrations.runners import run_gradescope

requires_root = pytest.mark.skipif(os.geteuid() != 0, reason="Gradescope runs as root")


def create_class_bundle(course):
    course.run_command("bundle", "quadratic", "--for", "gradescope", "--out", "bundle.zip")
    return course.root / "bundle.zip"


def append_cells(notebook_content, cells):
    sources = ["".join(cell["source"]) for cell in json.loads(notebook_content)["cells"]]
    return build_notebook(("code", source) for source in (*sources, *cells))


@pytest.mark.parametrize("has_landlock", [True, pytest.param(False, marks=requires_root)])
def test_late_submission_is_confined_and_its_scores_are_hidden(released_course, public_directory, has_landlock):
    root = public_directory / f"autograder-{has_landlock}"
    released_course.write_assignment_settings("due = 2026-12-31\nlate_percent_per_day = 10")
    cells = [
        "import sklearn.ensemble, wave",
        f"open('{root}/source/goodfit_grader/bundle.json')",
        f"open('{root}/results/results.json', 'w')",
        f"open('{root}/submission_metadata.json')",
        "buffer = bytes(500 * 2**20)",  # This reserves address space, and writes to none of it.
    ]
    files = {"a.ipynb": append_cells(PARTLY_CORRECT_NOTEBOOK, cells)}
    options = {} if has_landlock else {"preexec_fn": build_landlock_disabler()}
    results = run_gradescope(create_class_bundle(released_course), root, files, "BO@example.org", **options)
    assert results["score"] == 7
    assert results["output"].count("PermissionError") == 3
    assert results["output"].count("Cell") == 4
    assert "400 MB" in results["output"]
    assert {test["visibility"] for test in results["tests"]} == {"after_published"}


@pytest.mark.parametrize(
    ("email", "content", "expected_message"),
    [("new@example.org", CORRECT_NOTEBOOK, "not on the roster"), ("bo@example.org", b"", "is empty")],
    ids=["unknown student", "empty file"],
)
def test_ungradable_submission_still_gets_results(released_course, tmp_path, email, content, expected_message):
    bundle_path = create_class_bundle(released_course)
    results = run_gradescope(bundle_path, tmp_path / "autograder", {"a.ipynb": content}, email)
    assert results["output"].startswith("NOT GRADED")
    assert expected_message in results["tests"][0]["output"]
