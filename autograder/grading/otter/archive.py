"""Reads an otter autograder zip, and the notebooks that `otter assign` wrote with it."""

import io
import json
import re
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any

from autograder.errors import GoodfitError
from autograder.kit.base import MEGABYTE
from autograder.kit.notebooks import Cell, UnreadableFileError, decode_script, parse_cells
from autograder.utils.archives import ZipReader, build_zip, is_zip

_STARTER_DIRECTORY = "student"


@dataclass(frozen=True)
class OtterArchive:
    """The contents of an autograder zip.

    Attributes:
        config: The settings in otter_config.json.
        tests: The source of each test file, by name.
        support_files: The files for a submission's working directory, by relative path.
        notebooks: The cells of each of the instructor's notebooks.
        starter: The cells of the notebook that students received, if the zip has it.
        has_assignment_notebook: Whether one of `notebooks` is not a support file.
    """

    config: dict[str, Any]
    tests: dict[str, str]
    support_files: dict[str, bytes]
    notebooks: list[list[Cell]]
    starter: list[Cell] | None
    has_assignment_notebook: bool


def read_archive(path: Path) -> bytes:
    """Return the zip at `path`. If it is where `otter assign` wrote it, add the student and master notebooks.

    otter's zip has only the tests. The manual questions and their points are in those notebooks.
    """
    content, directory = path.read_bytes(), path.resolve().parent
    if directory.name != "autograder" or not is_zip(content):
        return content
    notebooks = {}
    for starter_path in sorted(directory.parent.glob(f"{_STARTER_DIRECTORY}/*.ipynb")):
        if (directory / starter_path.name).is_file():  # A support notebook has no solution next to the zip.
            notebooks[f"{_STARTER_DIRECTORY}/{starter_path.name}"] = starter_path
            notebooks[f"master/{starter_path.name}"] = directory.parent.parent / starter_path.name
    try:
        existing_paths = _open_zip(content).file_sizes
    except UnreadableFileError as error:
        raise GoodfitError(f"{path} {error}.") from error
    added_files = {
        name: _read_without_outputs(notebook_path)
        for name, notebook_path in notebooks.items()
        if name not in existing_paths and notebook_path.is_file()
    }
    return build_zip(added_files, base_zip=content) if added_files else content


def parse_archive(content: bytes) -> OtterArchive:
    """Parse an autograder zip or an instructor's notebook. Raise UnreadableFileError or ValueError if it is invalid."""
    files = _open_zip(content).read_all_files() if is_zip(content) else {"tests.ipynb": content}
    notebooks = _parse_notebooks(files)
    return OtterArchive(
        config=json.loads(files.get("otter_config.json", "{}")),
        tests=_extract_tests(files),
        support_files={
            path.removeprefix("files/"): file for path, file in files.items() if path.startswith(("files/", "tests/"))
        },
        notebooks=list(notebooks.values()),
        starter=next((cells for path, cells in notebooks.items() if path.startswith(f"{_STARTER_DIRECTORY}/")), None),
        has_assignment_notebook=any(not path.startswith("files/") for path in notebooks),
    )


def _open_zip(content: bytes) -> ZipReader:
    return ZipReader(io.BytesIO(content), max_bytes=2048 * MEGABYTE, max_files=20_000)


def _parse_notebooks(files: dict[str, bytes]) -> dict[str, list[Cell]]:
    """Return the cells of each notebook that may define the assignment, with any master notebook first."""
    paths = [path for path in files if re.fullmatch(r"([^/]+/)?[^/]+\.ipynb", path)]
    notebooks = {}
    for path in sorted(paths, key=lambda path: (path.startswith("files/"), path.startswith(f"{_STARTER_DIRECTORY}/"))):
        try:
            notebooks[path] = parse_cells(path, files[path])[0]
        except UnreadableFileError as error:
            if not path.startswith("files/"):  # A support file can have any content.
                raise UnreadableFileError(f"{path} {error}") from error
    return notebooks


def _read_without_outputs(path: Path) -> bytes:
    """Return the notebook's cells and otter's metadata, so that running or saving it does not change the assignment."""
    try:
        cells, _ = parse_cells(path.name, path.read_bytes())
    except UnreadableFileError as error:
        raise GoodfitError(f"{path} {error}.") from error
    documents = [
        {
            "cell_type": "code" if cell.is_code else "markdown",
            "source": cell.source,
            "metadata": {key: cell.metadata[key] for key in ("editable", "otter", "tags") if key in cell.metadata},
        }
        for cell in cells
    ]
    return json.dumps({"cells": documents}).encode()


def _extract_tests(files: dict[str, bytes]) -> dict[str, str]:
    """Return the source of each test file or, if there are none, of each test in the instructor's notebook."""
    tests = {
        PurePosixPath(path).stem: decode_script(content)
        for path, content in files.items()
        if re.fullmatch(r"tests/[^/]+\.py", path)
    }
    for content in [] if tests else [content for path, content in files.items() if path.endswith(".ipynb")]:
        for name, test in json.loads(content).get("metadata", {}).get("otter", {}).get("tests", {}).items():
            tests[name] = f"OK_FORMAT = False\n{test}" if isinstance(test, str) else f"test = {test!r}"
    return tests
