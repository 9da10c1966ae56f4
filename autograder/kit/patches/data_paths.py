"""Redirects paths that exist only on a student's own machine to the files in the working directory."""

import builtins
import functools
import io
import os
import shutil
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import seaborn as sns

from ..base import do_nothing, normalize_file_name

_READER_FUNCTIONS = ((pd, "read_csv"), (pd, "read_table"), (np, "loadtxt"), (np, "genfromtxt"))
_OPEN_FUNCTIONS = ((builtins, "open"), (io, "open"))
_PATH_PARAMETERS = ("filepath_or_buffer", "fname", "file")
_REDIRECTED_WRITES_DIRECTORY = ".redirected"


def index_data_files(directory: Path, data_paths: Collection[str] | None) -> dict[str, Path]:
    """Return the released data by lowercase file name: `data_paths` or, if that is None, the CSV files in data/."""
    paths = directory.glob("data/*.csv") if data_paths is None else (directory / path for path in data_paths)
    return {path.name.lower(): path for path in sorted(paths)}


def list_files(directory: Path) -> list[Path]:
    """Return the files in `directory` and below."""
    return [Path(parent, name) for parent, _, names in os.walk(directory) for name in names]


class _PathRedirector:
    """Maps the paths in a student's code to paths in `directory`."""

    def __init__(self, directory: Path, data_paths: Collection[str] | None, add_note: Callable[[str], None]) -> None:
        self._directory, self._data_paths, self._add_note = directory, data_paths, add_note
        self._written_files: dict[str, Path] = {}
        self._provided_files: dict[str, list[Path]] = {}
        for path in list_files(directory):
            self._provided_files.setdefault(normalize_file_name(path.name), []).append(path)

    def redirect_read(self, source: Any) -> Any:
        """Return the data file, or else the only file, that has the name of a `source` that the grader lacks."""
        if not isinstance(source, str | Path):
            return source
        if str(source) in self._written_files:
            return str(self._written_files[str(source)])
        path = self._find_replacement(source)
        if path is None:
            return source
        name = path.relative_to(self._directory).as_posix()
        self._add_note(f"Your code reads `{source}`, which the grader does not have, so it read your `{name}`.")
        return str(path)

    def _find_replacement(self, source: str | Path) -> Path | None:
        name = normalize_file_name(str(source))
        if name.endswith(".csv") and (data_path := index_data_files(self._directory, self._data_paths).get(name)):
            return None if os.path.isfile(source) and _is_inside(source, self._directory) else data_path  # noqa: PTH113
        # A library's own file can have the name of a student's file, so an existing path is never replaced.
        paths = self._provided_files.get(name, [])
        if len(paths) != 1 or name.endswith(".py") or os.path.exists(source) or not paths[0].exists():  # noqa: PTH110
            return None
        return paths[0]

    def redirect_write(self, target: Any, error: OSError) -> Any:
        """Return a writable path in place of `target`, or raise `error`, which opening it raised."""
        if not isinstance(target, str | Path):
            raise error
        path = Path(target).resolve()
        is_new_temporary_file = path.parent in (Path("/tmp"), self._directory.parent) and not os.path.exists(path)  # noqa: PTH110
        if not (isinstance(error, FileNotFoundError) or is_new_temporary_file):
            raise error
        if not path.is_relative_to(self._directory):
            path = self._directory.joinpath(_REDIRECTED_WRITES_DIRECTORY, *path.parts[1:])
            self._written_files[str(target)] = path
        path.parent.mkdir(parents=True, exist_ok=True)
        return str(path)


def install_data_path_redirects(
    directory: Path, add_note: Callable[[str], None], data_paths: Collection[str] | None = None
) -> None:
    """Patch the functions that open files, so that the paths of a student's own machine work in `directory`.

    Reading a missing path opens the file of the same name, and `add_note` receives a note for the student. Writing
    creates the missing directories, inside `directory`. This also restricts `os.chdir` to `directory`, and makes
    `shutil` copy files without their metadata. `data_paths` is passed to `index_data_files`.
    """
    redirector = _PathRedirector(directory, data_paths, add_note)

    def wrap_function(function: Callable[..., Any], has_mode: bool) -> Callable[..., Any]:
        def call_with_path(redirect: Callable[[Any], Any], args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
            redirected_kwargs = {key: redirect(kwargs[key]) for key in _PATH_PARAMETERS if key in kwargs}
            return function(*map(redirect, args[:1]), *args[1:], **kwargs | redirected_kwargs)

        @functools.wraps(function)
        def call_redirected(*args: Any, **kwargs: Any) -> Any:
            mode = (args[1] if len(args) > 1 else kwargs.get("mode")) if has_mode else None
            if not (isinstance(mode, str) and set(mode) & set("wax")):
                return call_with_path(redirector.redirect_read, args, kwargs)
            try:
                return function(*args, **kwargs)
            except (FileNotFoundError, PermissionError) as error:
                return call_with_path(functools.partial(redirector.redirect_write, error=error), args, kwargs)

        return call_redirected

    for module, function_name in (*_READER_FUNCTIONS, *_OPEN_FUNCTIONS):
        setattr(module, function_name, wrap_function(getattr(module, function_name), function_name == "open"))
    pd.io.common.check_parent_directory = do_nothing  # pandas would raise an error before it calls `open`.
    sns.load_dataset = lambda name, *args, **kwargs: pd.read_csv(f"{name}.csv")
    _restrict_chdir(directory)
    # The sandbox denies changes to a file's mode and timestamps, which would make `shutil.copy` fail.
    shutil.copymode = shutil.copystat = do_nothing


def _is_inside(path: Any, directory: Path) -> bool:
    return Path(path).resolve().is_relative_to(directory)


def _restrict_chdir(directory: Path) -> None:
    """Make `os.chdir` ignore any target that is not an existing directory inside `directory`."""
    original_chdir = os.chdir

    def chdir_if_inside(path: Any) -> None:
        if os.path.isdir(path) and _is_inside(path, directory):  # noqa: PTH112
            original_chdir(path)

    os.chdir = chdir_if_inside
