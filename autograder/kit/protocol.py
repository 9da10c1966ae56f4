"""The messages between a supervisor and a student's process, and the records that are built from them.

The supervisor sends one `ExecutionRequest`. The process replies with `Event`s, one line of JSON each. After its
`DoneEvent`, it may be sent one `RerunRequest`.

`ExecutionRecord` and the models inside it are stored in gradebooks, so their field names and `type` tags change only
with a migration. This module imports no scientific library.
"""

import hashlib
from functools import cached_property
from typing import Annotated, Any, Literal

from pydantic import (
    ConfigDict,
    Field,
    PositiveFloat,
    SerializerFunctionWrapHandler,
    field_serializer,
    field_validator,
    model_validator,
)

from .answers.figure_models import FigureAnswer
from .answers.models import Answer, BoundedText, MissingAnswer, NumericAnswer, TextAnswer
from .base import FrozenModel
from .call_arguments import Argument
from .requirements import is_module_installed

Call = list[Argument]
"""The arguments of one call of a student's function."""

CaptureTime = Literal["checked", "final"]
"""When a value was captured: at the last `check` call that named it, or at the end of the run."""


class Limits(FrozenModel):
    """Resource limits for one submission.

    Attributes:
        cell_seconds: CPU time for one cell.
        submission_seconds: CPU time for one run.
        memory_mb: Memory in addition to that of the preloaded libraries.
        written_mb: Total size of all writes to disk.
        file_mb: Size of one file.
    """

    cell_seconds: PositiveFloat = 10
    submission_seconds: PositiveFloat = 60
    memory_mb: PositiveFloat = 2048
    written_mb: PositiveFloat = 100
    file_mb: PositiveFloat = 50

    @model_validator(mode="before")
    @classmethod
    def _drop_obsolete_key(cls, fields: Any) -> Any:
        """Ignore `output_mb`, which is in the settings, manifests and execution records written by version 0.2."""
        if isinstance(fields, dict):
            return {key: value for key, value in fields.items() if key != "output_mb"}
        return fields


class Program(FrozenModel):
    """A submission's code. A script has one entry in `cells`, and each top-level statement counts as a cell."""

    cells: list[str]
    is_script: bool = False


class OtterSuite(FrozenModel):
    """The source of each test file of an otter assignment, and the settings that affect how it runs."""

    tests: dict[str, str]
    seed: int | None = None
    seed_variable: str | None = None


class CellError(FrozenModel):
    """An exception in a cell, or a limit that it exceeded.

    Attributes:
        cell: The cell's number, as Jupyter shows it after Restart and Run All.
        line: The first source line of the failed statement.
    """

    cell: int
    type: BoundedText
    message: BoundedText
    line: BoundedText = ""

    def format_message(self) -> str:
        """Return the cell number, error type and message as one string."""
        return f"Cell {self.cell}, {self.type}: {self.message}"


class ReadyEvent(FrozenModel):
    """The process has started. No student code has run yet, so this is the last event that can be trusted."""

    type: Literal["ready"] = "ready"


class StepEvent(FrozenModel):
    """The process is about to parse a cell, execute a statement or capture an answer.

    Attributes:
        cell: The cell's number, or 0 for a capture.
        statement: The statement's number in the cell, or 0 for parsing. For a capture, 0 is the final value and 1 is
            the checked value.
        line: The statement's first source line.
        answer: The name of the answer to capture.
    """

    type: Literal["step"] = "step"
    cell: int = 0
    statement: int = 0
    line: BoundedText = ""
    answer: BoundedText | None = None


class CellErrorEvent(FrozenModel):
    """A cell raised an exception."""

    type: Literal["failed"] = "failed"
    error: CellError


class AnswerCapturedEvent(FrozenModel):
    """The value of one answer."""

    type: Literal["captured"] = "captured"
    name: BoundedText
    capture_time: CaptureTime
    answer: Answer


class NoteEvent(FrozenModel):
    """A note for the student."""

    type: Literal["noted"] = "noted"
    text: BoundedText


