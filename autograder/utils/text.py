"""Formats text for terminals and pages."""

from collections.abc import Sequence

_MAX_LISTED_NAMES = 12


def sanitize_text(text: str, *, allowed_characters: str = "") -> str:
    """Replace control characters, and the surrogates that stand for a file name's undecodable bytes, with "?"."""
    return "".join(
        character if character.isprintable() or character in allowed_characters else "?" for character in text
    )


def format_count(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def format_score(score: float | None) -> str:
    return "–" if score is None else f"{round(score, 2):g}"


def format_truncated_list(names: Sequence[str]) -> str:
    return ", ".join(names[:_MAX_LISTED_NAMES]) + (", ..." if len(names) > _MAX_LISTED_NAMES else "")
