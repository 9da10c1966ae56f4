"""Converts files, directories and LMS downloads to incoming submissions."""

import contextlib
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import tzinfo
from functools import partial
from pathlib import Path

from autograder.course.datetimes import parse_datetime
from autograder.course.student_index import StudentIndex
from autograder.errors import GoodfitError
from autograder.kit.base import MEGABYTE
from autograder.kit.notebooks import UnreadableFileError
from autograder.kit.protocol import Limits
from autograder.lms import blackboard, canvas_downloads, moodle
from autograder.lms.file_names import ParsedName, is_main_file_name
from autograder.submissions.files import IncomingSubmission, find_size_limit_error, list_directory_files
from autograder.utils.archives import ZipReader, is_zip
from autograder.utils.text import sanitize_text

MAX_DOWNLOAD_FILE_COUNT = 200_000
_MAX_COMPRESSION_RATIO = 200
_EXTENSIONS = re.compile(r"(\.(ipynb|py|zip|json|txt|pdf|html?|docx?))+$", re.IGNORECASE)
_COPY_SUFFIX = re.compile(r" ?\((\d+)\)$")


@dataclass(frozen=True)
class _LazyFile:
    size: int
    read_bytes: Callable[[], bytes]
    zip_timestamp: int = 0


_Files = dict[str, _LazyFile]


