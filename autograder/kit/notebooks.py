"""Extracts the cells of a notebook or a script. Saved outputs are ignored. Imports no scientific library."""

import codecs
import importlib.util
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import Any

from .protocol import Program

_CELL_MARKER_PATTERN = re.compile(r"^[ \t]*# ?%%(?![A-Za-z])(.*)\n?", re.MULTILINE)
_NOTEBOOK_START_PATTERN = re.compile(rb'\{\s*"(cells|nbformat|metadata)"')


class UnreadableFileError(Exception):
    """A file's content is invalid. The message completes a sentence that starts with the file's name."""


@dataclass(frozen=True)
class Cell:
    """A cell of a notebook or a script. Markdown and raw cells have `is_code` false."""

    source: str
    is_code: bool
    metadata: Mapping[str, Any] = field(default_factory=dict)


def is_notebook(name: str) -> bool:
    """Return True if the file name ends in .ipynb, optionally followed by the .json or .txt that browsers add."""
    return ".ipynb" in PurePath(name.lower()).suffixes[-2:] and name.lower().endswith((".ipynb", ".json", ".txt"))


def is_script(name: str) -> bool:
    """Return True if the file name ends in .py."""
    return name.lower().endswith(".py")


def decode_script(content: bytes) -> str:
    """Return Python source decoded as Python decodes it: as UTF-8, unless a `coding:` line says otherwise."""
    try:
        return importlib.util.decode_source(content)
    except (SyntaxError, UnicodeError, LookupError) as error:
        raise UnreadableFileError(f"is not a text file that Python can read ({error}). Save it as UTF-8") from error


def parse_program(name: str, content: bytes, *, for_otter: bool = False) -> Program:
    """Return the code cells of the file called `name`, or raise UnreadableFileError.

    If `for_otter` is true, otter's cell metadata is applied: it can exclude a cell or request tests after it.
    """
    cells, is_unsplit_script = parse_cells(name, content)
    sources = _apply_otter_metadata(cells) if for_otter else [cell.source for cell in cells if cell.is_code]
    sources = [source for source in sources if source.strip()]
    if not sources:
        raise UnreadableFileError("has no code in it")
    return Program(cells=sources, is_script=is_unsplit_script)


def parse_cells(name: str, content: bytes) -> tuple[list[Cell], bool]:
    """Return all cells of the file called `name`, and True if it is a script with no `# %%` marker, as one cell."""
    start = content.removeprefix(codecs.BOM_UTF8).lstrip()
    if start.startswith(b"%PDF"):
        raise UnreadableFileError("is a PDF, not a notebook. Submit the .ipynb file itself")
    if start.startswith(b"PK\x03\x04"):
        raise UnreadableFileError("is a zip or an Office document, not a notebook")
    if not start:
        raise UnreadableFileError("is empty")
    if start.startswith(b"<"):
        raise UnreadableFileError("is a web page, not a notebook. Use File > Download to get the .ipynb file")
    if is_script(name) and not _NOTEBOOK_START_PATTERN.match(start):
        return _split_at_cell_markers(_replace_surrogates(decode_script(content)))
    notebook = parse_notebook(content)
    try:
        return [_convert_notebook_cell(cell) for cell in list_cells(notebook)], False
    except (TypeError, KeyError, AttributeError) as error:
        raise UnreadableFileError("is JSON, but not a Jupyter notebook") from error


def parse_notebook(content: bytes) -> Any:
    """Return a notebook's JSON document, or raise UnreadableFileError."""
    try:
        return json.loads(content)
    except (ValueError, RecursionError) as error:
        if content.removeprefix(codecs.BOM_UTF8).lstrip().startswith(b"{"):
            raise UnreadableFileError(f"is damaged or cut short ({error}). Save it and submit it again") from error
        raise UnreadableFileError("is not a Jupyter notebook. A script's name must end in .py") from error


def list_cells(notebook: Any) -> list[Any]:
    """Return the cells of an nbformat 4 notebook, or of all the worksheets of an nbformat 3 notebook."""
    worksheets = [notebook] if "cells" in notebook else notebook["worksheets"]
    return [cell for worksheet in worksheets for cell in worksheet["cells"]]


def _replace_surrogates(text: str) -> str:
    return text.encode(errors="replace").decode()


def _convert_notebook_cell(cell: Any) -> Cell:
    source, metadata = "".join(cell.get("source") or cell.get("input") or ""), cell.get("metadata")
    return Cell(
        _replace_surrogates(source), cell.get("cell_type") == "code", metadata if isinstance(metadata, dict) else {}
    )


def _apply_otter_metadata(cells: list[Cell]) -> list[str]:
    """Return the source of the code cells that otter runs, with a call for each test that a cell requests."""
    sources = []
    try:
        for cell in cells:
            settings = cell.metadata.get("otter", {})
            if "otter_ignore" in cell.metadata.get("tags", []) or settings.get("ignore"):
                continue
            if cell.is_code:
                sources.append(cell.source)
            test_names = settings.get("tests", [])
            sources.append("".join(f"__import__('otter').Notebook().check({name!r})\n" for name in test_names))
    except (TypeError, AttributeError) as error:
        raise UnreadableFileError("is JSON, but not a Jupyter notebook") from error
    return sources


def _split_at_cell_markers(text: str) -> tuple[list[Cell], bool]:
    """Return a script's cells, and True if it has no `# %%` marker and so is returned whole."""
    preamble, *titles_and_sources = _CELL_MARKER_PATTERN.split(text.replace("\r", "\n"))
    if not titles_and_sources:
        return [Cell(preamble, is_code=True)], True
    cells = [
        Cell(re.sub(r"(?m)^# ?", "", source), is_code=False)
        if re.search(r"\[(markdown|md|raw)]", title)
        else Cell(source, is_code=True)
        for title, source in zip(titles_and_sources[::2], titles_and_sources[1::2], strict=True)
    ]
    is_preamble_comments = all(line.lstrip().startswith("#") for line in preamble.splitlines() if line.strip())
    return (cells if is_preamble_comments else [Cell(preamble, is_code=True), *cells]), False
