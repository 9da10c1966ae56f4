"""Matches the labels of an answer's entries to the expected labels, allowing for differences in spelling."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from ..base import truncate_text

_MAX_LABEL_LENGTH = 100
_INTERCEPT_NAMES = {"const", "constant", "intercept", "bias", "b0", "β0", "beta0"}
_MAX_FUZZY_LABEL_COUNT = 1_000  # A longer index holds identifiers, which must match exactly.
_NUMBER_PATTERN = re.compile(r"-?\d+(\.\d+)?")
_TOKEN_PATTERN = re.compile(r"(?:(?<![^\s=(\[<>])-)?\d+(?:\.\d+)?|[^\W\d_]+|[<>]")


def convert_to_labels(keys: Iterable[Any]) -> list[str]:
    return [truncate_text(str(key), _MAX_LABEL_LENGTH) for key in keys]


def has_default_index(index: Any) -> bool:
    """Return True if a pandas `index` only numbers the positions. A named one, as from `groupby`, holds labels."""
    is_numbered = index.name is None and index.dtype.kind in "iu" and index.is_monotonic_increasing and index.is_unique
    return bool(is_numbered and (index.empty or (index[0], index[-1]) == (0, len(index) - 1)))


def find_label_indices(
    actual_labels: Sequence[str] | None, expected_labels: Sequence[str], *, allow_partial: bool = False
) -> list[int] | None:
    """Return the index in `actual_labels` of each expected label, or None if the labels do not match.

    One label with a different spelling is matched by elimination. With `allow_partial`, any number are: they keep
    their relative order.
    """
    if actual_labels is None or len(actual_labels) != len(expected_labels):
        return None
    indices = _match_keys(actual_labels, expected_labels)
    if None not in indices:
        return _fill_unmatched(indices)
    if len(indices) > _MAX_FUZZY_LABEL_COUNT:
        return None
    key_lists = [
        (_build_keys(actual_labels, drop_common=drop_common), _build_keys(expected_labels, drop_common=drop_common))
        for drop_common in (True, False)
    ]
    actual_keys, expected_keys = min(key_lists, key=lambda keys: _match_keys(*keys).count(None))
    indices = _match_keys(actual_keys, expected_keys)
    if None not in indices:
        return _fill_unmatched(indices)
    # Numbers that match only in part are another numbering, such as one that starts at 1.
    if all(map(_NUMBER_PATTERN.fullmatch, [*actual_keys, *expected_keys])):
        return None
    if indices.count(None) == 1:
        return _fill_unmatched(indices)
    if not allow_partial:
        return None
    # A label with a digit is weak evidence: statsmodels' "x2" is the second column, and need not be x².
    pairs = zip(indices, expected_keys, strict=True)
    return _fill_unmatched([index if key.isalpha() else None for index, key in pairs])


def _match_keys(actual_keys: Sequence[str], expected_keys: Sequence[str]) -> list[int | None]:
    """Return the index of each expected key, or None for a key that is absent or repeated."""
    index_by_key = {key: index for index, key in enumerate(actual_keys)}
    actual_counts, expected_counts = Counter(actual_keys), Counter(expected_keys)
    return [index_by_key[key] if actual_counts[key] == expected_counts[key] == 1 else None for key in expected_keys]


def _fill_unmatched(indices: list[int | None]) -> list[int]:
    unused_indices = iter(sorted(set(range(len(indices))) - set(indices)))
    return [next(unused_indices) if index is None else index for index in indices]


def _tokenize_label(label: str) -> list[str]:
    """Return a label's words, signed numbers and inequality signs, without patsy's `I(...)` or a trailing ".0"."""
    unwrapped = re.sub(r"^I\((.*)\)$|(?<=\d)\.0\b", r"\1", label)
    return _TOKEN_PATTERN.findall(unwrapped.casefold().replace("−", "-"))


def _build_keys(labels: Sequence[str], *, drop_common: bool) -> list[str]:
    """Return a key for each label. `drop_common` omits the tokens that all share, such as "degree" in "degree 3"."""
    token_lists = [_tokenize_label(label) for label in labels]
    is_intercept = [bool(_INTERCEPT_NAMES & {*tokens, "".join(tokens)}) for tokens in token_lists]
    predictors = [tokens for index, tokens in enumerate(token_lists) if not is_intercept[index]]
    common_tokens = Counter(predictors[0]) if drop_common and len(predictors) > 1 else Counter[str]()
    for tokens in predictors:
        common_tokens &= Counter(tokens)
    return [
        "intercept" if is_intercept[index] else "".join((Counter(tokens) - common_tokens).elements())
        for index, tokens in enumerate(token_lists)
    ]
