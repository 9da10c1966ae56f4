"""Tells an error that the grader's environment caused from an error in the student's code.

After the first kind, the rest of the cell runs, since the statement may well succeed on the student's machine.
The analysis runs only after an error, so it costs a correct submission nothing.
"""

import ast
import errno
import traceback
from collections.abc import Iterator, Mapping, Sequence
from pathlib import PurePath
from typing import Any

from IPython.core.error import UsageError

from .dependency_analysis import walk_nonlocal_nodes

_ENVIRONMENT_ERROR_TYPES = (OSError, ImportError, UsageError, EOFError)
# An exception that one of these modules defines or raises is about the machine, as is `os.environ`'s KeyError.
_SYSTEM_MODULES = frozenset({"getpass", "os", "platform", "psutil", "pwd", "socket", "subprocess", "webbrowser"})
_QUERY_FUNCTIONS = frozenset(
    """
    cpu_count cwd exists expanduser getcwd getenv gethostname getlogin getoutput getuser glob home iglob is_dir is_file
    isdir isfile iterdir listdir popen read_clipboard rglob scandir system uname walk which
    """.split()  # noqa: SIM905
)
_QUERY_ATTRIBUTES = frozenset({"__version__", "argv", "environ", "executable", "platform", "version_info"})
_QUERY_VARIABLES = _SYSTEM_MODULES - {"os"} | {"In", "environ"}
_CODE_MAGICS = frozenset({"prun", "run", "time", "timeit"})
_MUTATING_METHODS = frozenset({"add", "append", "extend", "insert", "update"})
# A table that was read from such a path does not describe the machine, so dependencies are followed only through these.
_QUERY_RESULT_TYPES = (str, bytes, int, list, tuple, dict, PurePath, type(None))


def is_environment_error(error: BaseException) -> bool:
    """Return True if `error`, or an error that led to it, is about a process, file, package or the network."""
    visited_ids: set[int] = set()
    current: BaseException | None = error
    while current is not None and id(current) not in visited_ids:
        if isinstance(current, OSError) and current.errno == errno.EFBIG:  # The statement exceeded `file_mb`.
            return False
        frames = [frame for frame, _ in traceback.walk_tb(current.__traceback__)]
        module_names = (type(current).__module__, *(frame.f_globals.get("__name__") for frame in frames[-1:]))
        if (
            isinstance(current, _ENVIRONMENT_ERROR_TYPES)
            or any(str(name).partition(".")[0] in _SYSTEM_MODULES for name in module_names)
            or getattr(current, "sqlite_errorname", None) == "SQLITE_CANTOPEN"
        ):
            return True
        visited_ids.add(id(current))
        current = current.__cause__ or current.__context__
    return False


class EnvironmentErrorTracker:
    """Tracks, for one run, which variables lack their value because of the grader's environment."""

    def __init__(self, namespace: Mapping[str, Any]) -> None:
        self._namespace = namespace
        self._history: list[tuple[ast.stmt, bool]] = []
        self._unassigned_names: set[str] = set()

    def record_statement(self, statement: ast.stmt) -> None:
        """Record a statement that completed."""
        self._history.append((statement, False))

    def record_failure(self, statement: ast.stmt) -> None:
        """Record a statement that failed because of the environment."""
        self._history.append((statement, True))
        self._unassigned_names |= _collect_assigned_names(statement)

    def is_unassigned_name_error(self, error: BaseException) -> bool:
        """Return True if `error` only says that a recorded failure left a variable undefined."""
        return isinstance(error, NameError) and error.name in self._unassigned_names

    def is_caused_by_environment(
        self, statement: ast.stmt, error: BaseException, conditions: Sequence[ast.expr] = ()
    ) -> bool:
        """Return True if `error` is due to the environment, directly or through a variable that `statement` reads.

        `conditions` are the tests of the enclosing `if` statements, which are the cause of a `raise` or an exit.
        """
        if is_environment_error(error) or self.is_unassigned_name_error(error):
            return True
        if isinstance(error, NameError) and "*" in self._unassigned_names:
            return True
        is_deliberate = isinstance(statement, ast.Raise) or isinstance(error, SystemExit)
        trees = [statement, *conditions] if is_deliberate else [statement]
        if isinstance(error, NameError):  # Whatever else the statement reads, this variable is the cause.
            return self._depends_on_environment({str(error.name)})
        return any(_has_query(tree) or self._depends_on_environment(_collect_read_names(tree)) for tree in trees)

    def _depends_on_environment(self, names: set[str]) -> bool:
        for statement, has_failed in reversed(self._history):
            if assigned_names := names & _collect_assigned_names(statement):
                if has_failed:
                    return True
                names = names - assigned_names
                if any(isinstance(self._namespace.get(name), _QUERY_RESULT_TYPES) for name in assigned_names):
                    if _has_query(statement):
                        return True
                    names |= _collect_read_names(statement)
        return False


def _has_query(tree: ast.AST) -> bool:
    """Return True if `tree` reads a property of the machine, such as a directory listing or a command's output."""
    for node in walk_nonlocal_nodes(tree):
        match node:
            case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)) if name in _QUERY_FUNCTIONS:
                return True
            case ast.Call(func=ast.Attribute(attr="run_line_magic"), args=[ast.Constant(value=name), *_]):
                if name not in _CODE_MAGICS:
                    return True
            case ast.Attribute(attr=name) if name in _QUERY_ATTRIBUTES:
                return True
            case ast.Name(id=name) if name in _QUERY_VARIABLES:
                return True
    return False


def _collect_read_names(tree: ast.AST) -> set[str]:
    updated_nodes = {node.target for node in ast.walk(tree) if isinstance(node, ast.AugAssign)}
    return {
        node.id
        for node in walk_nonlocal_nodes(tree)
        if isinstance(node, ast.Name) and (isinstance(node.ctx, ast.Load) or node in updated_nodes)
    }


def _collect_assigned_names(statement: ast.stmt) -> set[str]:
    """Return the variables that `statement` assigns or modifies. `from module import *` gives "*"."""
    if isinstance(statement, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
        return {statement.name}
    return set(_iterate_assigned_names(statement))


def _iterate_assigned_names(statement: ast.stmt) -> Iterator[str]:
    for node in walk_nonlocal_nodes(statement):
        match node:
            case ast.Name(id=name, ctx=ast.Store()) | ast.FunctionDef(name=name) | ast.ClassDef(name=name):
                yield name
            case ast.alias(name=name, asname=alias):
                yield alias or name.partition(".")[0]
            case ast.Subscript(value=ast.Name(id=name), ctx=ast.Store()):
                yield name
            case ast.Call(func=ast.Attribute(value=ast.Name(id=name), attr=method)) if method in _MUTATING_METHODS:
                yield name
