"""The base model, and the constants and text helpers that the whole kit shares. Imports no scientific library."""

import re
from typing import Any

from pydantic import BaseModel, ConfigDict

MEGABYTE = 2**20
MAX_TEXT_LENGTH = 5_000

# The ZIP comment of a submission is the prefix followed by the version, in ASCII digits.
SUBMISSION_ZIP_COMMENT_PREFIX = b"goodfit submission, format "
SUBMISSION_FORMAT_VERSION = 1


class FrozenModel(BaseModel):
    """An immutable model that rejects unknown fields. Its schema is built on first use, to keep imports fast."""

    model_config = ConfigDict(frozen=True, extra="forbid", ser_json_inf_nan="constants", defer_build=True)


def truncate_text(text: str, max_length: int = MAX_TEXT_LENGTH) -> str:
    """Return `text` cut to `max_length` characters, with lone surrogates replaced, since JSON cannot encode them."""
    text = text if len(text) <= max_length else text[: max_length - 1] + "…"
    return text.encode(errors="replace").decode()


def normalize_text(text: str) -> str:
    """Return `text` case-folded, without whitespace or punctuation."""
    return re.sub(r"[\W_]+", "", text.casefold())


def normalize_file_name(path: str) -> str:
    """Return the base name of `path` in lowercase, without the ` (1)` that a browser adds to a second download."""
    return re.sub(r" ?\(\d+\)(?=\.\w+$)", "", re.split(r"[\\/]", path)[-1]).lower()


def do_nothing(*args: Any, **kwargs: Any) -> None:
    """Accept any arguments and return None. Patches use this to disable a function."""
