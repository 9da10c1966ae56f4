"""Reads a course's stored state directly, so that the result is independent of the code under test."""

import sqlite3
from contextlib import closing

_SUBMISSIONS_SQL = (
    "SELECT id, student, digest, files, fingerprint, result, capture IS NULL FROM submissions "
    "LEFT JOIN results r ON r.submission = id LEFT JOIN captures c ON c.submission = id"
)


def query_gradebook(root, sql):
    """Return the rows of `sql` from the gradebook of the course directory `root`."""
    with closing(sqlite3.connect(root / "gradebook.sqlite", timeout=60)) as connection:
        return connection.execute(sql).fetchall()


def read_course_snapshot(root):
    """Return each submission's row with its result, and each feedback page without its first line."""
    pages = {path.name: path.read_text().partition("\n")[2] for path in root.glob("feedback/*/*.html")}
    return query_gradebook(root, _SUBMISSIONS_SQL), pages


def count_results(root):
    return query_gradebook(root, "SELECT count(*) FROM results")[0][0]
