"""`start(...)` and `check("name")`, as a student calls them in a notebook or a terminal."""

import builtins
import contextlib
import sys
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from typing import Any

from ..answers.formats.registry import get_answer_format
from ..answers.formats.written import get_answer_text
from ..answers.models import Answer
from ..answers.validation import NOT_A_GRADE_NOTICE, validate_answer
from ..answers.written_cells import add_written_cells
from ..manifest import Manifest, list_student_notebooks, read_data_files, read_manifest
from ..notebooks import UnreadableFileError
from ..starter import Starter
from .colab_setup import install_grader_versions
from .data_setup import prepare_data_directory
from .deprecations import DEPRECATION_MONITOR
from .versions import list_version_differences


def start(student_id: object = None, name_or_email: str = "", *, handout: str | None = None) -> None:
    """Extract your data from a handout for the whole class. A personal handout already contains them.

    In Colab, this also installs the grader's library versions.

    Args:
        student_id: Your student id, as the class list has it.
        name_or_email: Your full name or your email address, as the class list has it.
        handout: The hash that identifies your data. A personal handout's notebook passes this instead.

    Example:
        >>> start(student_id="1815", name_or_email="Ada Lovelace")
        Your own data are now in the data directory.
    """
    prepare_data_directory(student_id, name_or_email, handout)
    if "google.colab" in sys.modules:
        install_grader_versions()


def check(*names: str) -> None:
    """Print whether each answer has the format that its question asks for. This does not say whether it is right.

    Args:
        names: The names of the answer variables, in quotes. With no names, every answer is checked.

    Example:
        >>> slope = 1.5
        >>> check("slope")
        [OK] `slope` is a number, 1.5.
        This checks format only, not whether an answer is right. It is not your grade.
    """
    print_check_results(sys._getframe(1).f_globals, names)


def print_check_results(namespace: Mapping[str, Any], names: Sequence[object]) -> None:
    """Print the result for each of `names`, or for every answer, and the calls that the grader may reject."""
    for name in names or [spec.name for spec in read_manifest().questions]:
        is_valid, message = _validate_variable(namespace, name)
        print(f"[{'OK' if is_valid else 'FIX'}] {message}")
    for message in DEPRECATION_MONITOR.pop_messages():
        print(f"[FIX] {message}")
    _print_version_notes_once()
    _print_notice_once(getattr(_find_shell(), "execution_count", None))


def monitor_deprecations() -> None:
    """Start to record the calls that `check` reports because the grader's library versions may reject them."""
    DEPRECATION_MONITOR.install_hooks(list_version_differences(), _find_shell())


def assert_answer_format(namespace: Mapping[str, Any], name: str) -> None:
    """Raise AssertionError if the variable `name` has the wrong format. A handout's public otter tests call this."""
    is_valid, message = _validate_variable(namespace, name)
    errors = [*([] if is_valid else [message]), *DEPRECATION_MONITOR.pop_messages()]
    if errors:
        raise AssertionError("\n".join(errors))


def _find_shell() -> Any:
    return getattr(builtins, "get_ipython", lambda: None)()


def _validate_variable(namespace: Mapping[str, Any], name: object) -> tuple[bool, str]:
    manifest = read_manifest()
    specs = {spec.name: spec for spec in manifest.questions}
    if not isinstance(name, str) or name not in specs:
        return False, f"Give check an answer's name, in quotes. The names are: {', '.join(specs)}."
    spec = specs[name]
    answer = get_answer_format(spec.kind).capture_answer(namespace, name, spec.examples)
    if not spec.is_manual or get_answer_text(answer):
        return validate_answer(spec, answer, read_data_files())
    answer = _add_saved_cells(name, answer, manifest)
    is_valid, message = validate_answer(spec, answer, {})
    if get_answer_text(answer):
        return is_valid, f"{message} Staff will read it from the cells of your saved notebook."
    return False, (
        f"{message} If you answered in a Markdown cell next to it, staff will read that cell. "
        "`check` sees it only once the notebook is saved in this directory."
    )


def _add_saved_cells(name: str, answer: Answer, manifest: Manifest) -> Answer:
    """Return the written answer `name` as the grader would find it in the notebook that was saved last."""
    path = max(list_student_notebooks(), key=lambda path: path.stat().st_mtime, default=None)
    with contextlib.suppress(UnreadableFileError):  # Jupyter may be writing the file.
        if path is not None:
            starter = Starter(manifest.starter)
            return add_written_cells({name: answer}, manifest.questions, path.name, path.read_bytes(), starter)[name]
    return answer


@lru_cache(maxsize=1)
def _print_notice_once(execution_count: int | None) -> None:
    """Print the notice once for each cell execution, however many `check` calls the cell makes."""
    print(NOT_A_GRADE_NOTICE)


@cache
def _print_version_notes_once() -> None:
    for difference in list_version_differences():
        print(f"[NOTE] {difference.format_message()}")
