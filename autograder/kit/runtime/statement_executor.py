"""Executes one statement at a time in the shell's namespace."""

import ast
import asyncio
import builtins
import contextlib
import copy
import inspect
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from IPython.utils.capture import capture_output

ErrorHandler = Callable[[ast.stmt, BaseException, Sequence[ast.expr]], bool]
"""Takes a statement, its exception and the tests of the enclosing `if` statements. Returns True to continue."""

_HANDLER_NAME = "__handle_nested_error__"


class StatementExecutor:
    """Executes statements as Jupyter does. After each one, it restores the builtins that existed at its creation."""

    def __init__(self, shell: Any) -> None:
        self._shell = shell
        self.namespace: dict[str, Any] = shell.user_ns
        self._nested_handlers: list[Callable[[BaseException], bool]] = []
        self._unhandled_error: BaseException | None = None
        vars(builtins)[_HANDLER_NAME] = self._handle_nested_error
        self._initial_builtins, self._initial_namespace = dict(vars(builtins)), dict(self.namespace)
        self._results: dict[int, Any] = self.namespace["Out"]

    def reset_namespace(self) -> None:
        """Remove the variables that student code has defined."""
        self.namespace.clear()
        self.namespace.update(self._initial_namespace)
        self._results.clear()

    @contextlib.contextmanager
    def capture_output(self, variable_name: str | None) -> Iterator[None]:
        """Assign the output of the enclosed statements to `variable_name`, if there is one, as `%%capture` does."""
        if variable_name is None:
            yield
            return
        with capture_output(display=False) as output:
            yield
        self.namespace[variable_name] = output

    def execute_statement(
        self, statement: ast.stmt, filename: str, handle_error: ErrorHandler, *, result_number: int | None
    ) -> bool:
        """Execute `statement`, and return True if it completed. MemoryError propagates.

        Args:
            statement: A top-level statement.
            filename: The name under which IPython cached its cell.
            handle_error: Called once for each exception. For a statement inside `if` or `for`, it decides whether
                the block continues.
            result_number: If the statement is the last in its cell, the cell's number, which is its key in `Out`.
        """
        update_builtins = vars(builtins).update  # Looked up first, since the statement may replace `vars`.
        self._nested_handlers.clear()
        try:
            tree: ast.Expression | ast.Module
            if result_number is not None and isinstance(statement, ast.Expr):
                tree, mode = ast.Expression(statement.value), "eval"
            else:
                tree, mode = ast.Module([self._guard_nested_statements(statement, handle_error, ())], []), "exec"
            with self._shell.compile.extra_flags(ast.PyCF_ALLOW_TOP_LEVEL_AWAIT):
                code = self._shell.compile(tree, filename, mode)
            try:
                value = eval(code, self.namespace)
            finally:
                update_builtins(self._initial_builtins)  # The runner and the libraries need the originals.
            if code.co_flags & inspect.CO_COROUTINE:
                value = asyncio.run(value)
            if value is not None and result_number is not None:
                self._store_result(result_number, value)
        except MemoryError:
            raise
        except BaseException as error:
            if error is not self._unhandled_error:
                handle_error(statement, error, ())
            self._unhandled_error = None
            return False
        return True

    def _store_result(self, result_number: int, value: Any) -> None:
        self._results[result_number] = self.namespace[f"_{result_number}"] = value
        self.namespace.update(zip(("_", "__", "___"), reversed(self._results.values()), strict=False))

    def _guard_nested_statements(
        self, statement: ast.stmt, handle_error: ErrorHandler, conditions: Sequence[ast.expr]
    ) -> ast.stmt:
        """Return `statement` with a `try` around each statement of its `if` and `for` blocks.

        Other blocks are unchanged: `try`, `with` and a function's caller may catch the error, and `while` may not end.
        """
        if not isinstance(statement, ast.If | ast.For):
            return statement
        conditions = [*conditions, statement.test] if isinstance(statement, ast.If) else conditions

        def guard_statement(nested: ast.stmt) -> ast.stmt:
            self._nested_handlers.append(lambda error: handle_error(nested, error, conditions))
            source = f"try: pass\nexcept:\n if not {_HANDLER_NAME}({len(self._nested_handlers) - 1}): raise"
            (guard,) = ast.parse(source).body
            assert isinstance(guard, ast.Try)
            for node in ast.walk(guard):
                ast.copy_location(node, nested)
            guard.body = [self._guard_nested_statements(nested, handle_error, conditions)]
            return guard

        guarded = copy.copy(statement)
        guarded.body = list(map(guard_statement, statement.body))
        if len(statement.orelse) == 1 and isinstance(statement.orelse[0], ast.If):  # Python limits nested `try` blocks.
            guarded.orelse = [self._guard_nested_statements(statement.orelse[0], handle_error, conditions)]
        else:
            guarded.orelse = list(map(guard_statement, statement.orelse))
        return guarded

    def _handle_nested_error(self, handler_index: int) -> bool:
        error = sys.exception()
        if error is None or error is self._unhandled_error or isinstance(error, MemoryError):
            return False
        if self._nested_handlers[handler_index](error):
            return True
        self._unhandled_error = error
        return False
