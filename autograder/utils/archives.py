"""Builds reproducible ZIP archives, and reads untrusted ones."""

import io
import re
import struct
import zipfile
import zlib
from collections.abc import Mapping
from typing import IO

from autograder.kit.base import MEGABYTE
from autograder.kit.notebooks import UnreadableFileError

_IGNORED_PATH = re.compile(
    r"(^|/)(__MACOSX|__pycache__|__zip_filename__|Thumbs\.db|desktop\.ini|venv|\.[^/]+|~\$[^/]*)(/|$)"
)
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError, struct.error, OverflowError)
_UTF8_FLAG = 0x800


def build_zip(files: Mapping[str, bytes], base_zip: bytes = b"") -> bytes:
    """Return a ZIP that depends only on its contents. The files of `base_zip` are kept without recompression."""
    buffer = io.BytesIO(base_zip)
    with zipfile.ZipFile(buffer, "a" if base_zip else "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name, date_time=(2020, 1, 1, 0, 0, 0))
            entry.create_system = 3
            entry.external_attr = (0o100755 if content.startswith(b"#!") else 0o100644) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def is_ignored_path(path: str) -> bool:
    """Return True for the metadata, cache and temporary files of operating systems and editors."""
    return _IGNORED_PATH.search(path) is not None


def is_zip(content: bytes) -> bool:
    return content.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def has_same_zip_contents(first: bytes, second: bytes) -> bool:
    """Return True if the bytes are equal, or are ZIPs whose files have the same paths, sizes and checksums."""
    try:
        first_entries, second_entries = (
            {(entry.filename, entry.file_size, entry.CRC) for entry in zipfile.ZipFile(io.BytesIO(content)).infolist()}
            for content in (first, second)
        )
    except _ZIP_ERRORS:
        return first == second
    return first_entries == second_entries


class ZipReader:
    """Reads a ZIP that has no path traversal and is within `max_bytes` and `max_files` when extracted.

    Raises UnreadableFileError for any other.
    """

    def __init__(self, stream: IO[bytes], *, max_bytes: float, max_files: int) -> None:
        try:
            self._archive = zipfile.ZipFile(stream)
        except _ZIP_ERRORS as error:
            raise UnreadableFileError(f"is a damaged zip ({error})") from error
        self.comment = self._archive.comment
        self._entries: dict[str, zipfile.ZipInfo] = {}
        for entry in self._archive.infolist():
            path = _decode_entry_name(entry).replace("\\", "/")
            parts = [part for part in path.split("/") if part not in ("", ".")]
            if path.startswith("/") or ".." in parts or re.match("[A-Za-z]:", path):
                raise UnreadableFileError(f"is a zip with a path that leads outside it ({path[:100]})")
            if parts and not path.endswith("/") and not is_ignored_path("/".join(parts)):
                self._entries["/".join(parts)] = entry
        self.file_sizes = {path: entry.file_size for path, entry in self._entries.items()}
        if len(self._entries) > max_files:
            raise UnreadableFileError(f"is a zip of more than {max_files} files")
        if sum(self.file_sizes.values()) > max_bytes:
            raise UnreadableFileError(f"is a zip that extracts to more than {max_bytes / MEGABYTE:.0f} MB")

    def read_file(self, path: str) -> bytes:
        entry = self._entries[path]
        # Only these methods let zipfile stop decompressing at the declared size.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise UnreadableFileError("is a zip with an unsupported compression method. Create a standard zip")
        try:
            with self._archive.open(entry) as stream:
                return stream.read(entry.file_size + 1)
        except _ZIP_ERRORS as error:
            raise UnreadableFileError(f"is a damaged or encrypted zip ({str(error)[:100]})") from error

    def get_timestamp(self, path: str) -> int:
        """Return the entry's modification time, as the number YYYYMMDDhhmmss."""
        return int("".join(f"{part:02}" for part in self._entries[path].date_time))

    def read_all_files(self) -> dict[str, bytes]:
        return {path: self.read_file(path) for path in self._entries}


def _decode_entry_name(entry: zipfile.ZipInfo) -> str:
    # Many tools write UTF-8 names without setting the UTF-8 flag.
    try:
        return entry.filename if entry.flag_bits & _UTF8_FLAG else entry.filename.encode("cp437").decode()
    except UnicodeError:
        return entry.filename