@dataclass(frozen=True)
class DownloadReader:
    """`participants` has the rows of Moodle's worksheet, by participant id."""

    assignment_name: str
    index: StudentIndex
    limits: Limits
    zone: tzinfo | None = None
    participants: dict[str, moodle.Participant] = field(default_factory=dict)

    def group_paths(self, paths: Iterable[Path]) -> list[list[Path]]:
        """Group the paths that are parts of one LMS submission, as a shell's `*` lists them separately."""
        groups: dict[object, list[Path]] = defaultdict(list)
        for position, path in enumerate(paths):
            name = self.parse_name(path.name)
            groups[(path.parent, name.submission_key) if name.lms else position].append(path)
        return list(groups.values())

    def read_path_group(self, paths: Sequence[Path]) -> Iterator[IncomingSubmission]:
        """Yield the submissions in one of the groups that `group_paths` returns."""
        if len(paths) == 1:
            return self.read_submissions(paths[0])
        return self._group_files({name: file for path in paths for name, file in _list_files(path, path.name).items()})

    def read_submissions(self, path: Path) -> Iterator[IncomingSubmission]:
        """Yield the submissions at `path`. A directory or zip holds a class's, unless it is named for one student."""
        name = path.resolve().name
        parsed_name = self.parse_name(name)
        is_named_for_student = bool(parsed_name.lms or self.index.match_identifiers(parsed_name.identifiers))
        with contextlib.ExitStack() as stack:
            if path.is_dir():
                files = {
                    relative_path: _open_lazily(file) for relative_path, file in list_directory_files(path).items()
                }
            else:
                files = {} if is_named_for_student else self._open_zip(path, stack)
            files = files if is_named_for_student else self._strip_wrapper_directories(files)
            is_class_directory = path.is_dir() and "goodfit/__init__.py" not in files  # A handout is one student's.
            if files and not is_named_for_student and (self._has_submission_name(files) or is_class_directory):
                yield from self._group_files(files)
            elif path.is_dir() and not files:
                raise GoodfitError(f"{path} has no files in it.")
            else:
                yield from self._group_files(_list_files(path, name))

    def parse_name(self, name: str) -> ParsedName:
        """Parse the name of a top-level file or directory. A plain name that is a student's id takes priority."""
        plain_name = self._parse_plain_name(name)
        if self.index.match_identifiers(plain_name.identifiers):
            return plain_name
        return (
            moodle.parse_file_name(name, self.index, self.participants)
            or blackboard.parse_file_name(name, self.index)
            or canvas_downloads.parse_file_name(name, self.index)
            or plain_name
        )

    def _parse_plain_name(self, name: str) -> ParsedName:
        stem = _EXTENSIONS.sub("", name)
        copy_suffix = _COPY_SUFFIX.search(stem)
        stem = _COPY_SUFFIX.sub("", stem)
        if not self.index.match_identifier("id", stem):
            pattern = re.escape(self.assignment_name)
            stem = re.sub(rf"^{pattern}[-_ ]|[-_ ]{pattern}$", "", stem, flags=re.IGNORECASE)
        return ParsedName(("plain", stem.casefold(), copy_suffix[1] if copy_suffix else 0), name, {"id": stem})

    def _open_zip(self, path: Path, stack: contextlib.ExitStack) -> _Files:
        """Return the files in a zip, or {} if `path` is not one."""
        stream = stack.enter_context(path.open("rb"))
        if not is_zip(stream.read(4)):
            return {}
        max_bytes = max(_MAX_COMPRESSION_RATIO * path.stat().st_size, 4 * self.limits.file_mb * MEGABYTE)
        try:
            archive = ZipReader(stream, max_bytes=max_bytes, max_files=MAX_DOWNLOAD_FILE_COUNT)
        except UnreadableFileError as error:
            raise GoodfitError(f"{path.name} {error}. Nothing in it was imported.") from None
        return {
            name: _LazyFile(size, partial(archive.read_file, name), archive.get_timestamp(name))
            for name, size in archive.file_sizes.items()
        }

    def _has_submission_name(self, paths: Iterable[str]) -> bool:
        """Return True if the first component of any path is an LMS's file name or identifies a student."""
        names = map(self.parse_name, set(map(_get_top_name, paths)))
        return any(
            name.lms or "canvas" in name.identifiers or self.index.match_identifiers(name.identifiers) for name in names
        )

    def _strip_wrapper_directories(self, files: _Files) -> _Files:
        """Remove the common top directory that results from zipping a directory of submissions."""
        while (
            len(set(map(_get_top_name, files))) == 1
            and all("/" in path for path in files)
            and not self._has_submission_name(files)
        ):
            inner_files = {path.partition("/")[2]: file for path, file in files.items()}
            if not self._has_submission_name(part for path in inner_files for part in path.split("/")):
                break
            files = inner_files
        return files

    def _group_files(self, files: _Files) -> Iterator[IncomingSubmission]:
        parsed_names = {top_name: self.parse_name(top_name) for top_name in set(map(_get_top_name, files))}
        files_by_top_name: dict[str, _Files] = defaultdict(dict)
        names_by_key: dict[tuple[object, ...], dict[str, ParsedName]] = defaultdict(dict)
        for path in sorted(files):
            top_name = _get_top_name(path)
            files_by_top_name[top_name][path] = files[path]
            names_by_key[parsed_names[top_name].submission_key][top_name] = parsed_names[top_name]
        for key in sorted(names_by_key, key=lambda key: [str(part).zfill(12) for part in key]):
            names = names_by_key[key]
            for top_names in canvas_downloads.split_attempts(names) if key[0] == "canvas" else [list(names)]:
                yield self._read_submission({top_name: names[top_name] for top_name in top_names}, files_by_top_name)

    def _read_submission(
        self, names: dict[str, ParsedName], files_by_top_name: dict[str, _Files]
    ) -> IncomingSubmission:
        """Read the submission that consists of the top-level files and directories in `names`."""
        incoming, files = self._describe_submission(names), _Files()
        for top_name in sorted(names, key=lambda top_name: names[top_name].sequence_number or 0):
            for path, file in files_by_top_name[top_name].items():
                inner_path = path.partition("/")[2] or names[top_name].file_name or top_name
                files[path if inner_path in files else inner_path] = file
        is_from_canvas = incoming.sequence_number is not None
        if incoming.lms == "moodle":  # Its names have no order, but it dates each entry when it writes the zip.
            incoming = replace(incoming, sequence_number=max(file.zip_timestamp for file in files.values()) or None)
        if message := find_size_limit_error(incoming.source, [file.size for file in files.values()], self.limits):
            return replace(incoming, rejection_reason=message)
        try:
            contents = {sanitize_text(path): file.read_bytes() for path, file in files.items()}
        except (UnreadableFileError, OSError) as error:
            return replace(incoming, rejection_reason=f"{incoming.source} could not be read: {error}.")
        return replace(incoming, files=canvas_downloads.restore_file_names(contents) if is_from_canvas else contents)

    def _describe_submission(self, names: dict[str, ParsedName]) -> IncomingSubmission:
        """Return the submission without its files."""
        source = next(filter(is_main_file_name, names), next(iter(names)))
        name = names[source]
        participant = self.participants.get(name.identifiers.get("moodle", ""), moodle.Participant())
        submitted_at = participant.submitted_at
        with contextlib.suppress(ValueError):  # An unknown time means no penalty.
            submitted_at = parse_datetime(name.time_text, self.zone) if name.time_text else submitted_at
        return IncomingSubmission(
            sanitize_text(source),
            {},
            name.identifiers,
            name.lms,
            submitted_at,
            is_late_in_lms=any(other.is_late_in_lms for other in names.values()),
            rejection_reason=name.rejection_reason,
            sequence_number=max((other.sequence_number or 0) for other in names.values()) or None,
            is_draft=participant.is_draft,
            lms_due=participant.due,
        )


def _list_files(path: Path, top_name: str) -> _Files:
    """Return the file at `path`, or the files under it, by a path that starts with `top_name`."""
    if not path.is_dir():
        return {top_name: _open_lazily(path)}
    return {f"{top_name}/{name}": _open_lazily(file) for name, file in list_directory_files(path).items()}


def _get_top_name(path: str) -> str:
    return path.partition("/")[0]


def _open_lazily(path: Path) -> _LazyFile:
    return _LazyFile(path.stat().st_size, path.read_bytes)
