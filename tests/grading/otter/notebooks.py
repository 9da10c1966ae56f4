"""A master notebook in otter's format, and functions that edit its student notebook."""

import json

import nbformat

WRITTEN_PLACEHOLDER = "_Type your answer here, replacing this text._"
CELL_FACTORIES = {
    "code": nbformat.v4.new_code_cell,
    "markdown": nbformat.v4.new_markdown_cell,
    "raw": nbformat.v4.new_raw_cell,
}


def build_notebook(*cells):
    """Return a notebook's JSON. Each cell is a (type, source) pair, or the source of a code cell."""
    pairs = [("code", cell) if isinstance(cell, str) else cell for cell in cells]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = nbformat.v4.new_notebook(
        cells=[CELL_FACTORIES[cell_type](source) for cell_type, source in pairs], metadata={"kernelspec": kernel}
    )
    return nbformat.writes(notebook)


def build_question_cells(settings, prompt, solution, *tests):
    test_cells = [("raw", "# BEGIN TESTS"), *tests, ("raw", "# END TESTS")] if tests else []
    return [
        ("raw", f"# BEGIN QUESTION\n{settings}"),
        ("markdown", prompt),
        ("raw", "# BEGIN SOLUTION"),
        solution,
        ("raw", "# END SOLUTION"),
        *test_cells,
        ("raw", "# END QUESTION"),
    ]


# The tests are worth 4 points, of which the starter earns 1. The manual questions are worth 3 + 2 + 1.
MASTER_CELLS = [
    ("raw", "# ASSIGNMENT CONFIG\nname: hw\ngenerate: true"),
    *build_question_cells(
        "name: q1\npoints: 2",
        "Add 1, 2 and 3.",
        "total = 6 # SOLUTION",
        "assert total is not None",
        "assert total == 6",
    ),
    *build_question_cells("name: why\nmanual: true\npoints: 3", "Why is it even?", ("markdown", "SECRET reason")),
    *build_question_cells("name: draw\nmanual: true", "Draw the numbers. **(2 Points)**", "print('***') # SOLUTION"),
    *build_question_cells(
        "name: q2\npoints: 2\nexport: true",
        "Define `double`.",
        "def double(x):\n    return 2 * x # SOLUTION",
        "assert double(2) == 4",
    ),
    *build_question_cells("name: reflect\nmanual: true", "What did you learn?", ("markdown", "SECRET lesson")),
    *build_question_cells("name: survey\nmanual: true\npoints: 0", "How long did it take?", ("markdown", "An hour")),
]


def edit_notebook(notebook_json, *replacements):
    """Replace the first occurrence of each old text. `replacements` alternates old and new text."""
    notebook = json.loads(notebook_json)
    for old_text, new_text in zip(replacements[::2], replacements[1::2], strict=True):
        cell = next(cell for cell in notebook["cells"] if old_text in "".join(cell["source"]))
        cell["source"] = "".join(cell["source"]).replace(old_text, new_text, 1)
    return json.dumps(notebook)


def solve_notebook(starter):
    return edit_notebook(
        starter,
        *("total = ...", "total = 6", "    ...", "    return 2 * x", "...", "print('bars')"),
        *(WRITTEN_PLACEHOLDER, "Two <b>odd</b> numbers.", WRITTEN_PLACEHOLDER, "Sums."),
    )
