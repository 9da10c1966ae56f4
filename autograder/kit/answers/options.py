"""Matches an answer's text to one of a choice question's options."""

import re
from collections.abc import Sequence
from decimal import Decimal

_SYMBOL_SPELLINGS = str.maketrans({"−": "-", "–": "-", "≤": "<=", "≥": ">=", "≠": "!=", "×": "*"})
_NUMBER_PATTERN = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d{1,3})?")
_IGNORED_PATTERN = re.compile(
    r"""[\s_'"`‘’“”?]+ | !(?!=) | \.(?!\d)
    | (?<!\d)[,;:] | [,;:](?!\s*\d)  # Between two numbers, these are separators.
    | (?<=[^\W\d_])-(?=[^\W\d_])  # A hyphen, as in "non-normal".
    """,
    re.VERBOSE,
)
_DECORATION_PATTERN = re.compile(r"[()\[\]{}]|(?<=[^\W\d_])[-/](?=\w)|\A\*+(?=\w)|(?<=\w)\*+\Z")
_PREFIX_PATTERN = re.compile(r"\A\s*(option|answer|statement|degree)\b-?", re.IGNORECASE)


def normalize_option(text: str) -> str:
    """Return `text` without case, spacing or sentence punctuation. Signs, operators and brackets are kept."""
    text = text.casefold().translate(_SYMBOL_SPELLINGS).strip()
    key = _IGNORED_PATTERN.sub("", text)
    return str(Decimal(key).normalize() + 0) if _NUMBER_PATTERN.fullmatch(key) else key or text


def find_option(value: str | float, options: Sequence[str]) -> str | None:
    """Return the only option that `value` spells, or None. A number also spells a bool, since True is captured as 1."""
    if isinstance(value, str):
        spellings = [value, _PREFIX_PATTERN.sub("", value)]
    else:
        spellings = [repr(value), f"{value:.12g}", *([str(bool(value))] if value in (0, 1) else [])]
    for normalize in (normalize_option, _normalize_undecorated):
        for key in map(normalize, spellings):
            matches = [option for option in options if normalize(option) == key]
            if len(matches) == 1:
                return matches[0]
    return None


def _normalize_undecorated(text: str) -> str:
    """Return the key of `text` without brackets or emphasis, so that "(a)" and "**a**" both spell "A"."""
    return normalize_option(_DECORATION_PATTERN.sub("", text.strip()))
