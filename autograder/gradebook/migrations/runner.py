"""Upgrades a gradebook to the current format.

`NNNN_name.sql` converts format NNNN − 1 to format NNNN, which SQLite's `user_version` records. Each migration runs
in one transaction, after a backup.
"""

import sqlite3
from collections.abc import Iterator
from pathlib import Path

from autograder.errors import GoodfitError
from autograder.gradebook.backups import copy_database
from autograder.gradebook.database import Database

MIGRATION_DIRECTORY = Path(__file__).parent


def apply_migrations(database: Database, migration_directory: Path = MIGRATION_DIRECTORY) -> None:
    """Apply the pending migrations in order. Raise GoodfitError if the gradebook has a newer format."""
    scripts = {int(path.name[:4]): path for path in migration_directory.glob("[0-9][0-9][0-9][0-9]_*.sql")}
    version = _get_format_version(database)
    if version > max(scripts):
        raise GoodfitError(f"{database.path} has format {version}, from a newer goodfit. Upgrade goodfit.")
    for target_version in range(version + 1, max(scripts) + 1):
        _apply_migration(database, target_version, scripts[target_version], needs_backup=version > 0)


def _apply_migration(database: Database, target_version: int, script_path: Path, *, needs_backup: bool) -> None:
    # To alter a table, SQLite rebuilds it, so foreign keys are checked once at the end of the transaction.
    database.execute_sql("PRAGMA foreign_keys = OFF")
    try:
        with database.begin_transaction():
            version = _get_format_version(database)
            if version >= target_version:  # Another process migrated while this one waited for the lock.
                return
            if needs_backup:
                copy_database(database.path, database.path.with_name(f"{database.path.name}.format-{version}.backup"))
            for statement in _split_statements(script_path.read_text("utf-8")):
                database.execute_sql(statement)
            if violations := database.execute_sql("PRAGMA foreign_key_check"):
                raise GoodfitError(
                    f"{database.path} cannot be upgraded to format {target_version}: a row of {violations[0][0]} "
                    f"refers to a missing row of {violations[0][2]}. It is still in format {version}."
                )
            database.execute_sql(f"PRAGMA user_version = {target_version}")
    finally:
        database.execute_sql("PRAGMA foreign_keys = ON")


def _get_format_version(database: Database) -> int:
    return database.execute_sql("PRAGMA user_version")[0][0]


def _split_statements(script: str) -> Iterator[str]:
    # `executescript` is not used, since it commits the open transaction first.
    statement = ""
    for fragment in script.split(";"):
        statement += f"{fragment};"
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
    yield statement
