"""Finds the calls that work with the student's libraries, but that the grader's newer versions may reject.

A library warns of such a call in the releases before it removes or changes it. The warnings are recorded whatever
filters the student sets, since notebooks often start with `warnings.filterwarnings("ignore")`.
"""

import functools
import linecache
import re
import sys
import warnings
from collections.abc import Callable, Iterable
from pathlib import Path
from types import FrameType
from typing import Any

from ..base import truncate_text
from ..requirements import get_module_name
from .versions import VersionDifference

_DEPRECATION_CATEGORIES = (DeprecationWarning, FutureWarning)
_REMOVAL_VERSION_PATTERN = re.compile(r"(?:removed|dropped|changed?) in (?:\w+ )?v?(\d+\.\d+)")
_add_warning_filter = warnings.filterwarnings  # Bound at import, since `install_hooks` replaces it.


class DeprecationMonitor:
    """Records a message for each line of student code that gets a deprecation warning from an outdated library.

    Attributes:
        on_message: Is called with each new message.
    """

    def __init__(self) -> None:
        self.on_message: Callable[[str], object] = lambda message: None
        self._outdated_packages: dict[str, VersionDifference] = {}
        self._messages_by_cell: dict[str | None, dict[str, str]] = {}
        self._cell_id: str | None = None

    def install_hooks(self, differences: Iterable[VersionDifference], shell: Any) -> None:
        """Start to record warnings, unless no library is outdated. `shell` is IPython's shell, or None."""
        self._outdated_packages = {get_module_name(item.name): item for item in differences if _is_outdated(item)}
        if not self._outdated_packages:
            return
        warnings.showwarning = functools.partial(self._handle_warning, warnings.showwarning)
        for function_name in ("filterwarnings", "simplefilter"):
            setattr(warnings, function_name, _wrap_filter_function(getattr(warnings, function_name)))
        _enable_deprecation_warnings()
        if shell is not None:
            shell.events.register("pre_run_cell", self._begin_cell)

    def pop_messages(self) -> list[str]:
        """Return the messages recorded since the last call."""
        messages = [message for by_line in self._messages_by_cell.values() for message in by_line.values()]
        self._messages_by_cell.clear()
        return messages

    def _begin_cell(self, info: Any) -> None:
        """Discard the messages from this cell's previous execution, since the student may have corrected it."""
        self._cell_id = getattr(info, "cell_id", None)  # Not every front end sends one.
        if self._cell_id is not None:
            self._messages_by_cell.pop(self._cell_id, None)

    def _handle_warning(
        self, show_warning: Callable[..., None], warning: Warning | str, category: type[Warning], *args: Any
    ) -> None:
        # The student's filters no longer apply to deprecations, so only those that are recorded are also shown.
        if not issubclass(category, _DEPRECATION_CATEGORIES) or self._record_warning(str(warning), category):
            show_warning(warning, category, *args)

    def _record_warning(self, text: str, category: type[Warning]) -> bool:
        """Return True if the warning being raised is recorded as a new message."""
        frame, package_names = _find_student_frame(sys._getframe(2))
        # Compiled code has no frames. Of the pinned libraries, only NumPy and pandas warn from it.
        if not package_names:
            package_names = ["numpy" if "NumPy" in text else "pandas" if issubclass(category, FutureWarning) else ""]
        difference = self._outdated_packages.get(package_names[0])
        # If one library calls another's deprecated function, the student's line is not at fault.
        if frame is None or difference is None or package_names[-1] != package_names[0]:
            return False
        removal = _REMOVAL_VERSION_PATTERN.search(text)
        if removal and _parse_release(removal[1]) > _parse_release(difference.grader_version):
            return False
        line = truncate_text(linecache.getline(frame.f_code.co_filename, frame.f_lineno).strip(), 200)
        messages = self._messages_by_cell.setdefault(self._cell_id, {})
        if line in messages:
            return False
        messages[line] = (
            f"`{line}` runs in your {difference.name} {difference.version}, but may fail or give another result in "
            f"the grader's {difference.grader_version}. {truncate_text(' '.join(text.split()), 500)}"
        )
        self.on_message(messages[line])
        return True


DEPRECATION_MONITOR = DeprecationMonitor()


def _parse_release(version: str) -> list[int]:
    """Return the major and minor numbers of `version`."""
    return [int(number) for number in re.findall(r"\d+", version)[:2]]


def _is_outdated(difference: VersionDifference) -> bool:
    """Return True if the grader's version is new enough to have removed something that the student's has."""
    length = 1 if difference.name == "pandas" else 2  # pandas enforces deprecations only in major releases.
    release, grader_release = _parse_release(difference.version or ""), _parse_release(difference.grader_version)
    return bool(release) and release[:length] < grader_release[:length]


def _get_package_name(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__")).partition(".")[0]


def _is_student_frame(frame: FrameType) -> bool:
    """Return True for the code of a cell, or of a module in the working directory."""
    file_name = frame.f_globals.get("__file__")
    return _get_package_name(frame) == "__main__" or (file_name is not None and Path(file_name).parent == Path.cwd())


def _find_student_frame(frame: FrameType | None) -> tuple[FrameType | None, list[str]]:
    """Return the innermost frame of student code, and the package of each library frame inside it, innermost first."""
    package_names = []
    while frame is not None and not _is_student_frame(frame):
        package_names.append(_get_package_name(frame))
        frame = frame.f_back
    return frame, [name for name in package_names if name not in sys.stdlib_module_names]


def _enable_deprecation_warnings() -> None:
    _add_warning_filter("always", category=FutureWarning)
    # Student code is in top-level modules. Some libraries log the DeprecationWarnings that their own submodules get.
    _add_warning_filter("always", category=DeprecationWarning, module=r"[^.]+\Z")


def _wrap_filter_function(add_filter: Callable[..., None]) -> Callable[..., None]:
    """Return `add_filter`, changed so that neither the student nor the kit's runner can hide a deprecation."""

    @functools.wraps(add_filter)
    def add_filter_below_deprecations(*args: Any, **kwargs: Any) -> None:
        add_filter(*args, **kwargs)
        caller = sys._getframe(1)
        if _is_student_frame(caller) or _get_package_name(caller) == "goodfit":
            _enable_deprecation_warnings()

    return add_filter_below_deprecations
