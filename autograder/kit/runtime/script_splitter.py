"""Splits a script into its top-level statements, even if some of them are not valid Python."""

import ast
import re
from collections.abc import Callable

_STATEMENT_START_PATTERN = re.compile(r"(?!(else|elif|except|finally)\b)[^\s#)\]}]")


def split_script(source: str, transform_to_python: Callable[[str], str]) -> list[str]:
    """Return the source of each top-level statement. `transform_to_python` translates IPython syntax."""
    lines = source.splitlines(keepends=True)
    start_lines = (index for index, line in enumerate(lines) if _STATEMENT_START_PATTERN.match(line))
    boundaries = sorted({0, len(lines), *start_lines})

    def join_lines(start_index: int, end_index: int) -> str:
        return "".join(lines[boundaries[start_index] : boundaries[end_index]])

    def is_valid_syntax(text: str) -> bool:
        try:
            ast.parse(transform_to_python(text))
        except (SyntaxError, ValueError):
            return False
        return True

    statements, start_index = [], 0
    while start_index < len(boundaries) - 1:
        # A boundary may be inside a string or brackets, so take the shortest range of lines that parses.
        candidates = range(start_index + 1, len(boundaries))
        end_index = next((end for end in candidates if is_valid_syntax(join_lines(start_index, end))), start_index + 1)
        statements.append(join_lines(start_index, end_index))
        start_index = end_index
    return statements
