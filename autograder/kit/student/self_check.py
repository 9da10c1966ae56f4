"""Runs a student's saved notebook with the grader's own runner, and reports anything that would cost points."""

import importlib.util
import io
import re
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Literal

import numpy as np
import pandas as pd

from ..answers.validation import validate_run_answer
from ..answers.written_cells import add_written_cells_to_record
from ..manifest import Manifest, read_data_files
from ..notebooks import is_notebook, list_cells, parse_notebook, parse_program
from ..protocol import ExecutionRecord, Program, Run
from ..requirements import AVAILABLE_MODULES
from ..starter import Starter
from ..supervision.jobs import build_job
from .local_executor import execute_locally
from .student_files import read_student_files
from .versions import list_version_differences

SelfCheckMessage = tuple[Literal["OK", "FIX", "NOTE"], str]
"""A message's level and text."""


def run_self_check(notebook_path: Path, manifest: Manifest) -> list[SelfCheckMessage]:
    """Run the notebook with only the data files and the student's own files, and return the messages to show."""
    content = notebook_path.read_bytes()
    program = parse_program(notebook_path.name, content)
    student_files, data_files = read_student_files(notebook_path, manifest), read_data_files()
    messages = list(_check_execution_order(content)) if is_notebook(notebook_path.name) else []
    messages += [("NOTE", difference.format_message()) for difference in list_version_differences()]
    if len(data_files) < len(manifest.data):
        return [
            *messages,
            ("FIX", "Your data are not in the data directory. Fill in the notebook's first cell, and run it."),
        ]
    job = build_job(
        program,
        manifest.questions,
        {spec.name: spec.examples for spec in manifest.questions},
        data_files=data_files,
        holdout_files={name: _perturb_csv(csv_content) for name, csv_content in data_files.items()},
        modules=student_files,
        limits=manifest.limits,
    )
    record, deprecation_messages = execute_locally(job)
    if manifest.starter:
        starter = Starter(manifest.starter)
        record = add_written_cells_to_record(record, manifest.questions, notebook_path.name, content, starter)
    return [
        *messages,
        *_describe_errors_and_notes(record.first),
        *(("FIX", message) for message in deprecation_messages),
        *_check_imports(program, student_files),
        *_check_answers(manifest, record, data_files),
    ]


def _check_execution_order(content: bytes) -> Iterator[SelfCheckMessage]:
    """Yield a note if the saved notebook's cells were never run, or were run out of order."""
    cells = [cell for cell in list_cells(parse_notebook(content)) if cell.get("cell_type") == "code"]
    execution_counts = [cell["execution_count"] for cell in cells if isinstance(cell.get("execution_count"), int)]
    if not execution_counts:
        yield "NOTE", "No cell in the saved file has been run, so your latest work may be unsaved. Save the notebook."
    elif execution_counts != sorted(execution_counts):
        yield (
            "NOTE",
            "Your cells were last run out of order. They are graded from top to bottom, so use Restart and Run All.",
        )


def _describe_errors_and_notes(run: Run) -> Iterator[SelfCheckMessage]:
    for error in run.cell_errors:
        hint = " Use only the packages in requirements.txt." if error.type == "ModuleNotFoundError" else ""
        yield (
            "FIX",
            f"Code cell {error.cell} failed at `{error.line}`. {error.type}: {error.message.rstrip('.')}.{hint}",
        )
    for note in run.notes:
        yield "NOTE", note


def _check_imports(program: Program, modules: Mapping[str, bytes]) -> Iterator[SelfCheckMessage]:
    """Yield an error for each imported package that is installed here but may be missing on the grader."""
    imported_names = set(re.findall(r"(?m)^\s*(?:import|from)\s+(\w+)", "\n".join(program.cells)))
    for name in sorted(imported_names - AVAILABLE_MODULES - sys.stdlib_module_names):
        if f"{name}.py" not in modules and importlib.util.find_spec(name):
            yield "FIX", f"You import {name}, which the grader may not have. Use only the packages in requirements.txt."


def _check_answers(
    manifest: Manifest, record: ExecutionRecord, data_files: Mapping[str, bytes]
) -> Iterator[SelfCheckMessage]:
    """Yield the result of each answer's format validation, and a note if the answer appears to be hardcoded."""
    for spec in manifest.questions:
        is_valid, message = validate_run_answer(spec, record.first, data_files)
        yield "OK" if is_valid else "FIX", message
        if is_valid and record.is_unchanged_on_holdout(spec.name):
            yield "NOTE", f"`{spec.name}` stays the same when the data change. If you hardcoded it, compute it instead."


def _perturb_csv(content: bytes) -> bytes:
    """Return holdout data: the continuous columns get noise, and one row is dropped so that counts change too."""
    table, rng = pd.read_csv(io.BytesIO(content)), np.random.default_rng(0)
    for column_name in table.select_dtypes("number"):
        if table[column_name].nunique() > min(10, len(table) - 1):
            table[column_name] = table[column_name] * rng.uniform(0.9, 1.1, len(table))
    return table.drop(index=table.dropna().index[-1:] if len(table) > 5 else []).to_csv(index=False).encode()
