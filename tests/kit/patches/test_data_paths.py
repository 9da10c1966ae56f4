import pytest

from autograder.kit.protocol import Limits
from autograder.workflows.demo_data import convert_script_to_notebook
from tests.helpers import create_zip, edit_solution, get_penalized_question_names
from tests.kit.execution import READ_DATA_STATEMENT, get_final_numbers, run_cells


@pytest.mark.parametrize(
    "expression",
    [
        'pd.read_csv("/content/curve.csv")',
        r'pd.read_csv(r"C:\Users\me\Downloads\Curve (1).CSV")',
        'pd.read_csv("curve.csv")',
        'pd.read_csv(filepath_or_buffer="~/curve.csv")',
        'pd.read_csv(open("../curve.csv"))',
        'pd.DataFrame(np.loadtxt("curve.csv", delimiter=",", skiprows=1), columns=["x", "y"])',
        '__import__("seaborn").load_dataset("curve")',
    ],
)
def test_other_path_is_redirected_to_the_variant_with_a_note(grade_code, expression):
    result = grade_code("quadratic", edit_solution("quadratic", READ_DATA_STATEMENT, f"curve = {expression}"))
    assert not get_penalized_question_names(result)
    assert "data/curve.csv" in result.notes[0]


def build_reading_notebook(statement):
    """Return a solution that gets its data only if `statement` succeeds."""
    code = f"def load():\n    {statement}\n    return pd.read_csv('curve.csv')\ncurve = load()"
    return convert_script_to_notebook(edit_solution("quadratic", READ_DATA_STATEMENT, code))


@pytest.mark.parametrize(
    ("read_path", "submitted_path"),
    [
        ("notes.csv", "work/notes.csv"),
        ("inputs/notes.csv", "work/inputs/notes.csv"),
        ("../inputs/notes.csv", "inputs/notes.csv"),
        ("/content/drive/MyDrive/notes.csv", "work/notes.csv"),
    ],
)
def test_students_own_file_is_readable(grade_code, read_path, submitted_path):
    notebook = build_reading_notebook(f"assert pd.read_csv({read_path!r})['a'][0] == 7")
    archive = create_zip({"work/a.ipynb": notebook, submitted_path: "a\n7\n"})
    assert not get_penalized_question_names(grade_code("quadratic", {"a.zip": archive}))


def test_zip_beside_the_notebook_is_readable(grade_code):
    files = {"a.ipynb": build_reading_notebook("pd.read_csv('notes.zip')"), "notes.zip": create_zip({"n.csv": "a\n7"})}
    assert not get_penalized_question_names(grade_code("quadratic", files))


@pytest.mark.parametrize("path", ["curve.csv", "data/curve.csv", "old/Curve (1).csv"])
def test_released_data_replace_the_students_file_of_the_same_name(grade_code, path):
    script = edit_solution("quadratic", READ_DATA_STATEMENT, f"curve = pd.read_csv({path!r})")
    files = {"a.ipynb": convert_script_to_notebook(script), path: b"x,y\n1,2\n"}
    assert not get_penalized_question_names(grade_code("quadratic", files))


def test_colab_upload_gives_only_the_released_data(grade_code):
    upload = "from google.colab import files\ncurve = pd.read_csv(next(iter(files.upload())))"
    notebook = convert_script_to_notebook(edit_solution("quadratic", READ_DATA_STATEMENT, upload))
    assert not get_penalized_question_names(grade_code("quadratic", {"a.ipynb": notebook, "data/a.csv": b"a\n1\n"}))


@pytest.mark.parametrize("directory", ["figures/week 1", "../figures", "..", "/content/drive/MyDrive"])
def test_write_to_a_directory_of_the_students_machine_can_be_read_back(sandbox, directory):
    cell = f"""
import pathlib, matplotlib.pyplot as plt, pandas as pd
plt.figure(figsize=(1, 1), dpi=20).savefig("{directory}/r.png", dpi=20)
before = len(plt.imread("{directory}/r.png"))
pd.DataFrame({{"a": [5]}}).to_csv("{directory}/csv/t.csv")
within = pd.read_csv("{directory}/csv/t.csv")["a"][0]
pathlib.Path("{directory}/text/t.txt").write_text("6")
after = int(pathlib.Path("{directory}/text/t.txt").read_text())
"""
    assert get_final_numbers(run_cells(sandbox, cell, limits=Limits())) == {"before": 20, "within": 5, "after": 6}


def test_script_finds_its_data_relative_to_itself(grade_code):
    statement = "import pathlib\ncurve = pd.read_csv(pathlib.Path(__file__).parent / 'data' / 'curve.csv')"
    script = edit_solution("quadratic", READ_DATA_STATEMENT, statement)
    assert not get_penalized_question_names(grade_code("quadratic", {"a.py": script.encode()}))
