"""A simulated class, whose submissions are built from each assignment's examples."""

import itertools
import random

from autograder.catalog.examples import load_correct_examples, load_wrong_examples
from autograder.catalog.paths import AssignmentSource
from autograder.gradebook.models import Student
from autograder.kit.notebooks import parse_program
from autograder.utils.notebook_json import build_notebook

DEFAULT_CLASS_SIZE = 32
_FAILING_CELLS = [
    "summary = reslts.describe()",
    "print('checking my work'",
    "import os\nos._exit(0)",
    "everything = bytearray(10**11)",
]


def build_simulated_students(class_size: int = DEFAULT_CLASS_SIZE) -> list[Student]:
    numbers = range(1, class_size + 1)
    return [Student(f"s{number:03}", f"Simulated Student {number}", f"s{number:03}@example.org") for number in numbers]


def convert_script_to_notebook(script: str, *extra_cells: str) -> bytes:
    """Return a notebook with the code cells of `script`, and `extra_cells` after the first of them."""
    first_cell, *other_cells = parse_program("script.py", script.encode()).cells
    return build_notebook(("code", source.strip()) for source in (first_cell, *extra_cells, *other_cells))


def build_simulated_submissions(source: AssignmentSource, class_size: int = DEFAULT_CLASS_SIZE) -> list[bytes | None]:
    """Return a correct, wrong or broken notebook for each student, or None for one who submits nothing."""
    rng = random.Random(source.name)
    solutions, wrong_examples = list(load_correct_examples(source).values()), load_wrong_examples(source)
    truncated_notebook = convert_script_to_notebook(solutions[0])[:500]
    broken: list[bytes | None] = [None, truncated_notebook, convert_script_to_notebook(source.read_starter())]
    broken += [convert_script_to_notebook(rng.choice(solutions), cell) for cell in _FAILING_CELLS]
    # In a real class, a few mistakes are far more common than the others.
    weights = [1 / rank for rank in range(1, len(wrong_examples) + 1)]
    wrong_scripts = (
        [example.code for example in rng.choices(wrong_examples, weights, k=class_size // 2)] if weights else []
    )
    notebooks = map(convert_script_to_notebook, itertools.chain(wrong_scripts, itertools.cycle(solutions)))
    submissions = list(itertools.islice(itertools.chain(broken, notebooks), class_size))
    rng.shuffle(submissions)
    return submissions
