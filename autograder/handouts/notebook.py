"""Converts a starter or a solution to the notebook in a handout."""

from autograder.kit.starter import SOURCE_HASH_KEY, SUBMISSION_INSTRUCTIONS, compute_source_hash
from autograder.utils.notebook_json import build_notebook

SETUP_CODE = """\
# Run this cell first. In Colab, it asks you for the handout's zip file, and installs the grader's library versions.
import importlib, io, os, sys, zipfile

if "google.colab" in sys.modules and not os.path.isdir("goodfit") and "goodfit" not in sys.modules:
    from google.colab import files

    for upload in files.upload().values():
        zipfile.ZipFile(io.BytesIO(upload)).extractall()
    importlib.invalidate_caches()

from goodfit import check, start
"""

Cell = tuple[str, str]


def parse_percent_script(source: str) -> list[Cell]:
    """Return the (cell_type, source) pairs of a jupytext percent script."""
    import jupytext  # It takes a second to import, and grading does not need it.

    return [(cell.cell_type, cell.source) for cell in jupytext.reads(source, "py:percent").cells]


def build_handout_notebook(cells: list[Cell], setup_code: str) -> bytes:
    """Insert `setup_code` before the first code cell, and append the submission instructions."""
    index = [cell_type for cell_type, _ in cells].index("code")
    return build_notebook(
        [*cells[:index], ("code", setup_code), *cells[index:], ("markdown", SUBMISSION_INSTRUCTIONS)],
        build_metadata=lambda source: {SOURCE_HASH_KEY: compute_source_hash(source)},
    )
