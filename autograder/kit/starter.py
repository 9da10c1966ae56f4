"""Distinguishes a starter's own text from the text that a student added. Imports no scientific library."""

import hashlib
import re

from .notebooks import Cell, parse_cells

SOURCE_HASH_KEY = "goodfit_source_hash"
"""The key in a handout's cell metadata whose value is `compute_source_hash` of the cell as it was released."""

SUBMISSION_INSTRUCTIONS = """\
## Submit your work

Restart the kernel, run all the cells and **save**. Then, in a terminal in this directory, run
`python -m goodfit submit`. It runs the saved notebook as the grader will, warns you of anything that would
cost points, and writes the zip file to submit. In Colab, download the notebook (File > Download > .ipynb)
and submit that."""
_VERSION_0_2_INSTRUCTIONS_HASH = "f59c4c7fa154"  # The cells of its handouts have no `SOURCE_HASH_KEY`.


def compute_source_hash(source: str) -> str:
    """Return a hash of a cell's source that ignores whitespace and punctuation."""
    return hashlib.sha256(_normalize_source(source).encode()).hexdigest()[:12]


class Starter:
    """The text of a starter, given as a percent script, and of the instructions that a handout appends to it."""

    def __init__(self, script: str) -> None:
        cells, _ = parse_cells("starter.py", script.encode())
        cells.append(Cell(SUBMISSION_INSTRUCTIONS, is_code=False))
        lines = [(line, cell.is_code) for cell in cells for line in cell.source.splitlines()]
        self._cell_hashes = {compute_source_hash(cell.source) for cell in cells} | {_VERSION_0_2_INSTRUCTIONS_HASH}
        self._lines = {_normalize_source(line) for line, _ in lines} | {""}
        self._headings = {_normalize_source(line) for line, is_code in lines if line.startswith("#") and not is_code}

    def list_added_lines(self, cell: Cell) -> list[str]:
        """Return the lines of `cell` that the student added or edited."""
        source_hash = compute_source_hash(cell.source)
        # The hash in the metadata identifies a released cell even after staff have edited the starter.
        if source_hash in self._cell_hashes or source_hash == cell.metadata.get(SOURCE_HASH_KEY):
            return []
        return [line for line in cell.source.splitlines() if _normalize_source(line) not in self._lines]

    def has_heading(self, cell: Cell) -> bool:
        """Return True if `cell` contains one of the starter's Markdown headings."""
        heading_lines = re.findall(r"(?m)^[ \"]*#.*", cell.source)
        return any(_normalize_source(line) in self._headings - {""} for line in heading_lines)


def _normalize_source(source: str) -> str:
    """Return only the word characters, since an export to a script adds comment markers or quotes to Markdown."""
    return re.sub(r"\W+", "", source)
