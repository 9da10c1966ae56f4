import shutil
import sqlite3
import stat
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from autograder.errors import GoodfitError, GradebookError
from autograder.gradebook.database import Database
from autograder.gradebook.migrations.runner import MIGRATION_DIRECTORY, apply_migrations
from tests.workflows.snapshots import query_gradebook

BACKUP_NAME = "gradebook.sqlite.format-1.backup"
ADD_COLUMN_SQL = "ALTER TABLE students ADD COLUMN section TEXT; UPDATE students SET section = 'A; B';"
REBUILD_TABLE_SQL = """
CREATE TABLE new_students (id TEXT PRIMARY KEY COLLATE NOCASE, full_name TEXT NOT NULL);
INSERT INTO new_students SELECT id, name FROM students;
DROP TABLE students;
ALTER TABLE new_students RENAME TO students;
"""


def dump_database(path):
    """Return the format version, and the SQL statements that recreate the schema and the rows."""
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute("PRAGMA user_version").fetchone()[0], list(connection.iterdump())


def list_backup_names(directory):
    return sorted(path.name for path in directory.glob("*.backup*"))


@pytest.fixture
def migration_directory(tmp_path):
    """A directory with only the initial migration."""
    directory = tmp_path / "migrations"
    directory.mkdir()
    shutil.copy(MIGRATION_DIRECTORY / "0001_initial.sql", directory)
    return directory


@pytest.fixture
def database(tmp_path, migration_directory):
    """A gradebook in format 1, with a student and a row that refers to the student."""
    database = Database(tmp_path / "gradebook.sqlite")
    apply_migrations(database, migration_directory)
    database.insert_row("students", id="s1", name="Ann Lee", email="ann@example.org", active=True)
    database.insert_row("aliases", kind="canvas", value="101", student="s1")
    return database


@pytest.fixture
def apply_scripts(database, migration_directory):
    """Return a function that adds its arguments as migrations 2, 3, ..., and applies them to `database`."""

    def write_and_apply(*scripts):
        for version, script in enumerate(scripts, start=2):
            (migration_directory / f"{version:04}_change.sql").write_text(script)
        apply_migrations(database, migration_directory)

    return write_and_apply


def test_migration_updates_the_rows_and_the_format_version(tmp_path, apply_scripts):
    apply_scripts(ADD_COLUMN_SQL)
    assert query_gradebook(tmp_path, "SELECT id, section FROM students") == [("s1", "A; B")]
    assert query_gradebook(tmp_path, "PRAGMA user_version") == [(2,)]


def test_backup_has_the_contents_from_before_the_migration(tmp_path, database, apply_scripts):
    original_dump = dump_database(database.path)
    apply_scripts(ADD_COLUMN_SQL)
    assert list_backup_names(tmp_path) == [BACKUP_NAME]
    assert dump_database(tmp_path / BACKUP_NAME) == original_dump


@pytest.mark.parametrize("file_mode", [0o600, 0o660], ids=oct)
def test_backup_has_the_file_mode_of_the_gradebook(tmp_path, database, apply_scripts, file_mode):
    database.path.chmod(file_mode)
    apply_scripts(ADD_COLUMN_SQL)
    assert stat.S_IMODE((tmp_path / BACKUP_NAME).stat().st_mode) == file_mode


def test_failed_backup_prevents_the_migration(tmp_path, database, apply_scripts):
    original_dump = dump_database(database.path)
    (tmp_path / BACKUP_NAME).mkdir()
    with pytest.raises(IsADirectoryError):
        apply_scripts(ADD_COLUMN_SQL)
    assert dump_database(database.path) == original_dump


def test_failed_migration_is_rolled_back(database, apply_scripts):
    original_dump = dump_database(database.path)
    with pytest.raises(GradebookError, match="no such table: missing_table"):
        apply_scripts(f"{ADD_COLUMN_SQL} DELETE FROM missing_table;")
    assert dump_database(database.path) == original_dump


def test_failed_migration_keeps_the_earlier_migrations(tmp_path, apply_scripts):
    with pytest.raises(GradebookError, match="no such table: missing_table"):
        apply_scripts(ADD_COLUMN_SQL, "UPDATE students SET section = 'C'; DELETE FROM missing_table;")
    assert query_gradebook(tmp_path, "SELECT section FROM students") == [("A; B",)]
    assert query_gradebook(tmp_path, "PRAGMA user_version") == [(2,)]


def test_migration_that_violates_a_foreign_key_is_rolled_back(database, apply_scripts):
    original_dump = dump_database(database.path)
    with pytest.raises(GoodfitError, match="a row of aliases refers to a missing row of students"):
        apply_scripts("DELETE FROM students;")
    assert dump_database(database.path) == original_dump


def test_migration_can_rebuild_a_referenced_table(tmp_path, apply_scripts):
    apply_scripts(REBUILD_TABLE_SQL)
    rows = query_gradebook(tmp_path, "SELECT value, full_name FROM aliases JOIN students ON student = id")
    assert rows == [("101", "Ann Lee")]


def test_foreign_keys_are_enforced_after_a_migration(database, apply_scripts):
    apply_scripts(REBUILD_TABLE_SQL)
    with pytest.raises(GradebookError, match="FOREIGN KEY"):
        database.insert_row("aliases", kind="canvas", value="102", student="unknown")


def test_concurrent_connections_apply_a_migration_once(tmp_path, database, migration_directory):
    barrier = threading.Barrier(2, timeout=60)

    class SynchronizedDatabase(Database):
        """Makes both threads read the old format version before either of them takes the write lock."""

        def begin_transaction(self):
            barrier.wait()
            return super().begin_transaction()

    original_dump = dump_database(database.path)
    (migration_directory / "0002_change.sql").write_text("UPDATE students SET name = name || '!';")
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda _: apply_migrations(SynchronizedDatabase(database.path), migration_directory), range(2)))
    assert query_gradebook(tmp_path, "SELECT name FROM students") == [("Ann Lee!",)]
    assert dump_database(tmp_path / BACKUP_NAME) == original_dump


def test_new_gradebook_gets_no_backup(tmp_path, migration_directory):
    (migration_directory / "0002_change.sql").write_text(ADD_COLUMN_SQL)
    apply_migrations(Database(tmp_path / "gradebook.sqlite"), migration_directory)
    assert query_gradebook(tmp_path, "PRAGMA user_version") == [(2,)]
    assert list_backup_names(tmp_path) == []


def test_current_gradebook_gets_no_backup(tmp_path, database, migration_directory):
    apply_migrations(database, migration_directory)
    assert list_backup_names(tmp_path) == []


def test_gradebook_with_newer_format_is_refused_and_unchanged(released_course):
    query_gradebook(released_course.root, "PRAGMA user_version = 99")
    path = released_course.root / "gradebook.sqlite"
    original_dump = dump_database(path)
    with pytest.raises(GoodfitError, match="newer goodfit"):
        released_course.run_command("roster")
    assert dump_database(path) == original_dump
