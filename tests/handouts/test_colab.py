"""A handout in an environment with Colab's library versions, which are older than the grader's, and without otter."""

import importlib.metadata

import nbformat
import pytest
from nbclient.exceptions import CellExecutionError

from tests.environments import COLAB_DIRECTORY, build_colab_environment
from tests.handouts.test_notebook import build_solved_notebook, execute_in_jupyter
from tests.helpers import ROSTER_CSV, extract_zip

pytestmark = pytest.mark.skipif(not COLAB_DIRECTORY.is_dir(), reason="`make test` installs Colab's library versions")

# In github.com/googlecolab/colabtools, `google.colab` imports NumPy, and `files.upload` returns the contents by name.
COLAB_MODULE_TEMPLATE = """\
import pathlib

import numpy


class files:
    def upload():
        return {{"handout.zip": pathlib.Path({handout_path!r}).read_bytes()}}
"""
REJECTED_LINES = ["second_value = pd.Series([1, 2], ['a', 'b'])[1]", "only_value = float(np.ones(1))"]
# seaborn warns of `palette` without `hue`, but Colab and the grader have the same seaborn.
ACCEPTED_CODE = "import seaborn as sns\nsns.barplot(x=['a'], y=[1], palette='deep')\npd.Series([1, 2])[1]"


@pytest.fixture
def environment(tmp_path):
    return build_colab_environment(tmp_path / "colab-env")


def execute_notebook(notebook, directory, environment):
    return execute_in_jupyter(notebook, directory, environment.prefix / "bin/python", environment.variables)


def list_fixes(output):
    """Return the code that each [FIX] line quotes first."""
    return [line.split("`")[1] for line in output.splitlines() if line.startswith("[FIX]")]


def test_both_checks_name_the_lines_that_the_grader_rejects(empty_course, environment, grade_code):
    empty_course.run_command("variant", "quadratic", "--seed", 1, "--out", "handout", "--otter")
    directory = empty_course.root / "handout"
    notebook = build_solved_notebook(directory / "quadratic.ipynb", "quadratic")
    cells = ["import warnings\nwarnings.filterwarnings('ignore')", "import numpy as np, pandas as pd", ACCEPTED_CODE]
    notebook.cells += map(nbformat.v4.new_code_cell, [*cells, *REJECTED_LINES, "grader.check('r_squared')"])

    output = execute_notebook(notebook, directory, environment)
    assert list_fixes(output) == REJECTED_LINES
    assert "mplstyle" not in output  # matplotlib logs each warning that it gets while it reads its styles.
    assert "[NOTE] You have pandas 2.2.3" in output
    assert "[OK] `r_squared`" in notebook.cells[-1].outputs[0].text

    nbformat.write(notebook, directory / "quadratic.ipynb")
    completed = environment.run_program("python", "-m", "goodfit", "check", cwd=directory, check=False)
    assert list_fixes(completed.stdout) == REJECTED_LINES
    assert completed.returncode == 1

    result = grade_code("quadratic", {"a.ipynb": nbformat.writes(notebook).encode()})
    assert [error.line for error in result.cell_errors] == REJECTED_LINES


def test_handout_is_solved_checked_and_submitted_in_colab(empty_course, environment, tmp_path):
    empty_course.run_command("roster", empty_course.write_file("roster.csv", ROSTER_CSV))
    empty_course.run_command("release", "quadratic")
    handout_path = empty_course.course.get_handout_path("quadratic", "s2")
    (environment.package_parent / "google").mkdir()
    (environment.package_parent / "google/colab.py").write_text(
        COLAB_MODULE_TEMPLATE.format(handout_path=str(handout_path))
    )
    extract_zip(handout_path, tmp_path / "download")
    notebook = build_solved_notebook(tmp_path / "download/quadratic.ipynb", "quadratic")
    notebook.cells.insert(0, nbformat.v4.new_code_cell("import google.colab"))  # Colab's kernel does this at startup.
    notebook.cells.append(nbformat.v4.new_code_cell("import pandas\nprint('pandas', pandas.__version__)"))
    directory = tmp_path / "content"
    directory.mkdir()

    with pytest.raises(CellExecutionError, match="Runtime > Restart session"):
        execute_notebook(notebook, directory, environment)
    output = execute_notebook(notebook, directory, environment)
    assert f"pandas {importlib.metadata.version('pandas')}" in output
    assert "[OK] `r_squared`" in output
    assert "[FIX]" not in output
    assert "[NOTE]" not in output

    nbformat.write(notebook, directory / "quadratic.ipynb")
    assert "Nothing to fix" in environment.run_program("python", "-m", "goodfit", "submit", cwd=directory).stdout
    empty_course.grade_files({"s2.zip": (directory / "quadratic-submission.zip").read_bytes()})
    assert empty_course.export_grades()["s2"] == 10
