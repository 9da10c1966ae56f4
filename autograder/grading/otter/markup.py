"""The markup that `otter assign` writes in a student notebook."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from autograder.kit.notebooks import Cell

ANSWER_CELL_TAG = "otter_answer_cell"
_MARKER_PATTERN = re.compile(r"<!--\s*(BEGIN|END) QUESTION\s*-->")
_CHECK_CALL_PATTERN = re.compile(
    r"""(?m)^[^#\n]*\.check\(\s*(?:question\s*=\s*)?["'](?:tests/)?([^"']+?)(?:\.py)?["']"""
)


@dataclass(frozen=True)
class Block:
    """A cell, or the part of a Markdown cell between two markers. `marker` is the one just before it."""

    cell: Cell
    marker: Literal["BEGIN", "END"] | None = None


def split_at_markers(cells: Sequence[Cell]) -> list[Block]:
    """Split `cells` at the comments that enclose each question that otter exports for manual grading."""
    blocks = []
    for cell in cells:
        first_source, *parts = [cell.source] if cell.is_code else _MARKER_PATTERN.split(cell.source)
        if first_source.strip():
            blocks.append(Block(Cell(first_source, cell.is_code, cell.metadata)))
        for marker, source in zip(parts[::2], parts[1::2], strict=True):
            blocks.append(Block(Cell(source, False, cell.metadata), "BEGIN" if marker == "BEGIN" else "END"))
    return blocks


def find_section_end(blocks: Sequence[Block], start: int) -> int:
    """Return the index of the first block after `start` that has a marker, or the number of blocks."""
    return next((index for index in range(start + 1, len(blocks)) if blocks[index].marker), len(blocks))


def list_checked_tests(cell: Cell) -> list[str]:
    """Return the names of the tests that a cell runs, with `grader.check` or through its metadata."""
    called_names = _CHECK_CALL_PATTERN.findall(cell.source) if cell.is_code else []
    return [*called_names, *map(str, cell.metadata.get("otter", {}).get("tests", []))]
