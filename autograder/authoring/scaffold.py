"""Creates a new assignment from a small working example."""

import re
from pathlib import Path

from autograder.catalog.paths import AssignmentSource
from autograder.errors import GoodfitError

_TEMPLATE_DIRECTORY = Path(__file__).with_name("templates")


def create_assignment_files(root: Path, name: str) -> list[Path]:
    """Write the source files of the assignment `name` under `root`, and return their paths."""
    if not re.fullmatch(r"[a-z][a-z0-9_]{0,59}", name):
        raise GoodfitError(
            f'"{name}" is not a valid assignment name. '
            "Use lower-case letters, digits and underscores, as in ridge_lasso."
        )
    source = AssignmentSource(root, name)
    for directory in (source.public_directory, source.private_directory):
        if directory.exists():
            raise GoodfitError(f"{directory.relative_to(root)} already exists. Choose another name.")
    paths = [
        source.checks_path,
        source.solution_path,
        source.starter_path,
        source.generator_path,
        source.wrong_examples_path,
    ]
    for path in paths:
        path.parent.mkdir(parents=True, exist_ok=True)
        template = (_TEMPLATE_DIRECTORY / f"{path.name}.txt").read_text("utf-8")
        path.write_text(template.replace("NAME", name), "utf-8")
    return paths
