"""What staff read of a written answer, wherever the student typed it."""

import json
import sys

import jupytext
import pytest

from autograder.kit.answers.formats.written import get_answer_text
from autograder.kit.answers.models import MAX_WRITTEN_LENGTH
from autograder.kit.answers.written_cells import add_written_cells
from autograder.kit.question_spec import QuestionSpec
from autograder.kit.starter import Starter
from autograder.utils.notebook_json import build_notebook
from autograder.workflows import grader_factory
from tests.helpers import WRITTEN_QUESTION, get_question_results, run_process

ANSWER = "The residuals bend, so a line is the wrong shape."
PROMPT = "## Reflect\n\nSay why the line fits poorly, in `reflection`."
STUB = "reflection = ..."
WRITTEN_SECTION = f"""
# %% [markdown]
# ## Reflect
#
# Say why the line fits poorly, in `reflection`.

# %%
{STUB}

# %%
check("reflection")
"""
STARTER = f"""\
# %% [markdown]
# # Title

# %%
slope = ...
{WRITTEN_SECTION}
# %% [markdown]
# ## Criticize
#
# Name one limitation of these data.

# %%
limitation = ...

# %%
check("limitation")
"""
SPECS = [
    QuestionSpec(name=name, kind=kind, points=1, prompt="")
    for name, kind in (("slope", "number"), ("reflection", "written"), ("limitation", "written"))
]


def edit_cells(index, *new_cells, replace_count=0):
    """Return the starter's cells with `new_cells` at `index`. Cells 2 to 4 are the section of `reflection`."""
    cells = [(cell.cell_type, cell.source) for cell in jupytext.reads(STARTER, "py:percent").cells]
    cells[index : index + replace_count] = new_cells
    return cells


def find_texts(content, file_name="a.ipynb"):
    answers = add_written_cells({}, SPECS, file_name, content, Starter(STARTER))
    return {name: get_answer_text(answer) for name, answer in answers.items()}


@pytest.mark.parametrize(
    ("index", "replace_count", "cell"),
    [
        (3, 0, ("markdown", ANSWER)),
        (4, 0, ("markdown", "No.")),
        (5, 0, ("markdown", f"## My answer\n{ANSWER}")),
        (5, 0, ("raw", ANSWER)),
        (2, 1, ("markdown", f"{PROMPT}\n\n{ANSWER}")),
        (3, 1, ("markdown", ANSWER)),
        (3, 2, ("markdown", ANSWER)),
        (3, 1, ("markdown", f"reflection = {ANSWER}")),
        (1, 0, ("markdown", f"Reflection: {ANSWER}")),
        (3, 1, ("code", 'reflection = "It is \\underline{curved}."')),
        (3, 1, ("code", 'reflection = "It is\ncurved."')),
        (3, 1, ("code", f"reflection = {ANSWER}")),
        (3, 1, ("code", f"{STUB}  # Curvature.")),
        (3, 1, ("code", f"{STUB}\n# Curvature.")),
        (3, 1, ("code", f'print("{ANSWER}")')),
        (3, 1, ("code", 'reflection = f"R² is only {undefined}."')),
        (5, 0, ("code", "# 残差が曲がっているので直線は合わない")),
    ],
)
def test_answer_cell_belongs_to_its_question_only(index, replace_count, cell):
    texts = find_texts(build_notebook(edit_cells(index, cell, replace_count=replace_count)))
    assert texts == {"reflection": cell[1]}


@pytest.mark.parametrize(
    ("index", "replace_count", "cell"),
    [
        (0, 1, ("markdown", "# Title\n\nAnn Lee")),
        (1, 0, ("markdown", "I fit the slope by least squares.")),
        (2, 1, ("markdown", "## Reflect\nSay why the line\nfits poorly, in `reflection`.  ")),
        (2, 1, ("markdown", "## Reflect")),
        (4, 0, ("markdown", " \n")),
        (3, 1, ("code", 'reflection = r"""\n\n"""')),
        (3, 1, ("code", "reflection = None\nprint(reflection)")),
        (5, 0, ("code", "table.describe()")),
    ],
)
def test_other_edits_are_not_an_answer(index, replace_count, cell):
    assert find_texts(build_notebook(edit_cells(index, cell, replace_count=replace_count))) == {}


def test_answer_to_the_next_question_is_not_shared():
    assert find_texts(build_notebook(edit_cells(8, ("markdown", ANSWER)))) == {"limitation": ANSWER}


