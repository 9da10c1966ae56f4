"""Selects the student's own files, which the self-check runs with and the submission includes."""

import os
import re
from pathlib import Path

from ..base import MEGABYTE
from ..manifest import HANDOUT_DIRECTORY, KIT_DIRECTORY, Manifest
from ..notebooks import is_notebook, parse_program

_QUOTED_TEXT_PATTERN = re.compile(r"""(?<=["'])[^"'\n\0]{1,200}(?=["'])""")


def read_student_files(notebook_path: Path, manifest: Manifest) -> dict[str, bytes]:
    """Return the handout directory's other .py files, and the files in it that the code names, by relative path.

    A named file is omitted if it would bring the submission over the grader's size limit.
    """
    module_paths = [path for path in sorted(HANDOUT_DIRECTORY.glob("*.py")) if not path.samefile(notebook_path)]
    files = {path.name: path.read_bytes() for path in module_paths}
    sources = parse_program(notebook_path.name, notebook_path.read_bytes()).cells
    sources = sources + [content.decode(errors="replace") for content in files.values()]
    data_paths = [HANDOUT_DIRECTORY / "data" / name for name in manifest.data]
    included_paths = [path for path in (notebook_path.resolve(), *module_paths, *data_paths) if path.is_file()]
    remaining_bytes = manifest.limits.file_mb * MEGABYTE - sum(path.stat().st_size for path in included_paths)
    named_paths = _find_named_paths("\n".join(sources)) - set(included_paths)
    for size, path in sorted((path.stat().st_size, path) for path in named_paths):
        remaining_bytes -= size
        if remaining_bytes >= 0:
            files[path.relative_to(HANDOUT_DIRECTORY).as_posix()] = path.read_bytes()
    return files


def _find_named_paths(source: str) -> set[Path]:
    """Return the student's files in the handout directory whose path is in quotes in `source`."""
    candidates = (HANDOUT_DIRECTORY / text for text in set(_QUOTED_TEXT_PATTERN.findall(source)))
    # Unlike `Path.is_file`, `isfile` raises no error for text that is not a valid path.
    paths = {path.resolve() for path in candidates if os.path.isfile(path)}  # noqa: PTH113
    return {
        path
        for path in paths
        if path.is_relative_to(HANDOUT_DIRECTORY)
        and not path.is_relative_to(KIT_DIRECTORY)
        and not is_notebook(path.name)
    }
