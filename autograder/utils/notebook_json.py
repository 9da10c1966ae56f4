"""Serializes notebooks. nbformat is not used, since it is slow to import and gives cells random ids."""

import json
from collections.abc import Callable, Iterable

_METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def build_notebook(
    cells: Iterable[tuple[str, str]], *, build_metadata: Callable[[str], dict[str, str]] = lambda source: {}
) -> bytes:
    """Return an nbformat 4.5 notebook from (cell_type, source) pairs. The same cells give the same bytes.

    `build_metadata` returns a cell's metadata, given its source.
    """
    notebook = {
        "cells": [
            {
                "cell_type": cell_type,
                "id": f"cell-{index}",
                "metadata": build_metadata(source),
                "source": source.splitlines(keepends=True),
            }
            | ({"execution_count": None, "outputs": []} if cell_type == "code" else {})
            for index, (cell_type, source) in enumerate(cells)
        ],
        "metadata": _METADATA,
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(notebook, indent=1, ensure_ascii=False).encode() + b"\n"
