"""Notebook code runs as it does in Jupyter, and an error affects only the answers that depend on it."""

import json

import pytest

from tests.helpers import CORRECT_NOTEBOOK, append_cell_to_solution, edit_solution, get_penalized_question_names
from tests.kit.execution import READ_DATA_STATEMENT


@pytest.mark.parametrize(
    "line",
    [
        "%matplotlib inline",
        "%matplotlib notebook",
        "import matplotlib; matplotlib.use('TkAgg')",
        "%pylab inline",
        "!pip install plotly",
        "%pip install plotly",
        "files = !ls",
        "%config InlineBackend.figure_format = 'retina'",
        "%timeit 1 + 1",
        "%cd /content/drive",
        "import os; os.chdir('C:/Users/me')",
        "display(pd.DataFrame({'a': [1]}))",
        "np.mean?",
        "import warnings; warnings.warn('careful')",
        "from google.colab import drive; drive.mount('/content/drive')",
        "remainder = (7\n% 4)",
        "t = f = open = results = print = 1",
        "import asyncio; await asyncio.sleep(0)",
        "import otter; grader = otter.Notebook(); grader.check('r_squared')",
        (
            "from sklearn.model_selection import cross_val_score as c; "
            "c(LinearRegression(), np.eye(10), range(10), n_jobs=-1)"
        ),
        (
            "plt.plot([1]); plt.title('$x^2$'); plt.tight_layout(); plt.savefig('a.png'); import shutil; "
            "shutil.copy('a.png', 'b.png')"
        ),
    ],
)
def test_notebook_idiom_does_not_affect_its_cell(grade_code, line):
    result = grade_code("quadratic", edit_solution("quadratic", READ_DATA_STATEMENT, f"{line}\n{READ_DATA_STATEMENT}"))
    assert not get_penalized_question_names(result)
    assert not result.cell_errors


@pytest.mark.parametrize(
    ("prefix", "indent"),
    [("%%time\n", ""), ("%%capture\n", ""), ("%%capture out\n", ""), ("\n%%time\n", ""), (" ", " ")],
)
def test_cell_with_cell_magic_or_indentation_runs(grade_code, prefix, indent):
    notebook = json.loads(CORRECT_NOTEBOOK)
    cell = notebook["cells"][1]
    cell["source"] = prefix + "".join(cell["source"]).replace("\n", f"\n{indent}")
    assert not get_penalized_question_names(grade_code("quadratic", {"a.ipynb": json.dumps(notebook).encode()}))


def test_failed_import_does_not_stop_its_cell(grade_code):
    result = grade_code("quadratic", edit_solution("quadratic", "import numpy", "import not_installed\nimport numpy"))
    assert not get_penalized_question_names(result)
    assert result.cell_errors[0].type == "ModuleNotFoundError"


def test_syntax_error_affects_only_its_cell(grade_code):
    result = grade_code("quadratic", edit_solution("quadratic", 'ylabel="y")', 'ylabel="y"'))
    assert get_penalized_question_names(result) == {"fit_plot"}
    assert [(error.cell, error.type) for error in result.cell_errors] == [(3, "SyntaxError")]


def test_each_cell_starts_a_new_figure(grade_code):
    plot_cell = (
        "# %%\nplt.scatter(curve.x, curve.y + {})\nplt.plot(grid, np.polyval(polyfit_coefficients, grid))\n"
        "plt.xlabel('x'); plt.ylabel('y')\n"
    )
    cells = plot_cell.format(50) + plot_cell.format(0) + "fit_plot = plt.gca()\n" + plot_cell.format(90)
    assert not get_penalized_question_names(grade_code("quadratic", append_cell_to_solution("quadratic", cells)))
