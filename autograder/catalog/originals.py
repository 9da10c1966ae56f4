"""The built-in files that a course's assignments were copied from. An upgrade compares staff's edits with them."""

import codecs
import zipfile
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

from autograder.catalog.paths import BUILT_IN_ROOT, SOURCE_DIRECTORY_NAMES
from autograder.errors import GoodfitError
from autograder.utils.archives import build_zip, is_ignored_path
from autograder.utils.files import write_file_atomically
from autograder.utils.merging import count_changed_lines

ORIGINALS_FILE_NAME = ".originals.zip"
# Courses from before 0.3 have no record of their originals. This has each version of each file, as COMMIT/PATH.
_HISTORY_PATH = Path(__file__).with_name("originals-before-0.3.zip")


def read_source_files(root: Path, assignment_name: str = "*") -> dict[str, bytes]:
    """Return the assignments' files under `root`, by relative path."""
    paths = (path for name in SOURCE_DIRECTORY_NAMES for path in sorted(root.glob(f"{name}/{assignment_name}/**/*")))
    files = {path.relative_to(root).as_posix(): path for path in paths if path.is_file()}
    return {name: path.read_bytes() for name, path in files.items() if not is_ignored_path(name)}


def normalize_text(content: bytes) -> bytes:
    """Remove the differences that an editor or git makes by itself: the byte order mark and the line endings."""
    return b"".join(line + b"\n" for line in content.removeprefix(codecs.BOM_UTF8).splitlines())


def save_originals(root: Path, originals: Mapping[str, bytes]) -> None:
    write_file_atomically(root / ORIGINALS_FILE_NAME, build_zip(dict(sorted(originals.items()))))


def load_originals(root: Path) -> dict[str, bytes]:
    """Return the original of each file. Without a record, it is the released version closest to the course's copy."""
    if (root / ORIGINALS_FILE_NAME).exists():
        return _read_zip(root / ORIGINALS_FILE_NAME)
    versions = defaultdict(list)
    for name, content in _read_zip(_HISTORY_PATH).items():
        versions[name.partition("/")[2]].append(content)
    for path, content in read_source_files(BUILT_IN_ROOT).items():
        if path in versions and (root / path).is_file() and normalize_text((root / path).read_bytes()) == content:
            versions[path] = [content]
    return {path: _select_closest_version(root / path, contents) for path, contents in versions.items()}


def _select_closest_version(path: Path, versions: list[bytes]) -> bytes:
    if len(versions) == 1 or not path.is_file():
        return versions[-1]
    content = normalize_text(path.read_bytes())
    return content if content in versions else min(versions, key=lambda version: count_changed_lines(version, content))


def _read_zip(path: Path) -> dict[str, bytes]:
    try:
        with zipfile.ZipFile(path) as archive:
            return {name: archive.read(name) for name in archive.namelist()}
    except zipfile.BadZipFile as error:
        raise GoodfitError(f"{path} is damaged ({error}). Restore it from git, or delete it.") from error