def test_pasted_image_does_not_displace_the_text_after_it():
    cell = ("markdown", f"![plot](data:image/png;base64,{'A' * MAX_WRITTEN_LENGTH})\n{ANSWER}")
    assert find_texts(build_notebook(edit_cells(4, cell))) == {"reflection": f"![plot](embedded image)\n{ANSWER}"}


def test_markdown_of_a_percent_script_is_an_answer():
    script = STARTER.replace(STUB, f"{STUB}\n\n# %% [markdown]\n# {ANSWER}")
    assert find_texts(script.encode(), "a.py") == {"reflection": ANSWER}


def test_script_without_cells_shows_only_the_answers_statements():
    statement = 'reflection = """It is\n\n\\underline{curved}."""'
    assert find_texts(f"slope = 2\n{statement}\nlimitation = ...\n".encode(), "a.py") == {"reflection": statement}


@pytest.fixture
def handout(empty_course):
    """The directory of a `quadratic` handout whose last question is written."""
    empty_course.append_to_file("solutions/quadratic/checks.py", WRITTEN_QUESTION)
    empty_course.append_to_file("assignments/quadratic/starter.py", WRITTEN_SECTION)
    empty_course.run_command("variant", "quadratic", "--seed", 1, "--out", "handout")
    return empty_course.root / "handout"


def replace_stub(handout, *new_cells):
    path = handout / "quadratic.ipynb"
    notebook = json.loads(path.read_bytes())
    index = [cell["source"] for cell in notebook["cells"]].index([STUB])
    notebook["cells"][index : index + 1] = json.loads(build_notebook(new_cells))["cells"]
    path.write_text(json.dumps(notebook))


@pytest.fixture
def grade_handout(empty_course, handout, sandbox):
    def grade_notebook():
        ref = grader_factory.resolve_assignment("quadratic", empty_course.course)
        grader = grader_factory.create_grader(ref, sandbox)
        return grader.grade_path(handout / "quadratic.ipynb", grader_factory.get_variant(ref, seed=1))

    return grade_notebook


LONG_ANSWER = "word " * 1_200 + "end"
SYNTAX_ERROR_CELL = 'reflection = "It is \\underline{curved}."'


@pytest.mark.parametrize(
    ("cells", "expected_text"),
    [
        ([("code", f"reflection = {LONG_ANSWER!r}")], LONG_ANSWER),
        ([("code", STUB), ("markdown", ANSWER)], ANSWER),
        ([("code", SYNTAX_ERROR_CELL)], SYNTAX_ERROR_CELL),
        ([("code", 'reflection = "See below."'), ("markdown", ANSWER)], f"See below.\n\n{ANSWER}"),
    ],
    ids=["long", "markdown", "syntax_error", "variable_and_markdown"],
)
def test_staff_read_the_whole_answer(handout, grade_handout, cells, expected_text):
    replace_stub(handout, *cells)
    result = get_question_results(grade_handout())["reflection"]
    assert result.needs_staff
    assert result.answer_text == expected_text


def run_notebook_check(handout, code=STUB):
    program = f"from goodfit import check\n{code}\ncheck('reflection')"
    return run_process(sys.executable, "-c", program, cwd=handout).stdout


def test_answer_over_the_limit_is_reported_to_everyone(handout, grade_handout):
    code = f"reflection = 'x' * {MAX_WRITTEN_LENGTH + 500}"
    replace_stub(handout, ("code", code))
    result = get_question_results(grade_handout())["reflection"]
    assert result.answer_text.startswith("x" * MAX_WRITTEN_LENGTH + "\n\n[This answer is longer than the limit")
    assert "100,000 characters" in result.feedback
    assert "[FIX] `reflection` is longer than the limit of 100,000 characters" in run_notebook_check(handout, code)


def test_unedited_handout_is_blank_after_staff_edit_the_starter(empty_course, grade_handout):
    empty_course.edit_file("assignments/quadratic/starter.py", "Say why the line", "Explain why a line")
    result = grade_handout()
    assert not get_question_results(result)["reflection"].needs_staff
    assert result.blank_reason == "is the unedited starter"


def test_check_does_not_accept_the_starters_markdown(handout):
    assert "[FIX] `reflection` still holds" in run_notebook_check(handout)


def test_both_checks_accept_a_markdown_answer(handout):
    replace_stub(handout, ("code", STUB), ("markdown", ANSWER))
    expected_line = "[OK] `reflection` is text of 10 words."
    assert expected_line in run_notebook_check(handout)
    assert expected_line in run_process(sys.executable, "-m", "goodfit", "check", cwd=handout, check=False).stdout
