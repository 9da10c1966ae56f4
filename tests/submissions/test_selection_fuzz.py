"""Selection of the code to run, from arbitrary notebooks, scripts and archives."""

import contextlib
import json
from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

from autograder.errors import UnreadableSubmissionError
from autograder.kit.notebooks import parse_program
from autograder.kit.protocol import Limits
from autograder.kit.supervision.jobs import merge_nonconflicting_files
from autograder.submissions.selection import SelectionRules, select_submission_code
from autograder.utils.notebook_json import build_notebook
from tests.fuzzing import draw_corrupted_bytes, floats, fuzz_settings, limit_resources, texts, valid_input_settings
from tests.helpers import CORRECT_NOTEBOOK, create_zip

NOTEBOOK_KEYS = ["cells", "worksheets", "cell_type", "source", "input", "metadata", "otter", "tags", "tests"]
json_values = st.recursive(
    st.none() | st.booleans() | floats | texts,
    lambda children: (
        st.lists(children, max_size=3)
        | st.dictionaries(st.sampled_from(NOTEBOOK_KEYS), children | st.just("code"), max_size=4)
    ),
)
corrupted_files = draw_corrupted_bytes(
    CORRECT_NOTEBOOK,
    create_zip({"a/hw.ipynb": CORRECT_NOTEBOOK, "a/b.py": "x = 1"}),
    create_zip({"a.zip": create_zip({"hw.py": "x = 1"})}),
)
malformed_notebooks = json_values.map(lambda value: json.dumps({"cells": [value]}).encode())
archives_with_arbitrary_paths = st.dictionaries(
    st.text("ab./\\ ", min_size=1, max_size=6), st.just(CORRECT_NOTEBOOK), max_size=4
).map(lambda files: create_zip(files | {"hw.ipynb": CORRECT_NOTEBOOK}))


@pytest.fixture(autouse=True)
def resource_limits():
    with limit_resources():
        yield


def select_code(file_name, content, for_otter):
    parse_file = partial(parse_program, for_otter=for_otter)
    rules = SelectionRules("quadratic", ["r_squared"], parse_file, always_prefer_notebooks=for_otter)
    return select_submission_code({file_name: content}, rules, Limits())


@fuzz_settings
@given(
    corrupted_files | malformed_notebooks | archives_with_arbitrary_paths,
    st.sampled_from(["a.ipynb", "a.py", "a.zip"]),
    st.booleans(),
)
def test_arbitrary_file_is_rejected_or_has_only_safe_paths(content, file_name, for_otter):
    with contextlib.suppress(UnreadableSubmissionError):
        code = select_code(file_name, content, for_otter)
        assert code.program.model_dump_json()
        for path in merge_nonconflicting_files(code.sibling_files, {}):
            assert not path.startswith("/")
            assert ".." not in path.split("/")


@valid_input_settings
@given(
    st.lists(st.text(max_size=5).map(lambda text: f"r_squared = {text!r}"), min_size=1, max_size=4),
    st.sampled_from(["", "a/", "a b/c/"]),
    st.integers(0, 2),
    st.booleans(),
)
def test_valid_notebook_is_selected_with_its_cells(cells, directory, zip_depth, for_otter):
    file_name, content = "hw.ipynb", build_notebook(("code", cell) for cell in cells)
    for _ in range(zip_depth):
        file_name, content = "hw.zip", create_zip({directory + file_name: content})
    assert select_code(file_name, content, for_otter).program.cells == cells
