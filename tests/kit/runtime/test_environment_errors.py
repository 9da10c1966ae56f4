"""A statement that fails because of the grader's environment costs only the statements that need its result."""

import pytest

from autograder.kit.protocol import Limits
from tests.kit.execution import get_final_numbers, run_cells

IMPORTS = "import getpass, glob, os, pathlib, shutil, sqlite3, subprocess, sys\nimport pandas as pd"


def run_before_an_answer(sandbox, code):
    return run_cells(sandbox, IMPORTS, f"{code}\nafter = 3", limits=Limits())


@pytest.mark.parametrize(
    ("code", "error_type"),
    [
        ("subprocess.check_call([sys.executable, '--version'])", "PermissionError"),
        ("os.listdir('missing')", "FileNotFoundError"),
        ("open('own', 'w').close(); os.chmod('own', 0o600)", "PermissionError"),
        ("def get_editor(): return os.environ['EDITOR']\nget_editor()", "KeyError"),
        ("sqlite3.connect('missing/shop.db')", "OperationalError"),
        ("name = input('Name?')\nprint(name)", "EOFError"),
        ("source = In[1]\nprint(source)", "IndexError"),
        ("assert os.path.exists('missing')", "AssertionError"),
        ("assert pd.__version__ == '1.0'", "AssertionError"),
        ("if not pathlib.Path('missing').is_dir():\n    sys.exit()", "SystemExit"),
        ("names = glob.glob('missing/*')\nfirst = names[0]\nprint(first)", "IndexError"),
        ("lines = !git log\ntext = lines.s\ntext.split()[1]", "IndexError"),
        ("for path in glob.glob('missing/*'):\n    notes = path\nprint(notes)", "NameError"),
        ("import not_installed as plots\ndef draw(): plots.show()\ndraw()", "ModuleNotFoundError"),
        ("try:\n    open('missing')\nexcept OSError as error:\n    raise ValueError from error", "ValueError"),
    ],
)
def test_cell_continues_and_the_error_is_reported_once(sandbox, code, error_type):
    run = run_before_an_answer(sandbox, code)
    assert get_final_numbers(run) == {"after": 3}
    assert [error.type for error in run.cell_errors] == [error_type]


def test_user_name_is_available(sandbox):
    assert not run_before_an_answer(sandbox, "title = getpass.getuser() + os.environ['USER']").cell_errors


@pytest.mark.parametrize(
    ("code", "error_type"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("{}['EDITOR']", "KeyError"),
        ("print(os.getcwd(), misspelled)", "NameError"),
        ("subprocess.run('true')\nprint(misspelled)", "NameError"),
        ("lines = !git log\nlines = []\nlines[0]", "IndexError"),
        ("table = pd.DataFrame({'a': os.listdir()})\ntable['b']", "KeyError"),
        ("if os.path.exists('.'):\n    1 / 0\n    within = 2", "ZeroDivisionError"),
        ("for index in range(3):\n    if index:\n        [][index]\n        within = 2", "IndexError"),
        ("sqlite3.connect(':memory:').execute('selec 1')", "OperationalError"),
    ],
)
def test_students_own_error_still_ends_the_cell(sandbox, code, error_type):
    run = run_before_an_answer(sandbox, code)
    assert get_final_numbers(run) == {}
    assert run.cell_errors[-1].type == error_type


def test_only_the_dependent_answer_is_lost_in_a_later_cell(sandbox):
    cells = ["output = subprocess.check_output('true')\nbefore = 1", "within = len(output)\nafter = 3"]
    assert get_final_numbers(run_cells(sandbox, IMPORTS, *cells, limits=Limits())) == {"before": 1, "after": 3}


def test_loop_continues_after_a_failure_in_its_body(sandbox):
    loop = "within = 0\nfor index in range(500):\n    if index:\n        os.listdir('missing')\n        within += 1"
    run = run_before_an_answer(sandbox, loop)
    assert get_final_numbers(run) == {"within": 499, "after": 3}
    assert [error.line for error in run.cell_errors] == ["os.listdir('missing')"]


def test_students_own_handler_still_receives_the_error(sandbox):
    code = "for _ in [1]:\n  try:\n    if True:\n      open('missing')\n  except OSError:\n    within = 2"
    run = run_before_an_answer(sandbox, code)
    assert get_final_numbers(run) == {"within": 2, "after": 3}
    assert run.cell_errors == []


def test_cell_under_a_named_capture_continues(sandbox):
    cells = ["%%capture shown\nopen('missing')\nprint('abc')\nbefore = 1", "after = len(shown.stdout)"]
    assert get_final_numbers(run_cells(sandbox, *cells, limits=Limits())) == {"before": 1, "after": 4}
