"""A notebook is JSON, and a script declares its own encoding."""

import json

import pytest

from autograder.kit.notebooks import UnreadableFileError, parse_program
from autograder.utils.encoding import decode_text
from autograder.utils.notebook_json import build_notebook
from tests.helpers import edit_solution, get_penalized_question_names

# The assertion fails, and so stops the script's `r_squared`, unless the text was decoded correctly.
SCRIPT_TEMPLATE = "# -*- coding: {encoding} -*-\n{solution}\n# %%\nif {text!r} != {text!a}:\n    r_squared = None\n"


def test_notebook_that_names_another_encoding_is_utf_8(grade_code):
    solution = edit_solution("quadratic").replace("check(", "print(")
    code = f"{solution}\nβ = r_squared\nr_squared = None\nr_squared = globals()['\\u03b2']"
    notebook = build_notebook([("code", "options = dict(encoding='cp1252')"), ("code", code)])
    assert not get_penalized_question_names(grade_code("quadratic", {"a.ipynb": notebook}))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_notebook_may_have_any_encoding_of_json(encoding):
    text = json.dumps({"cells": [{"cell_type": "code", "source": "β = 1  # coding: latin-1"}]}, ensure_ascii=False)
    assert parse_program("a.ipynb", text.encode(encoding)).cells == ["β = 1  # coding: latin-1"]


@pytest.mark.parametrize(
    ("encoding", "text"), [("shift_jis", "回帰の表"), ("cp1250", "Příliš žluťoučký"), ("mac_roman", "Århus è ∑")]
)
def test_script_is_decoded_by_its_coding_line(grade_code, encoding, text):
    solution = edit_solution("quadratic").replace("check(", "print(").encode("ascii", "ignore").decode()
    script = SCRIPT_TEMPLATE.format(encoding=encoding, solution=solution, text=text).encode(encoding)
    assert not get_penalized_question_names(grade_code("quadratic", {"a.py": script}))


@pytest.mark.parametrize(
    "content", [b"x = 1\n\nname = 'caf\xe9'", "x = 1".encode("utf-16"), b"# coding: absent\nx", b"# coding: hex\nx"]
)
def test_script_that_python_cannot_decode_is_unreadable(content):
    with pytest.raises(UnreadableFileError, match="Save it as UTF-8"):
        parse_program("a.py", content)


def test_settings_that_name_another_encoding_are_utf_8():
    text = "# The roster has encoding=cp1252\ntitle = 'β'\n"
    assert decode_text(text.encode()) == text
