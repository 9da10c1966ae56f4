"""Reads input files within a size limit, and writes files safely."""

import contextlib
import os
import secrets
import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from autograder.errors import GoodfitError

_MAX_INPUT_MB = 50


@dataclass(frozen=True)
class InputFile:
    """A roster or a grade sheet, from disk or from an upload. `name` is used in messages."""

    name: str
    content: bytes

    def __post_init__(self) -> None:
        if len(self.content) > _MAX_INPUT_MB * 2**20:
            raise GoodfitError(f"{self.name} is larger than {_MAX_INPUT_MB} MB, the limit for a table.")


def read_input_file(path: Path) -> InputFile:
    with path.open("rb") as stream:
        return InputFile(path.name, stream.read(_MAX_INPUT_MB * 2**20 + 1))


def write_file_atomically(path: Path, content: bytes) -> None:
    """Write `content` to `path`. A crash or a full disk leaves the old file or the new one, never a partial file.

    An existing file keeps its mode. A symbolic link, a device or a pipe is written through, and not replaced.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.is_symlink() or (path.exists() and not path.is_file()):
        path.write_bytes(content)
        return
    temporary_path = path.with_name(f".{secrets.token_hex(8)}.part")
    try:
        with temporary_path.open("xb") as stream:
            with contextlib.suppress(FileNotFoundError):
                shutil.copymode(path, temporary_path)
            stream.write(content)
        temporary_path.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path.parent.absolute())) from error
    finally:
        with contextlib.suppress(OSError):
            temporary_path.unlink()


def create_private_file(path: Path) -> BinaryIO:
    """Open a new file that only its owner can read. Raise FileExistsError if `path` exists."""
    return open(path, "xb", opener=lambda name, flags: os.open(name, flags, 0o600))
