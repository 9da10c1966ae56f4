"""Puts the student's own data in `data/`.

This module imports no scientific library.
"""

import hashlib
import json
import re
import unicodedata
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ..manifest import HANDOUT_DIRECTORY, KIT_DIRECTORY

CLASS_ARCHIVE_NAME = "class.zip"
CLASS_INDEX_NAME = "index.json"
CLASS_INDEX_FORMAT_VERSION = 1
_PBKDF2_ITERATIONS = 1_000


class SetupError(Exception):
    """The student's data cannot be set up. The message is written for the student."""

    def _render_traceback_(self) -> list[str]:
        """Return the lines that Jupyter shows in place of a traceback."""
        return [str(self)]


def compute_variant_hash(files: Mapping[str, bytes]) -> str:
    """Return the hash that identifies a variant's data files. It ignores line endings and does not reveal the seed."""
    digest = hashlib.sha256()
    for name, content in sorted(files.items()):
        digest.update(name.encode() + b"\0" + content.replace(b"\r\n", b"\n") + b"\0")
    return digest.hexdigest()[:12]


def split_name_words(text: str) -> list[str]:
    """Return the sorted words of a name, without case, accents or punctuation. An email address is one word."""
    decomposed = unicodedata.normalize("NFKD", text.casefold())
    unaccented = "".join(character for character in decomposed if not unicodedata.combining(character))
    if "@" in unaccented:
        return [unaccented.strip()]
    return sorted(re.findall(r"[^\W_]+", re.sub("['’]", "", unaccented)))


def derive_lookup_key(salt: str, student_id: str, name_or_email: str) -> str:
    """Return a student's key in the class index: a salted hash of two identifiers that reveals neither."""
    identifiers = " ".join([student_id.strip().casefold(), *split_name_words(name_or_email)])
    return hashlib.pbkdf2_hmac("sha256", identifiers.encode(), salt.encode(), _PBKDF2_ITERATIONS, 12).hex()


def prepare_data_directory(student_id: object, name_or_email: str, variant_hash: str | None) -> None:
    """Extract the student's data if the handout serves a whole class. Raise SetupError if there are no data."""
    if (KIT_DIRECTORY / CLASS_ARCHIVE_NAME).exists():
        extract_student_data(
            KIT_DIRECTORY / CLASS_ARCHIVE_NAME, HANDOUT_DIRECTORY, student_id, name_or_email, variant_hash
        )
        print("Your own data are now in the data directory.")
    elif not (HANDOUT_DIRECTORY / "data").is_dir():
        raise SetupError("The data directory is missing. Unzip the whole handout, and open the notebook inside it.")


def extract_student_data(
    archive_path: Path, directory: Path, student_id: object, name_or_email: str, variant_hash: str | None
) -> None:
    """Extract one variant from a class archive to `directory`/data, or raise SetupError.

    The variant is `variant_hash` if that is given, and otherwise that of the student with both identifiers.
    """
    with zipfile.ZipFile(archive_path) as archive:
        index = _parse_class_index(archive.read(CLASS_INDEX_NAME))
        variant_hash = variant_hash or _get_variant_hash(index, str(student_id or "").strip(), name_or_email)
        member_names = [name for name in archive.namelist() if name.startswith(f"{variant_hash}/")]
        if not member_names:
            raise SetupError("This notebook belongs to another handout. Ask your instructor for yours.")
        (directory / "data").mkdir(exist_ok=True)
        for name in member_names:
            (directory / "data" / name.partition("/")[2]).write_bytes(archive.read(name))


def _parse_class_index(content: bytes) -> dict[str, Any]:
    """Return the class index. Its "locks" entry maps each lookup key to a variant hash."""
    index = json.loads(content)
    if index.get("format", CLASS_INDEX_FORMAT_VERSION) > CLASS_INDEX_FORMAT_VERSION:
        raise SetupError(
            f"{CLASS_ARCHIVE_NAME} has format {index['format']}, but this copy of goodfit reads only format "
            f"{CLASS_INDEX_FORMAT_VERSION}. Download the handout again, and unzip all of it into a new directory."
        )
    return index


def _get_variant_hash(index: Mapping[str, Any], student_id: str, name_or_email: str) -> str:
    if not student_id or not name_or_email.strip():
        raise SetupError("Type your student id and your full name or email between the quotes, and run the cell again.")
    # Spreadsheets and people both drop and add leading zeros.
    padded_ids = ("0" * zero_count + student_id.lstrip("0") for zero_count in range(10))
    for candidate_id in (student_id, *padded_ids):
        lookup_key = derive_lookup_key(str(index["salt"]), candidate_id, name_or_email)
        if lookup_key in index["locks"]:
            return index["locks"][lookup_key]
    raise SetupError(
        f'Nobody on the class list has both the id "{student_id}" and the name or email "{name_or_email}". '
        "Look for a typo in each, and give them as your course's list has them. "
        "If you joined the course late, ask your instructor for a new handout."
    )
