"""Reads submission files from disk, within the size limits."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from autograder.errors import UnreadableSubmissionError
from autograder.kit.base import MEGABYTE
from autograder.kit.protocol import Limits
from autograder.utils.archives import is_ignored_path

MAX_FILE_COUNT = 1_000


@dataclass(frozen=True)
class IncomingSubmission:
    """A submission that is not stored yet.

    Attributes:
        source: The name of the file or directory in which it arrived.
        files: The content of each file, by path.
        identifiers: Values that identify the student, by kind (id, canvas, moodle, login, name), strongest first.
        lms: The system that it came through: canvas, moodle, blackboard, portal, or "".
        submitted_at: The submission time, if it is known.
        is_late_in_lms: Whether the LMS labeled it as late.
        rejection_reason: Why it cannot be graded, if that is known on import.
        sequence_number: Orders submissions that their times do not: Canvas's highest attachment id, or the time
            at which Moodle wrote the download, as YYYYMMDDhhmmss.
        is_draft: Whether the LMS lists it as a draft that the student has not submitted.
        lms_due: The student's own due date in the LMS.
    """

    source: str
    files: dict[str, bytes]
    identifiers: dict[str, str] = field(default_factory=dict)
    lms: str = ""
    submitted_at: datetime | None = None
    is_late_in_lms: bool = False
    rejection_reason: str | None = None
    sequence_number: int | None = None
    is_draft: bool = False
    lms_due: datetime | None = None


def list_directory_files(directory: Path) -> dict[str, Path]:
    """Return the regular files under `directory`, by relative path."""
    return {path.relative_to(directory).as_posix(): path for path in _iterate_files(directory)}


def _iterate_files(directory: Path) -> Iterator[Path]:
    for path in sorted(directory.iterdir()):
        # A symbolic link could point to another student's submission, or to the solutions.
        if not is_ignored_path(path.name) and not path.is_symlink():
            yield from _iterate_files(path) if path.is_dir() else [path] if path.is_file() else []


def find_size_limit_error(submission_name: str, file_sizes: list[int], limits: Limits) -> str | None:
    """Return a message for the student if files of these sizes exceed a limit."""
    if len(file_sizes) > MAX_FILE_COUNT:
        return f"{submission_name} contains more than {MAX_FILE_COUNT} files."
    if sum(file_sizes) > limits.file_mb * MEGABYTE:
        return (
            f"{submission_name} is larger than {limits.file_mb:g} MB. Clear the notebook's outputs, and save it again."
        )
    return None


def read_submission_files(path: Path, limits: Limits) -> dict[str, bytes]:
    """Read a file or a directory. Raise UnreadableSubmissionError if it cannot be read, or exceeds a limit."""
    try:
        paths = list_directory_files(path) if path.is_dir() else {path.name: path}
        if message := find_size_limit_error(path.name, [file.stat().st_size for file in paths.values()], limits):
            raise UnreadableSubmissionError(message)
        return {name: file.read_bytes() for name, file in paths.items()}
    except OSError as error:
        raise UnreadableSubmissionError(f"{path.name} could not be read: {error.strerror}.") from error
