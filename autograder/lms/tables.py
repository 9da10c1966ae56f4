"""Parses CSV and xlsx tables as people save them, and writes CSV that is safe to open in a spreadsheet."""

import codecs
import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from autograder.errors import GoodfitError
from autograder.kit.base import MEGABYTE, normalize_text
from autograder.kit.notebooks import UnreadableFileError
from autograder.utils.archives import ZipReader, is_zip
from autograder.utils.encoding import decode_text
from autograder.utils.files import InputFile

_MAX_WORKBOOK_BYTES = 500 * MEGABYTE
_HEADER_SEARCH_ROWS = 30
_NUMBER = re.compile(r"[+-]?(\d+([.,]\d*)?)?")
_END_MARKER = "\n\x1a"


@dataclass(frozen=True)
class Row:
    line_number: int
    cells: list[str]

    def __getitem__(self, column: int | None) -> str:
        """Return the cell with its whitespace and Unicode normalized, or "" if there is no such column."""
        cell = self.cells[column] if column is not None and column < len(self.cells) else ""
        return " ".join(unicodedata.normalize("NFC", cell).split())

    def get_padded_cells(self, column_count: int) -> list[str]:
        return self.cells + [""] * (column_count - len(self.cells))

    def get_normalized_cells(self) -> set[str]:
        return set(map(normalize_text, self.cells))


@dataclass(frozen=True)
class Table:
    """`rows` are the non-empty rows below the header."""

    name: str
    header: Row
    rows: list[Row]
    delimiter: str = ","
    has_bom: bool = False

    @property
    def column_count(self) -> int:
        return len(self.header.cells)

    def format_location(self, row: Row) -> str:
        return f"{self.name}, line {row.line_number}"

    def find_column(self, *headings: str, default: int | None = None) -> int | None:
        """Return the index of the first of these normalized headings that the table has."""
        for heading in headings:
            columns = [index for index, cell in enumerate(self.header.cells) if normalize_text(cell) == heading]
            if any(row[columns[0]] != row[other] for other in columns[1:] for row in self.rows):
                raise GoodfitError(
                    f'{self.format_location(self.header)}: two columns are headed "{self.header[columns[0]]}". '
                    "Remove one."
                )
            if columns:
                return columns[0]
        return default


@dataclass(frozen=True)
class _ParsedRows:
    """The rows of one worksheet, or of a text file with one candidate delimiter."""

    rows: list[Row]
    delimiter: str = ","
    unclosed_quote_line: int | None = None


HeaderScorer = Callable[[Row, Sequence[Row]], int]
"""Given a row and the rows below it, returns a higher score for a more likely header, and 0 for none."""


def parse_table(file: InputFile, score_header: HeaderScorer, expected_header: str) -> Table:
    """Select the worksheet or delimiter, and the header row, with the highest score."""
    try:
        candidates = list(
            _parse_workbook(file.content) if is_zip(file.content) else _parse_csv(decode_text(file.content))
        )
    except UnreadableFileError as error:
        raise GoodfitError(f"{file.name} {error}. Save it as CSV (UTF-8) or xlsx.") from None
    headers = [
        (score_header(row, parsed.rows[index + 1 : index + _HEADER_SEARCH_ROWS]), index, parsed)
        for parsed in candidates
        for index, row in enumerate(parsed.rows[:_HEADER_SEARCH_ROWS])
    ]
    score, header_index, parsed = max(headers, key=lambda entry: (entry[0], -entry[1]), default=(0, 0, _ParsedRows([])))
    if not score:
        raise GoodfitError(f"{file.name}: no header row was found. Expected {expected_header}.")
    if parsed.unclosed_quote_line:
        raise GoodfitError(
            f"{file.name}, line {parsed.unclosed_quote_line}: a quotation mark is not closed. Close or remove it."
        )
    header = parsed.rows[header_index]
    rows = [row for row in parsed.rows[header_index + 1 :] if row.cells != header.cells]
    return Table(file.name, header, rows, parsed.delimiter, file.content.startswith(codecs.BOM_UTF8))


def _parse_csv(text: str) -> Iterator[_ParsedRows]:
    for delimiter in ",;\t|":
        reader = csv.reader(io.StringIO(text + _END_MARKER, newline=None), delimiter=delimiter, skipinitialspace=True)
        rows, line_number, unclosed_quote_line = [], 1, None
        try:
            for cells in reader:
                if cells and cells[-1].endswith(_END_MARKER):  # An unclosed quote has consumed the end marker.
                    unclosed_quote_line = line_number
                elif "".join(cells).strip(" \t\xa0\x1a"):
                    rows.append(Row(line_number, cells))
                line_number = reader.line_num + 1
        except csv.Error:
            unclosed_quote_line = line_number
        yield _ParsedRows(rows, delimiter, unclosed_quote_line)


def _parse_workbook(content: bytes) -> Iterator[_ParsedRows]:
    import openpyxl  # It is slow to import, and most tables are CSV.

    ZipReader(io.BytesIO(content), max_bytes=_MAX_WORKBOOK_BYTES, max_files=2_000)  # Rejects a zip bomb.
    try:
        for sheet in openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True).worksheets:
            sheet.reset_dimensions()
            rows = (Row(number, list(map(_format_cell, cells))) for number, cells in enumerate(sheet.iter_rows(), 1))
            yield _ParsedRows([row for row in rows if "".join(row.cells).strip()])
    except Exception as error:  # openpyxl propagates the exceptions of its XML and ZIP readers.
        raise UnreadableFileError("is not a workbook that can be read") from error


def _format_cell(cell: Any) -> str:
    """Return the cell as a spreadsheet displays it, so that an id with the format 0000 keeps its leading zeros."""
    if isinstance(cell.value, int | float) and cell.value == int(cell.value):
        return str(int(cell.value)).zfill(len(cell.number_format) if re.fullmatch("0+", cell.number_format) else 0)
    return "" if cell.value is None else str(cell.value)


def parse_number(text: str) -> float | None:
    """Parse a non-negative number with a decimal point or a decimal comma, or return None."""
    text = unicodedata.normalize("NFKC", text).replace(" ", "")
    if re.fullmatch(r"\d{1,3}([.,])\d{3}(?!\1)[.,]\d+", text):
        text = re.sub(r"[.,]", "", text, count=1)
    return float(text.replace(",", ".")) if re.fullmatch(r"\d+([.,]\d+)?(E[+-]\d\d)?", text) else None


def escape_formula(cell: str) -> str:
    """Prefix an apostrophe to text that a spreadsheet would evaluate as a formula."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) and not _NUMBER.fullmatch(cell) else cell


def build_csv(
    rows: Iterable[Sequence[str]], template: Table | None = None, *, unescaped_column: int | None = None
) -> bytes:
    """Return CSV, with the byte order mark of `template`, and its delimiter if that is a semicolon.

    Canvas reads only commas and semicolons.
    """
    stream = io.StringIO()
    writer = csv.writer(stream, delimiter=";" if template and template.delimiter == ";" else ",")
    writer.writerows(
        [cell if column == unescaped_column else escape_formula(cell) for column, cell in enumerate(row)]
        for row in rows
    )
    return stream.getvalue().encode("utf-8-sig" if template and template.has_bom else "utf-8")