class MissingModuleEvent(FrozenModel):
    """An import did not find a module. The student's code or a library may have caught the error."""

    type: Literal["missing_module"] = "missing_module"
    name: BoundedText


class IdentityClaimedEvent(FrozenModel):
    """The arguments of the notebook's `start` call, which say whose data it uses. `handout` is a variant hash."""

    type: Literal["claimed"] = "claimed"
    student_id: BoundedText = ""
    handout: BoundedText = ""


class OutOfMemoryEvent(FrozenModel):
    """The process raised MemoryError and is exiting."""

    type: Literal["out_of_memory"] = "out_of_memory"


class DoneEvent(FrozenModel):
    """The run is complete. `last_assignment_cells` maps each answer to the cell that last assigned it."""

    type: Literal["done"] = "done"
    last_assignment_cells: dict[BoundedText, int] = Field(default_factory=dict)


Event = Annotated[
    ReadyEvent
    | StepEvent
    | CellErrorEvent
    | AnswerCapturedEvent
    | NoteEvent
    | MissingModuleEvent
    | IdentityClaimedEvent
    | OutOfMemoryEvent
    | DoneEvent,
    Field(discriminator="type"),
]


class ExecutionRequest(FrozenModel):
    """A program to run, and the answers to capture from it.

    Attributes:
        wanted: The name of each answer to capture, with the calls to make if it is a function.
        skip: The steps to omit, because an earlier process run was stopped in them.
        last_cell: The number of the last cell to run, or None to run all cells.
        data_paths: The files that are released data, or None for all the CSV files in data/.
        otter: The tests to run in place of capturing variables, for an otter assignment.
        question_types: The question type of each answer, which selects how it is captured. An answer with no entry
            uses the default capture. This field is not stored.
    """

    program: Program
    wanted: dict[str, list[Call]]
    limits: Limits = Limits()
    skip: list[StepEvent] = Field(default_factory=list)
    last_cell: int | None = None
    data_paths: list[str] | None = None
    otter: OtterSuite | None = None
    question_types: dict[str, str] = Field(default_factory=dict)


class RerunRequest(FrozenModel):
    """A request to overwrite `files` and recompute `answer_names`, skipping statements that they do not depend on."""

    files: dict[str, str]
    answer_names: list[str]
    last_cell: int


class Run(FrozenModel):
    """The result of one complete pass over a program.

    Attributes:
        checked: Each answer's value at the last `check` call that named it.
        final: Each answer's value at the end of the run.
        last_set_in: The number of the cell that last assigned each answer.
        stopped_steps: The steps that exceeded a limit or crashed the process.
        claim: The identity that the notebook passed to `start`.
        missing_modules: The modules that an import did not find.
    """

    # Runs stored by version 0.2 have an "output" key. A validator that dropped only that key would first convert
    # the whole JSON document to Python objects. No student process sends this model, so it can be lenient.
    model_config = ConfigDict(extra="ignore")

    checked: dict[str, Answer]
    final: dict[str, Answer]
    cell_errors: list[CellError] = Field(default_factory=list)
    notes: list[str] = Field(default_factory=list)
    last_set_in: dict[str, int] = Field(default_factory=dict)
    stopped_steps: list[StepEvent] = Field(default_factory=list)
    claim: IdentityClaimedEvent = Field(default_factory=IdentityClaimedEvent)
    missing_modules: list[str] = Field(default_factory=list)

    def find_answer(self, name: str, capture_time: CaptureTime) -> Answer | None:
        """Return the value of `name` at `capture_time`, or None if it was not captured then."""
        return (self.final if capture_time == "final" else self.checked).get(name)

    def get_answer_values(self, name: str, *, final_only: bool) -> dict[CaptureTime, Answer]:
        """Return the final value of `name` and, unless `final_only`, its checked value if that differs."""
        final, checked = self.final.get(name), self.checked.get(name)
        if final is None:  # The run was stopped before the final capture.
            return {"checked": checked} if checked else {"final": MissingAnswer()}
        if checked is None or checked == final or final_only:
            return {"final": final}
        return {"final": final, "checked": checked}


