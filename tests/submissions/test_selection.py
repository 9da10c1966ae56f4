"""The notebook to grade is selected from a submission's files."""

import io
import zipfile

import pytest

from autograder.kit.base import SUBMISSION_FORMAT_VERSION
from autograder.workflows.demo_data import convert_script_to_notebook
from tests.helpers import CORRECT_NOTEBOOK, create_zip, get_penalized_question_names
from tests.kit.execution import SOLUTION_WITHOUT_CELL_MARKERS

SUBMISSIONS = {
    "zip with metadata files": {
        "a.zip": create_zip(
            {
                "top/hw.ipynb": CORRECT_NOTEBOOK,
                "__MACOSX/top/._hw.ipynb": b"\0",
                "top/.ipynb_checkpoints/hw.ipynb": b"{",
            }
        )
    },
    "nested zip": {"a.zip": create_zip({"b.zip": create_zip({"hw.ipynb": CORRECT_NOTEBOOK})})},
    "notebook with a module": {
        "a.zip": create_zip(
            {
                "top/hw.ipynb": convert_script_to_notebook("# %%\nfrom analysis import *"),
                "top/analysis.py": SOLUTION_WITHOUT_CELL_MARKERS,
            }
        )
    },
    "notebook with a PDF and the starter": {
        "hw.ipynb": CORRECT_NOTEBOOK,
        "hw.pdf": b"%PDF",
        "quadratic.ipynb": convert_script_to_notebook("# %%\nr_squared = ...\ncheck('r_squared')"),
    },
    "notebook with edited data and kit": {
        "hw.ipynb": CORRECT_NOTEBOOK,
        "data/curve.csv": b"x,y\n1,2\n",
        "curve.csv": b"x,y\n",
        "goodfit/__init__.py": b"1 / 0",
    },
}


def create_submission_zip(format_version):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.comment = f"goodfit submission, format {format_version}".encode()
        archive.writestr("hw.ipynb", CORRECT_NOTEBOOK)
    return buffer.getvalue()


@pytest.mark.parametrize("files", SUBMISSIONS.values(), ids=list(SUBMISSIONS))
def test_solved_notebook_is_selected(grade_code, files):
    assert not get_penalized_question_names(grade_code("quadratic", files))


def test_two_different_solved_notebooks_are_ambiguous(grade_code):
    content = create_zip({"one.ipynb": CORRECT_NOTEBOOK, "two.ipynb": CORRECT_NOTEBOOK.replace(b"100", b"101")})
    result = grade_code("quadratic", {"hw.ipynb": content})
    assert result.status == "unreadable"
    assert result.score is None
    assert "unclear which" in result.message


def test_current_submission_format_is_graded(grade_code):
    result = grade_code("quadratic", {"a.zip": create_submission_zip(SUBMISSION_FORMAT_VERSION)})
    assert not get_penalized_question_names(result)


def test_newer_submission_format_is_refused(grade_code):
    newer_version = SUBMISSION_FORMAT_VERSION + 1
    result = grade_code("quadratic", {"a.zip": create_submission_zip(newer_version)})
    assert result.status == "error"
    assert result.score is None
    assert f"a.zip has format {newer_version}, from a newer goodfit" in result.message
