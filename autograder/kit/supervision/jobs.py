"""Builds and executes a job: the primary run on the student's data, and the holdout run on other data.

This module imports no scientific library.
"""

from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath

from ..answers.models import Answer, NumericAnswer, TextAnswer
from ..base import normalize_file_name
from ..protocol import Call, ExecutionRecord, ExecutionRequest, Job, Limits, Program, RerunRequest, Run
from ..question_spec import QuestionSpec
from .supervisor import ProcessLauncher, Supervisor, run_supervised

_MAX_PATH_BYTES = 200


def build_job(
    program: Program,
    specs: Sequence[QuestionSpec],
    calls: Mapping[str, list[Call]],
    *,
    data_files: Mapping[str, bytes],
    holdout_files: Mapping[str, bytes],
    modules: Mapping[str, bytes],
    limits: Limits,
) -> Job:
    """Return the job that runs `program` and captures an answer for each of `specs`.

    Args:
        program: The submission's code.
        specs: The assignment's questions.
        calls: The calls to make to each function answer, by question name. Other questions need no entry.
        data_files: The student's data, by file name. They are written to `data/`.
        holdout_files: The data for the holdout run, by file name.
        modules: The student's modules and other files, by relative path. One with the name of a data file is omitted,
            so that the released data are read instead.
        limits: The resource limits of each run.
    """
    released_files, data_names = prefix_data_directory(data_files), set(map(normalize_file_name, data_files))
    student_files = {path: content for path, content in modules.items() if normalize_file_name(path) not in data_names}
    request = ExecutionRequest(
        program=program,
        wanted={spec.name: calls.get(spec.name, []) for spec in specs},
        limits=limits,
        data_paths=list(released_files),
        question_types={spec.name: spec.kind for spec in specs},
    )
    return Job(
        request=request,
        files=merge_nonconflicting_files(student_files, released_files),
        holdout_files=prefix_data_directory(holdout_files),
        numeric_names=[spec.name for spec in specs if spec.is_numeric],
    )


def prefix_data_directory(data_files: Mapping[str, bytes]) -> dict[str, bytes]:
    """Return `data_files` with "data/" before each file name."""
    return {f"data/{name}": content for name, content in data_files.items()}


def merge_nonconflicting_files(files: Mapping[str, bytes], reserved: Mapping[str, bytes]) -> dict[str, bytes]:
    """Return all of `reserved`, and each of `files` whose path is valid and conflicts with no file or directory."""
    merged_files = dict(reserved)
    directories = {str(parent) for path in merged_files for parent in PurePosixPath(path).parents}
    for path, content in files.items():
        parents = {str(parent) for parent in PurePosixPath(path).parents}
        has_conflict = path in merged_files or path in directories or not parents.isdisjoint(merged_files)
        if not has_conflict and _is_valid_path(path):
            merged_files[path] = content
            directories |= parents
    return merged_files


def _is_valid_path(path: str) -> bool:
    return path.isprintable() and len(path.encode()) <= _MAX_PATH_BYTES


def execute_job(job: Job, launcher: ProcessLauncher) -> ExecutionRecord:
    """Execute the primary run and, if a numeric answer has a value, the holdout run.

    The holdout run reuses the primary run's process when the result is reliable, and otherwise starts a new one.
    """
    with Supervisor(launcher, job.request) as supervisor:
        primary_run = supervisor.run_request(job.files)

        def build_record(holdout_run: Run | None) -> ExecutionRecord:
            return ExecutionRecord(
                request=job.request,
                numeric=job.numeric_names,
                first=primary_run,
                second=holdout_run,
                files_hash=job.compute_files_hash(),
            )

        names = [
            name for name in job.numeric_names if name in primary_run.last_set_in and _has_value(primary_run, name)
        ]
        if not names or not job.holdout_files:
            return build_record(None)
        last_cell = max(primary_run.last_set_in[name] for name in names)
        # An error changes which statements run, and a student's module may have side effects or keep state.
        has_errors = primary_run.stopped_steps or any(error.cell <= last_cell for error in primary_run.cell_errors)
        if not has_errors and not any(path.endswith(".py") for path in job.files):
            files = {path: content.decode() for path, content in job.holdout_files.items()}
            rerun = supervisor.rerun_in_same_process(RerunRequest(files=files, answer_names=names, last_cell=last_cell))
            if rerun and all(
                _is_rerun_value_reliable(primary_run.final.get(name), rerun.final.get(name)) for name in names
            ):
                return build_record(rerun)
    holdout_request = job.request.model_copy(
        update={"wanted": {name: [] for name in names}, "skip": primary_run.stopped_steps, "last_cell": last_cell}
    )
    return build_record(run_supervised(launcher, holdout_request, job.files | job.holdout_files))


def _has_value(run: Run, name: str) -> bool:
    return any(isinstance(answers.get(name), NumericAnswer | TextAnswer) for answers in (run.final, run.checked))


def _is_rerun_value_reliable(primary_value: Answer | None, rerun_value: Answer | None) -> bool:
    """Return True if a numeric answer changed with the data and kept its shape, or is an integer.

    Any other result could count against the student, so it must be confirmed by a complete run in a new process.
    """
    if not (isinstance(primary_value, NumericAnswer) and isinstance(rerun_value, NumericAnswer)):
        return False
    # An integer, such as a row count, is often the same on the holdout data.
    is_integer = primary_value.shape == () and primary_value.values[0].is_integer()
    return primary_value.shape == rerun_value.shape and (primary_value != rerun_value or is_integer)
