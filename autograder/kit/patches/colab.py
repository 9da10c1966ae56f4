"""Stubs for `google.colab`, so that a notebook written in Colab runs unchanged."""

import sys
from collections.abc import Collection
from pathlib import Path
from types import ModuleType
from typing import Any

from ..base import do_nothing
from .data_paths import index_data_files


def install_colab_stubs(directory: Path, data_paths: Collection[str] | None = None) -> None:
    """Register `google.colab.drive` and `google.colab.files`. `files.upload()` returns the data in `directory`."""

    def upload_data_files(*args: Any, **kwargs: Any) -> dict[str, bytes]:
        return {path.name: path.read_bytes() for path in index_data_files(directory, data_paths).values()}

    drive = _register_module("google.colab.drive", mount=do_nothing, flush_and_unmount=do_nothing)
    files = _register_module("google.colab.files", upload=upload_data_files, download=do_nothing)
    _register_module("google", colab=_register_module("google.colab", drive=drive, files=files))


def _register_module(name: str, **attributes: Any) -> ModuleType:
    """Set `attributes` on the module `name`, creating it if it is not imported, and return it."""
    module = sys.modules.setdefault(name, ModuleType(name))
    vars(module).update(attributes)
    return module
