"""Functions and constants that many test modules share."""

import csv
import io
import os
import subprocess
import sys
import time
import zipfile
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from typer.testing import CliRunner

from autograder.catalog.paths import BUILT_IN_ROOT, get_assignment_source, list_assignment_names
from autograder.cli.main import app
from autograder.course.directory import Course
from autograder.variants.generation import create_evaluator
from autograder.workflows.demo_data import convert_script_to_notebook
from autograder.workflows.grader_factory import get_variant, resolve_assignment

PROJECT_ROOT = Path(__file__).parents[1]
BIN_DIRECTORY = Path(sys.executable).parent
ASSIGNMENT_NAMES = list_assignment_names(BUILT_IN_ROOT)
ROSTER_CSV = (
    "student_id,name,email\n0012,Ann Lee,ann@example.org\ns2,Bø Núñez,bo@example.org\ns3,李 明,li@example.org\n"
)
WRITTEN_QUESTION = (
    '\n\nfrom autograder.checks import written\n\n\n@written(points=2)\ndef reflection() -> None:\n    """Say why."""\n'
)


def get_built_in_source(assignment_name):
    return get_assignment_source(BUILT_IN_ROOT, assignment_name)


def edit_solution(assignment_name, *replacements):
    """Return the solution's code. `replacements` alternates old and new text."""
    code = get_built_in_source(assignment_name).read_solution()
    for old_text, new_text in zip(replacements[::2], replacements[1::2], strict=True):
        assert old_text in code, old_text
        code = code.replace(old_text, new_text)
    return code


def append_cell_to_solution(assignment_name, code):
    """Return the solution without its `check` calls, followed by one more cell."""
    return edit_solution(assignment_name).replace("check(", "print(") + f"\n# %%\n{code}\n"


# For `quadratic`, these score 10 and 8 out of 10.
CORRECT_NOTEBOOK = convert_script_to_notebook(edit_solution("quadratic"))
PARTLY_CORRECT_NOTEBOOK = convert_script_to_notebook(
    edit_solution("quadratic", 'fit_plot.set(xlabel="x", ylabel="y")', "fit_plot = None")
)


@cache
def get_built_in_assignment(assignment_name):
    return resolve_assignment(assignment_name).load_assignment()


@cache
def get_built_in_variant(assignment_name, seed=1):
    return get_variant(resolve_assignment(assignment_name), seed=seed)


def create_built_in_evaluator(assignment_name, seed=1):
    return create_evaluator(get_built_in_assignment(assignment_name), get_built_in_variant(assignment_name, seed))


def get_penalized_question_names(submission_result):
    assert submission_result.status == "graded", submission_result.message
    return {result.name for result in submission_result.questions if result.is_penalized}


def get_question_results(submission_result):
    return {result.name: result for result in submission_result.questions}


def create_zip(files):
    """Return a ZIP written by `zipfile` directly, so that it is independent of the code under test."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def extract_zip(source, output_directory=None):
    """Return the files of a ZIP, given its bytes or its path, and optionally write them to `output_directory`."""
    with zipfile.ZipFile(io.BytesIO(source) if isinstance(source, bytes) else source) as archive:
        if output_directory is not None:
            archive.extractall(output_directory)
        return {name: archive.read(name) for name in archive.namelist()}


def run_process(*command, check=True, env=None, **options):
    """Run a subprocess, with this environment's programs first on PATH."""
    env = os.environ | {"PATH": f"{BIN_DIRECTORY}:{os.environ['PATH']}"} | (env or {})
    completed = subprocess.run(list(map(str, command)), capture_output=True, text=True, env=env, timeout=300, **options)
    assert not check or completed.returncode == 0, completed.stdout[-3000:] + completed.stderr[-3000:]
    return completed


def wait_until(condition):
    """Return the first truthy value of `condition()`. The timeout only keeps a broken test from hanging."""
    deadline = time.monotonic() + 120
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition was still false after 120 seconds"
        time.sleep(0.02)
    return value


def invoke_command(*arguments, expected_exit_code=0):
    """Run `goodfit` in this process, and return its stdout and stderr. A GoodfitError propagates."""
    invocation = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert invocation.exit_code == expected_exit_code, invocation.output
    return invocation.output


@dataclass(frozen=True)
class CourseDriver:
    """Operates a course directory, which must be the working directory, as its staff would."""

    root: Path
    run_command = staticmethod(invoke_command)

    @property
    def course(self):
        """The course, with its current settings."""
        return Course(self.root)

    def write_file(self, relative_path, content):
        path = self.root / relative_path
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def edit_file(self, relative_path, old_text, new_text):
        text = (self.root / relative_path).read_text()
        assert old_text in text, old_text
        self.write_file(relative_path, text.replace(old_text, new_text, 1))

    def append_to_file(self, relative_path, text):
        self.write_file(relative_path, (self.root / relative_path).read_text() + text)

    def write_assignment_settings(self, text, assignment_name="quadratic"):
        header = f'format = 1\ntime_zone = "America/New_York"\n[assignments.{assignment_name}]'
        self.write_file("course.toml", f"{header}\n{text}\n")

    def grade_files(self, files, assignment_name="quadratic", *options):
        """Write `files` to a new directory, inbox-0, inbox-1, ..., and run `grade` on it."""
        directory_name = f"inbox-{len(list(self.root.glob('inbox-*')))}"
        for file_name, content in files.items():
            self.write_file(f"{directory_name}/{file_name}", content)
        return self.run_command("grade", assignment_name, directory_name, *options)

    def export_rows(self, assignment_name="quadratic"):
        """Return the rows of the CSV export, by student id."""
        self.run_command("export", assignment_name, "--to", "csv", "--out", "grades.csv")
        return {row["student_id"]: row for row in csv.DictReader(io.StringIO((self.root / "grades.csv").read_text()))}

    def export_grades(self, assignment_name="quadratic"):
        """Return each student's score, or their status if they have none."""
        rows = self.export_rows(assignment_name)
        return {student_id: float(row["score"]) if row["score"] else row["status"] for student_id, row in rows.items()}

    def read_feedback_page(self, student_id, assignment_name="quadratic"):
        return self.course.get_feedback_path(assignment_name, student_id).read_text()
