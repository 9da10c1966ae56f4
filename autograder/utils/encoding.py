"""Decodes the text files that staff edit or export, such as a roster, which do not declare their encoding."""

from charset_normalizer import from_bytes

from autograder.kit.notebooks import UnreadableFileError


def decode_text(content: bytes) -> str:
    """Return `content` decoded as UTF-8, UTF-16 or Windows-1252, without a byte order mark."""
    # With `preemptive_behaviour`, text such as "encoding=cp1252" in the file would select that encoding.
    matches = from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=10, preemptive_behaviour=False)
    if (best_match := matches.best()) is None:
        raise UnreadableFileError("is not a text file")
    return str(best_match).removeprefix("\ufeff")
