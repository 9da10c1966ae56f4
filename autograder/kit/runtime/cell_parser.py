"""Parses a program's cells, which may use IPython syntax, into Python statements."""

import ast
import contextlib
import re
from functools import cached_property
from typing import Any, NamedTuple

from ..base import truncate_text
from ..protocol import Program
from .script_splitter import split_script

# These cell magics change only what is printed, so they are removed and the cell runs once, like any other.
_OUTPUT_ONLY_MAGIC_PATTERN = re.compile(r"\A\s*%%(time\b.*|timeit\b.*|prun\b.*|capture\b.*)\n")
_CAPTURE_VARIABLE_PATTERN = re.compile(r"\s*%%capture(?:[ \t]+--[\w-]+)*[ \t]+(\w+)")


class ParsedCell(NamedTuple):
    """A cell as Python. `filename` is the name under which IPython cached its source."""

    filename: str
    lines: list[str]
    statements: list[ast.stmt]

    def get_source_line(self, statement: ast.stmt) -> str:
        """Return the first line of `statement`, shortened for a message."""
        return truncate_text(self.lines[statement.lineno - 1].strip(), 200)


class CellParser:
    """Parses the cells of one program on demand, and caches them for the rerun. Cell numbers start at 1."""

    def __init__(self, program: Program, shell: Any) -> None:
        self._program, self._shell = program, shell
        self._parsed_cells: dict[int, ParsedCell] = {}

    @cached_property
    def cell_sources(self) -> list[str]:
        """The source of each cell, or of each top-level statement of a script."""
        program = self._program
        return split_script(program.cells[0], self._shell.transform_cell) if program.is_script else program.cells

    def parse_cell(self, cell_number: int) -> ParsedCell:
        """Return the parsed cell. Raise the parser's exception, usually SyntaxError, if it is invalid."""
        if cell_number not in self._parsed_cells:
            self._parsed_cells[cell_number] = self._parse_source(self.cell_sources[cell_number - 1], cell_number)
        return self._parsed_cells[cell_number]

    def find_capture_variable(self, cell_number: int) -> str | None:
        """Return the variable in which the cell's `%%capture` line stores its output, if it names one."""
        match = _CAPTURE_VARIABLE_PATTERN.match(self.cell_sources[cell_number - 1])
        return match[1] if match else None

    def list_parsed_statements(self, last_cell: int) -> list[ast.stmt]:
        """Return the statements of the cells parsed so far, up to and including `last_cell`."""
        cells = [cell for cell_number, cell in self._parsed_cells.items() if cell_number <= last_cell]
        return [statement for cell in cells for statement in cell.statements]

    def _parse_source(self, source: str, cell_number: int) -> ParsedCell:
        # IPython's transformer is slow even on plain Python, so try without it. A one-line cell always needs it,
        # because there `cd /content` is both valid Python and a magic.
        if len(source.strip().splitlines()) > 1:
            with contextlib.suppress(SyntaxError, ValueError):
                return self._parse_python(source, cell_number)
        python_source = self._shell.transform_cell(_OUTPUT_ONLY_MAGIC_PATTERN.sub("\n", source))
        return self._parse_python(python_source, cell_number)

    def _parse_python(self, source: str, cell_number: int) -> ParsedCell:
        statements = ast.parse(source).body
        return ParsedCell(self._shell.compile.cache(source, cell_number), source.split("\n"), statements)
