"""A three-way merge of text files, by line."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import pairwise
from typing import NamedTuple


class _Hunk(NamedTuple):
    """Replaces the base's lines from `start` up to `end`. If they are equal, it is an insertion."""

    start: int
    end: int
    lines: tuple[bytes, ...]


def merge_texts(base: bytes, first: bytes, second: bytes) -> bytes | None:
    """Return `base` with the changes of both versions, or None if they change the same line differently."""
    lines = base.splitlines(keepends=True)
    hunks = sorted({*_list_hunks(lines, first), *_list_hunks(lines, second)})
    if any(earlier.end > later.start or earlier[:2] == later[:2] for earlier, later in pairwise(hunks)):
        return None
    for hunk in reversed(hunks):
        lines[hunk.start : hunk.end] = hunk.lines
    return b"".join(lines)


def count_changed_lines(first: bytes, second: bytes) -> int:
    return sum(hunk.end - hunk.start + len(hunk.lines) for hunk in _list_hunks(first.splitlines(keepends=True), second))


def _list_hunks(base_lines: Sequence[bytes], text: bytes) -> Iterator[_Hunk]:
    lines = text.splitlines(keepends=True)
    for tag, start, end, new_start, new_end in SequenceMatcher(None, base_lines, lines, autojunk=False).get_opcodes():
        if tag != "equal":
            yield _Hunk(start, end, tuple(lines[new_start:new_end]))
