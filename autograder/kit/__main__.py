"""The commands `python -m goodfit check` and `python -m goodfit submit`, which run inside a handout."""

import argparse
import sys
import zipfile
from pathlib import Path

from .answers.validation import NOT_A_GRADE_NOTICE
from .base import SUBMISSION_FORMAT_VERSION, SUBMISSION_ZIP_COMMENT_PREFIX
from .manifest import HANDOUT_DIRECTORY, list_student_notebooks, read_data_files, read_manifest
from .notebooks import UnreadableFileError
from .student.self_check import run_self_check
from .student.student_files import read_student_files
from .supervision.jobs import prefix_data_directory


def _select_notebook(assignment_name: str, requested_path: Path | None) -> Path:
    """Return `requested_path`, or else the handout's only notebook. Exit with a message if there is not exactly one."""
    candidates = [requested_path] if requested_path else list_student_notebooks()
    if len(candidates) > 1:
        file_names = ", ".join(path.name for path in candidates)
        sys.exit(
            f"There are several notebooks here ({file_names}). "
            f"Say which, as in: python -m goodfit check {assignment_name}.ipynb"
        )
    if not candidates or not candidates[0].is_file():
        location = candidates[0] if candidates else f"in {HANDOUT_DIRECTORY}"
        sys.exit(f"There is no notebook {location}. Save yours there, and try again.")
    return candidates[0]


def _write_submission_zip(zip_path: Path, notebook_path: Path) -> None:
    """Write the notebook, the data files and the student's own files to `zip_path`."""
    files = {
        notebook_path.name: notebook_path.read_bytes(),
        **prefix_data_directory(read_data_files()),
        **read_student_files(notebook_path, read_manifest()),
    }
    with zipfile.ZipFile(zip_path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.comment = SUBMISSION_ZIP_COMMENT_PREFIX + str(SUBMISSION_FORMAT_VERSION).encode()
        for name, content in files.items():
            archive.writestr(name, content)


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m goodfit", description="Run your saved notebook as the grader will."
    )
    parser.add_argument("command", choices=["check", "submit"], help="submit also writes the zip to upload")
    parser.add_argument("notebook", nargs="?", type=Path, help="your notebook, if there is more than one here")
    arguments, manifest = parser.parse_args(), read_manifest()
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    notebook_path = _select_notebook(manifest.name, arguments.notebook)
    print(f"Running {notebook_path.name} from top to bottom...", flush=True)
    try:
        messages = run_self_check(notebook_path, manifest)
    except UnreadableFileError as error:
        sys.exit(f"{notebook_path.name} {error}.")
    for level, text in messages:
        print(f"[{level}] {text}")
    error_count = sum(level == "FIX" for level, _ in messages)
    print(f"\n{f'{error_count} to fix' if error_count else 'Nothing to fix'}. {NOT_A_GRADE_NOTICE}")
    if arguments.command == "check":
        sys.exit(1 if error_count else 0)
    zip_path = HANDOUT_DIRECTORY / f"{manifest.name}-submission.zip"
    _write_submission_zip(zip_path, notebook_path)
    print(f"Wrote {zip_path.name}. It is not submitted until you upload it.")


if __name__ == "__main__":
    main()
