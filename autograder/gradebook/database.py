"""Connections and transactions. Only the modules of this package may import it."""

import contextlib
import os
import sqlite3
import threading
from collections.abc import Callable, Iterator, Mapping
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any

from autograder.errors import GradebookError
from autograder.gradebook.backups import describe_recovery

_LOCK_TIMEOUT_SECONDS = 120


class Database:
    """An SQLite file that threads and processes can share. Each thread has its own connection."""

    def __init__(self, path: Path) -> None:
        self.path = path
        if not path.exists():
            path.touch()
        self._function_error: Exception | None = None
        # A connection must be neither used nor closed in a forked child, so the parent's entry is kept.
        self._thread_state_by_pid: dict[int, threading.local] = {}

    def execute_sql(self, sql: str, *parameters: object) -> list[sqlite3.Row]:
        """Execute one statement, and return its rows. Datetime parameters are stored in ISO 8601."""
        with self._convert_errors():
            return self._open_cursor(sql, parameters).fetchall()

    def insert_row(self, table: str, *, on_conflict: str = "ABORT", **columns: object) -> int:
        """Insert one row, and return its rowid. `on_conflict` is ABORT, IGNORE or REPLACE."""
        sql = f"INSERT OR {on_conflict} INTO {table} ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"
        with self._convert_errors():
            return self._open_cursor(sql, tuple(columns.values())).lastrowid or 0

    def select_assignment_rows(
        self, select_sql: str, assignment_name: str, student_id: str | None, order_by: str = "id"
    ) -> list[sqlite3.Row]:
        """Return the rows of `select_sql` for one assignment: all of them, or those of `student_id`."""
        condition, parameters = ("", ()) if student_id is None else ("AND student = ?", (student_id,))
        sql = f"{select_sql} WHERE assignment = ? {condition} ORDER BY {order_by}"
        return self.execute_sql(sql, assignment_name, *parameters)

    @contextlib.contextmanager
    def register_functions(self, functions: Mapping[str, Callable[..., Any]]) -> Iterator[None]:
        """Make `functions` callable in the SQL that this thread executes within the context."""

        def call_function(name: str, *arguments: object) -> Any:
            try:
                return functions[name](*arguments)
            except Exception as error:  # SQLite would report only that the function failed.
                self._function_error = error
                raise

        with self._convert_errors():
            connection = self._get_connection()
        for name in functions:
            connection.create_function(name, -1, partial(call_function, name))
        try:
            yield
        finally:  # The garbage collector cannot see SQLite's references, so they would keep the connection open.
            for name in functions:
                connection.create_function(name, -1, None)

    @contextlib.contextmanager
    def begin_transaction(self) -> Iterator[None]:
        """Hold the write lock, and commit at the end or roll back on an exception. A nested call joins the outer."""
        with self._convert_errors():
            connection = self._get_connection()
            if connection.in_transaction:
                yield
                return
            connection.execute("BEGIN IMMEDIATE")
            with connection:
                yield

    def _open_cursor(self, sql: str, parameters: tuple[object, ...]) -> sqlite3.Cursor:
        values = [value.isoformat() if isinstance(value, datetime) else value for value in parameters]
        return self._get_connection().execute(sql, values)

    def _get_connection(self) -> sqlite3.Connection:
        state = self._thread_state_by_pid.setdefault(os.getpid(), threading.local())
        if not hasattr(state, "connection"):
            # The default rollback journal, unlike WAL, keeps all the data in one file and works on a network drive.
            # With mode=rw, a gradebook that is deleted while the portal runs is not replaced by an empty one.
            uri = f"{self.path.absolute().as_uri()}?mode=rw"
            connection = sqlite3.connect(uri, uri=True, timeout=_LOCK_TIMEOUT_SECONDS, isolation_level=None)
            connection.row_factory = sqlite3.Row
            connection.execute("PRAGMA foreign_keys = ON")
            state.connection = connection
        return state.connection

    @contextlib.contextmanager
    def _convert_errors(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            function_error, self._function_error = self._function_error, None
            if function_error is not None:
                raise function_error from None
            is_damaged = getattr(error, "sqlite_errorcode", 0) & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
            if is_damaged or not self.path.exists():
                raise GradebookError(
                    f"{self.path} is {'damaged' if is_damaged else 'missing'} ({error}). {describe_recovery(self.path)}"
                ) from error
            raise GradebookError(
                f"{self.path.name}: {error}. Whatever was stored before this is safe: "
                "fix the cause, and run the command again."
            ) from error
