"""What an otter test can observe is the same as under the real `otter run`."""

import json

import pytest

from tests.grading.otter.notebooks import build_notebook
from tests.helpers import create_zip
from tests.integrations.runners import get_approximate_scores, run_otter

WIDE_TABLE_CODE = "wide = pd.DataFrame([range(6)], columns=[f'a_long_column_name_{i}' for i in range(6)])"


def write_assignment(course, doctests, config):
    tests = {name: {"name": name, "suites": [{"cases": [{"code": code}]}]} for name, code in doctests.items()}
    files = {f"tests/{name}.py": f"OK_FORMAT = True\ntest = {test!r}" for name, test in tests.items()}
    return course.write_file("hw.zip", create_zip(files | {"otter_config.json": json.dumps(config)}))


def get_scores(course, archive_path, submission_path):
    [result] = json.loads(course.run_command("try", archive_path, submission_path, "--json"))
    return {question["name"]: question["score"] for question in result["questions"]}


def test_notebook_scores_match_otter(empty_course):
    doctests = {
        "environment": ">>> z\n3",
        "wrong_environment": ">>> y\n1",
        "return_value": ">>> has_passed\nTrue",
        "wide_table": ">>> '...' in repr(wide)\nFalse",
        "cell_magic": ">>> round(first, 4), round(second, 4)\n(0.3745, 0.9507)",
        "plot": ">>> float(ax.get_xticklabels()[0].get_rotation())\n45.0",
        "package_data": ">>> 'argv' in open(f'{sys.prefix}/share/jupyter/kernels/python3/kernel.json').read()\nTrue",
        "own_file": ">>> 'cells' in open('work.ipynb').read()\nTrue",
    }
    notebook = build_notebook(
        "import sys, otter, numpy as np, pandas as pd\ngrader = otter.Notebook()",
        "y = 1\nhas_passed = grader.check('environment', global_env={'z': 3}).passed_all",
        "grader.check('wrong_environment', {'y': 2})",
        WIDE_TABLE_CODE,
        "ax = wide.plot.bar(rot=45)",
        "first = np.random.rand()",
        "%%time\nsecond = np.random.rand()",
    )
    paths = write_assignment(empty_course, doctests, {"seed": 42}), empty_course.write_file("work.ipynb", notebook)
    expected = dict.fromkeys(doctests, 1) | {"wrong_environment": 0}
    assert get_scores(empty_course, *paths) == expected
    assert get_approximate_scores(run_otter(*paths)) == expected


@pytest.mark.parametrize(
    ("config", "draw"),
    [({"seed": 42}, "np.random.rand()"), ({"seed": 42, "seed_variable": "seed"}, "generator.rand()")],
)
def test_script_is_seeded_once(empty_course, config, draw):
    archive_path = write_assignment(empty_course, {"q1": ">>> round(a, 4), round(b, 4)\n(0.3745, 0.9507)"}, config)
    script = f"import numpy as np\ngenerator = np.random.RandomState(globals().get('seed'))\na = {draw}\nb = {draw}\n"
    assert get_scores(empty_course, archive_path, empty_course.write_file("work.py", script)) == {"q1": 1}


def test_either_numpy_repr_of_the_right_value_passes(empty_course):
    right_doctests = {
        "bool": ">>> np.isclose(x, 2)\nTrue",
        "nested": ">>> [x, np.int64(3)]\n[2.0, 3]",
        "printed": ">>> print((x,))\n(2.0,)",
        "numpy_2": ">>> x, x > 1\n(np.float64(2.0), np.True_)",
        "python_value": ">>> float(x) > 1\nnp.True_",
    }
    wrong_doctests = {
        "wrong_bool": ">>> np.isclose(x, 3)\nTrue",
        "wrong_numpy_2": ">>> x\nnp.float64(2.5)",
        "wrong_type": ">>> x\n2",
        "wrong_string": ">>> repr(x)\n'2.0'",
    }
    archive_path = write_assignment(empty_course, right_doctests | wrong_doctests, {})
    path = empty_course.write_file("work.ipynb", build_notebook("import numpy as np\nx = np.float64(2)"))
    assert get_scores(empty_course, archive_path, path) == dict.fromkeys(right_doctests, 1) | dict.fromkeys(
        wrong_doctests, 0
    )
