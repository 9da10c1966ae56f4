import importlib.util
import sys

import pytest

from tests.helpers import CORRECT_NOTEBOOK, run_process

SCIENTIFIC_MODULES = {"numpy", "scipy", "pandas", "matplotlib", "sklearn", "IPython"}
LIST_MODULES_SCRIPT = (
    "import atexit, sys; atexit.register(lambda: print(*sys.modules)); from autograder.cli.main import main; main()"
)


@pytest.mark.parametrize(
    "command",
    [
        "--help",
        "roster roster.csv",
        "adjust quadratic s2 --score 3 --reason x",
        "export quadratic --out x.csv",
        "export quadratic --feedback --out x.zip",
    ],
)
def test_light_command_imports_no_scientific_library(released_course, command):
    # The assertion on absence would be vacuous if these names were out of date.
    for module_name in SCIENTIFIC_MODULES:
        assert importlib.util.find_spec(module_name) is not None, module_name
    released_course.grade_files({"s2.ipynb": CORRECT_NOTEBOOK})
    output = run_process(sys.executable, "-c", LIST_MODULES_SCRIPT, *command.split()).stdout
    imported_modules = set(output.splitlines()[-1].split())
    assert "typer" in imported_modules
    assert not imported_modules & SCIENTIFIC_MODULES


def test_error_is_one_line_without_a_traceback(tmp_path):
    completed = run_process("goodfit", "release", "penguins", cwd=tmp_path, check=False)
    assert completed.returncode == 1
    assert completed.stderr.count("\n") == 1
    assert "goodfit init" in completed.stderr
