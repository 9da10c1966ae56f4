"""Code is extracted from every notebook and script format, and any other file gets a cause and no score."""

import json

import pytest

from tests.helpers import CORRECT_NOTEBOOK, get_penalized_question_names
from tests.kit.execution import SOLUTION_SCRIPT, SOLUTION_WITHOUT_CELL_MARKERS


def convert_to_nbformat_3(notebook):
    sources = ["".join(cell["source"]) for cell in json.loads(notebook)["cells"]]
    cells = [{"cell_type": "code", "input": source.splitlines(keepends=True)} for source in sources]
    return json.dumps({"nbformat": 3, "metadata": {}, "worksheets": [{"cells": cells}]}).encode()


READABLE_FILES = {
    "hw (1).IPYNB": CORRECT_NOTEBOOK,
    "hw.ipynb.json": CORRECT_NOTEBOOK,
    "no extension": CORRECT_NOTEBOOK,
    "nbformat_3.ipynb": convert_to_nbformat_3(CORRECT_NOTEBOOK),
    "r_kernel.ipynb": CORRECT_NOTEBOOK.replace(b"python3", b"ir"),
    "bom.ipynb": b"\xef\xbb\xbf" + CORRECT_NOTEBOOK,
    "crlf.py": SOLUTION_SCRIPT.replace("\n", "\r\n").encode("utf-8-sig"),
    "cp1252.py": b"# coding: cp1252\n# caf\xe9\n%matplotlib inline\nbroken = (\n1 / 0\n"
    + SOLUTION_WITHOUT_CELL_MARKERS.encode("cp1252"),
}


@pytest.mark.parametrize("file_name", READABLE_FILES)
def test_correct_code_gets_the_maximum_score_in_any_format(grade_code, file_name):
    assert not get_penalized_question_names(grade_code("quadratic", {file_name: READABLE_FILES[file_name]}))


@pytest.mark.parametrize(
    ("content", "expected_cause"),
    [
        (b"", "is empty"),
        (CORRECT_NOTEBOOK[:300], "cut short"),
        (b"%PDF-1.7 ...", "is a PDF"),
        (b"<!DOCTYPE html><html>", "web page"),
        (b'{"cells": 7}', "not a Jupyter notebook"),
        (b"[" * 10**5, "not a Jupyter notebook"),
        (b'{"cells": []}', "no code"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_unreadable_file_gets_a_cause_and_no_score(grade_code, content, expected_cause):
    result = grade_code("quadratic", {"hw.ipynb": content})
    assert result.status == "unreadable"
    assert result.score is None
    assert expected_cause in result.message
