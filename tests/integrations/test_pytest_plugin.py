"""`pytest solutions/NAME`, and the plugin's effect on other projects."""

import importlib.util
import json
import sys

from tests.helpers import PROJECT_ROOT, run_process

PLUGIN_MODULE = "autograder.integrations.pytest.plugin"
DEFERRED_MODULES = {"numpy", "pydantic", "autograder.kit", "autograder.integrations.pytest.items"}
MODULE_LISTING_TEST = """\
import json, pathlib, sys

def test_list_modules():
    pathlib.Path("modules.json").write_text(json.dumps(list(sys.modules)))
"""


def test_plugin_grades_the_selected_questions_of_the_solution_by_default():
    completed = run_process("pytest", "solutions/quadratic", "-k", "r_squared", "-m", "", cwd=PROJECT_ROOT)
    assert "2 passed, 5 deselected" in completed.stdout


def test_exitfirst_stops_at_the_first_wrong_answer_and_shows_its_feedback():
    options = ("-x", "--submission", "assignments/quadratic/starter.py")
    completed = run_process("pytest", "solutions/quadratic", *options, cwd=PROJECT_ROOT, check=False)
    assert "1 failed" in completed.stdout
    assert "starter's `...`" in completed.stdout


def test_plugin_does_not_import_the_grader_in_other_projects(tmp_path):
    # A module that has been renamed would be absent whatever the plugin imports.
    assert [name for name in DEFERRED_MODULES if importlib.util.find_spec(name) is None] == []
    (tmp_path / "test_other.py").write_text(MODULE_LISTING_TEST)
    variables = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    run_process(sys.executable, "-m", "pytest", "-p", PLUGIN_MODULE, cwd=tmp_path, env=variables)
    imported_modules = set(json.loads((tmp_path / "modules.json").read_text()))
    assert PLUGIN_MODULE in imported_modules
    assert imported_modules & DEFERRED_MODULES == set()
