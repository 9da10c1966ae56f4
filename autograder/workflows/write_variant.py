"""Writes one variant's handout to a directory, for staff."""

from pathlib import Path

from autograder.errors import GoodfitError
from autograder.handouts.answer_key import build_answer_key
from autograder.handouts.builder import HandoutBuilder
from autograder.utils.files import write_file_atomically
from autograder.workflows.grader_factory import AssignmentRef, get_variant


def write_variant(
    ref: AssignmentRef,
    output_directory: Path,
    *,
    seed: int | None = None,
    student_id: str | None = None,
    with_solution: bool = False,
    with_otter_tests: bool = False,
) -> int:
    """Write the handout of `seed` or of `student_id`, and return its seed. No edited notebook is overwritten."""
    assignment, variant = ref.load_assignment(), get_variant(ref, seed=seed, student_id=student_id)
    builder = HandoutBuilder(assignment, variant.files, ref.settings.limits, with_otter_tests=with_otter_tests)
    files = builder.shared_files | builder.build_personal_files(variant.files)
    if with_solution:
        files["solution.ipynb"] = builder.build_solution_notebook(variant.files)
        files["answer_key.json"] = build_answer_key(assignment, variant)
    contents = {output_directory / name: content for name, content in files.items()}
    for path, content in contents.items():
        if path.suffix == ".ipynb" and path.exists() and path.read_bytes() != content:
            raise GoodfitError(f"{path} already exists, and may contain someone's work. Choose another --out.")
    for path, content in contents.items():
        write_file_atomically(path, content)
    return variant.seed