class Job(FrozenModel):
    """The input for executing one submission. It is not stored.

    Attributes:
        files: The content of the working directory, by relative path.
        holdout_files: The entries that replace those of `files` in the holdout run.
        numeric_names: The answers that the holdout run captures again.
    """

    request: ExecutionRequest
    files: dict[str, bytes]
    holdout_files: dict[str, bytes]
    numeric_names: list[str]

    def compute_files_hash(self) -> str:
        """Return a hash of the paths and contents of `files` and `holdout_files`."""
        file_hashes = [
            {path: hashlib.sha256(files[path]).digest() for path in sorted(files)}
            for files in (self.files, self.holdout_files)
        ]
        return hashlib.sha256(repr(file_hashes).encode()).hexdigest()


class ExecutionRecord(FrozenModel):
    """Both runs of a job. The gradebook stores this, so that changed checks can be applied without running code.

    Attributes:
        numeric: The job's `numeric_names`.
        first: The primary run.
        second: The holdout run, or None if the job had no holdout data or no numeric answer had a value.
        files_hash: The hash of the job's files, or "" in format 1.
    """

    format: Literal[1, 2] = 2
    request: ExecutionRequest
    numeric: list[str]
    first: Run
    second: Run | None
    files_hash: str = ""

    @field_validator("request")
    @classmethod
    def _clear_question_types(cls, request: ExecutionRequest) -> ExecutionRequest:
        """Make a record equal to its stored copy, which has no `question_types`."""
        return request.model_copy(update={"question_types": {}}) if request.question_types else request

    @field_serializer("request", mode="wrap")
    def _serialize_request(self, request: ExecutionRequest, serialize: SerializerFunctionWrapHandler) -> Any:
        """Omit `question_types`, which is not a key of format 1."""
        return {key: value for key, value in serialize(request).items() if key != "question_types"}

    @cached_property
    def computed_names(self) -> set[str]:
        """The names of the answers whose value changed on the holdout data."""
        if self.second is None:
            return set()
        return {
            name
            for primary, holdout in ((self.first.final, self.second.final), (self.first.checked, self.second.checked))
            for name, answer in holdout.items()
            if isinstance(answer, NumericAnswer | TextAnswer)
            and isinstance(primary.get(name), type(answer))
            and answer != primary[name]
        }

    def is_unchanged_on_holdout(self, name: str, capture_time: CaptureTime = "final") -> bool:
        """Return True if the value of `name` at `capture_time` was exactly the same on the holdout data."""
        primary_value = self.first.find_answer(name, capture_time)
        holdout_values = (self.second.final.get(name), self.second.checked.get(name)) if self.second else ()
        return (
            isinstance(primary_value, NumericAnswer | TextAnswer)
            and primary_value in holdout_values
            and name not in self.computed_names
        )

    def is_reusable_for(self, job: Job) -> bool:
        """Return True if this record holds everything that executing `job` would capture."""
        stored, requested = self.request, job.request
        return (
            self.format == 2  # The runner of format 1 failed on some correct code, and captured less of each answer.
            and (stored.program, stored.otter) == (requested.program, requested.otter)
            and all(stored.wanted.get(name) == calls for name, calls in requested.wanted.items())
            and set(job.numeric_names) <= set(self.numeric)
            and (stored.limits == requested.limits or not self.first.cell_errors + self.first.stopped_steps)
            and self.files_hash == job.compute_files_hash()
            # A package that lacks a name may have been upgraded, and one that was missing may have been installed.
            and not any(error.type == "ImportError" for error in self.first.cell_errors)
            and not any(map(is_module_installed, self.first.missing_modules))
            and not any(
                isinstance(answer, FigureAnswer) and answer.capture_error
                for answer in (*self.first.checked.values(), *self.first.final.values())
            )
        )
