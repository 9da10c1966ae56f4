"""Selects the notebook or script to run from a submission's files."""

import io
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from autograder.errors import GoodfitError, UnreadableSubmissionError
from autograder.kit.base import MEGABYTE, SUBMISSION_FORMAT_VERSION, SUBMISSION_ZIP_COMMENT_PREFIX
from autograder.kit.notebooks import UnreadableFileError, is_notebook, is_script, parse_program
from autograder.kit.protocol import Limits, Program
from autograder.submissions.files import MAX_FILE_COUNT
from autograder.utils.archives import ZipReader, is_zip

_MAX_ZIP_DEPTH = 2  # An LMS download contains a student's zip inside its own.
_OPAQUE_ZIP_PATH = re.compile(r"goodfit/|\.(docx|xlsx|pptx|odt|npz)$", re.IGNORECASE)
_HANDOUT_PATH = re.compile(r"(^|/)(goodfit|tests)/")
_OTHER_FILES_DIRECTORY = ".submitted"
_STARTER_LINE = re.compile(
    r"^(\w+ = (\.\.\.|\{.*\.\.\.\})|(grader\.)?check\(.*\)|def .*:\n +return \.\.\.|#.*)$", re.MULTILINE
)


@dataclass(frozen=True)
class SubmissionCode:
    """The selected file.

    Attributes:
        sibling_files: The other files in its directory and below, by relative path. The submission's remaining data
            files are under `.submitted/`, where the runner finds them by name.
        skipped_paths: The other files that attempt some answers with different code, and were not run.
        content: The bytes of the selected file.
    """

    path: str
    program: Program
    sibling_files: dict[str, bytes]
    skipped_paths: list[str] = field(default_factory=list)
    content: bytes = b""


@dataclass(frozen=True)
class SelectionRules:
    """How a grading backend selects and parses code.

    Attributes:
        assignment_name: A file with this name wins a tie.
        answer_names: The file that attempts the most of these is selected.
        parse_file: Parses a program, given its path and its content.
        always_prefer_notebooks: Select a notebook over a script, even if only the script attempts any answer.
    """

    assignment_name: str
    answer_names: Sequence[str]
    parse_file: Callable[[str, bytes], Program] = parse_program
    always_prefer_notebooks: bool = False


def select_submission_code(files: Mapping[str, bytes], rules: SelectionRules, limits: Limits) -> SubmissionCode:
    """Raise UnreadableSubmissionError if there is no readable program, or if the choice is ambiguous."""
    extracted = _extract_archives(files, limits)
    student_paths = [path for path in extracted if not _HANDOUT_PATH.search(path)]
    candidates = [path for path in student_paths if is_notebook(path) or is_script(path)]
    if not candidates and len(student_paths) != 1:
        raise UnreadableSubmissionError(f"There is no notebook or script in {', '.join(files) or 'it'}.")
    programs, errors = {}, {}
    for path in candidates or student_paths:
        try:
            programs[path] = rules.parse_file(path, extracted[path])
        except UnreadableFileError as error:
            errors[path] = f"{path} {error}."
    attempt_counts = {
        path: count_attempted_answers(program, rules.answer_names) if len(candidates) > 1 else 0
        for path, program in programs.items()
    }
    # An unedited notebook must not replace a damaged one, and a script is a module unless no notebook was edited.
    has_edited_notebook = any(is_notebook(path) and count for path, count in attempt_counts.items())
    notebook_errors = [message for path, message in errors.items() if is_notebook(path)]
    if not programs or (notebook_errors and not has_edited_notebook):
        raise UnreadableSubmissionError([*notebook_errors, *errors.values()][0])
    if any(map(is_notebook, programs)) and (
        has_edited_notebook or rules.always_prefer_notebooks or not any(attempt_counts.values())
    ):
        attempt_counts = {path: count for path, count in attempt_counts.items() if is_notebook(path)}
    selected_path = _select_path(programs, attempt_counts, rules.assignment_name)
    program = programs[selected_path]
    skipped_paths = [
        path
        for path, count in attempt_counts.items()
        if count and programs[path] != program and not _is_imported_by(program, path)
    ]
    return SubmissionCode(
        selected_path,
        program,
        _collect_sibling_files(extracted, selected_path),
        skipped_paths,
        extracted[selected_path],
    )


def _collect_sibling_files(files: Mapping[str, bytes], selected_path: str) -> dict[str, bytes]:
    directory = PurePosixPath(selected_path).parent
    sibling_files = {}
    for path, content in files.items():
        if PurePosixPath(path).is_relative_to(directory):
            sibling_files[str(PurePosixPath(path).relative_to(directory))] = content
        elif not (_HANDOUT_PATH.search(path) or is_notebook(path) or is_script(path)):
            sibling_files[f"{_OTHER_FILES_DIRECTORY}/{path}"] = content
    del sibling_files[PurePosixPath(selected_path).name]
    return sibling_files


def _is_imported_by(program: Program, path: str) -> bool:
    pattern = rf"^\s*(import|from|%run)\b.*\b{re.escape(PurePosixPath(path).stem)}\b"
    return any(re.search(pattern, cell, re.MULTILINE) for cell in program.cells)


def _extract_archives(files: Mapping[str, bytes], limits: Limits) -> dict[str, bytes]:
    extracted, remaining_bytes = dict(files), limits.file_mb * MEGABYTE
    for depth in range(_MAX_ZIP_DEPTH):
        if depth and any(map(is_notebook, extracted)):
            break
        zip_paths = [
            path for path, content in extracted.items() if is_zip(content) and not _OPAQUE_ZIP_PATH.search(path)
        ]
        has_notebook = any(map(is_notebook, extracted))
        for path in zip_paths:
            stream = io.BytesIO(extracted[path] if has_notebook else extracted.pop(path))  # The notebook may read it.
            try:
                archive = ZipReader(stream, max_bytes=remaining_bytes, max_files=MAX_FILE_COUNT - len(extracted))
                _check_format_version(path, archive.comment)
                remaining_bytes -= sum(archive.file_sizes.values())
                prefix = "" if extracted.keys().isdisjoint(archive.file_sizes) else f"{path}/"
                extracted |= {prefix + name: content for name, content in archive.read_all_files().items()}
            except UnreadableFileError as error:
                raise UnreadableSubmissionError(f"{path} {error}.") from error
    return extracted


def _check_format_version(path: str, zip_comment: bytes) -> None:
    match = re.fullmatch(re.escape(SUBMISSION_ZIP_COMMENT_PREFIX) + rb"(\d{1,9})", zip_comment)
    if match and int(match[1]) > SUBMISSION_FORMAT_VERSION:
        raise GoodfitError(f"{path} has format {int(match[1])}, from a newer goodfit. Upgrade goodfit.")


def count_attempted_answers(program: Program, answer_names: Sequence[str]) -> int:
    """Count the answer names that occur outside the starter's stubs, `check` calls and comments."""
    code = _STARTER_LINE.sub("", "\n".join(program.cells))
    return len(set(re.findall(r"\w+", code)) & set(answer_names))


def _select_path(programs: Mapping[str, Program], attempt_counts: Mapping[str, int], assignment_name: str) -> str:
    best_paths = [path for path, count in attempt_counts.items() if count == max(attempt_counts.values())]
    named_paths = [path for path in best_paths if PurePosixPath(path).stem.lower() == assignment_name.lower()]
    for paths in (best_paths, named_paths):
        if paths and all(programs[path] == programs[paths[0]] for path in paths):
            return paths[0]
    raise UnreadableSubmissionError(
        f"It is unclear which file to grade: {', '.join(best_paths[:5])}. Submit only one of them."
    )
