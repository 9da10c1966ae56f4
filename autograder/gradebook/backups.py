"""Copies of the gradebook."""

import contextlib
import secrets
import shutil
import sqlite3
import time
from datetime import datetime
from pathlib import Path

from autograder.errors import GradebookError

# After each backup, the next one waits this long for each megabyte, so that backups take under 1% of the time.
_INTERVAL_SECONDS_PER_MB = 2
_MAX_IMMEDIATE_MB = 20


def get_backup_path(path: Path) -> Path:
    return path.with_name(f"{path.name}.backup")


def describe_recovery(path: Path) -> str:
    """Return the sentence that tells staff how to restore the gradebook at `path`."""
    backups = [backup for backup in path.parent.glob(f"{path.name}*.backup") if backup.stat().st_size]
    if not backups:
        return "Restore it from your own backup."
    latest = max(backups, key=lambda backup: backup.stat().st_mtime)
    saved_at = datetime.fromtimestamp(latest.stat().st_mtime)
    return f"To restore it as it was at {saved_at:%Y-%m-%d %H:%M}, copy {latest.name} to {path.name}."


def refresh_backup(path: Path) -> None:
    """Back up the gradebook if it has changed since its last backup. A large one is backed up less often."""
    backup_path = get_backup_path(path)
    if not path.exists() or not (size_mb := path.stat().st_size / 2**20):
        return
    if backup_path.exists():
        backup_stat = backup_path.stat()
        is_too_soon = time.time() - backup_stat.st_mtime < size_mb * _INTERVAL_SECONDS_PER_MB
        if backup_stat.st_mtime_ns > path.stat().st_mtime_ns or (size_mb > _MAX_IMMEDIATE_MB and is_too_soon):
            return
    copy_database(path, backup_path)


def copy_database(path: Path, backup_path: Path) -> None:
    """Copy the committed contents of `path`, with its file mode. A damaged gradebook replaces no earlier copy."""
    temporary_path = backup_path.with_name(f"{backup_path.name}.{secrets.token_hex(4)}.part")
    try:
        temporary_path.touch(mode=0o600)
        shutil.copymode(path, temporary_path)
        # A file copy would release this process's POSIX locks on the gradebook when it closed the file.
        with (
            contextlib.closing(sqlite3.connect(path)) as source,
            contextlib.closing(sqlite3.connect(temporary_path)) as target,
        ):
            source.backup(target)
            if (problem := target.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
                raise sqlite3.DatabaseError(problem)
        temporary_path.replace(backup_path)
    except sqlite3.DatabaseError as error:
        raise GradebookError(f"{path.name} could not be backed up: {error}.") from error
    finally:
        temporary_path.unlink(missing_ok=True)
