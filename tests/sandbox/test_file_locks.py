"""Libraries that lock files work in the sandbox, but a submission's lock blocks nobody."""

import contextlib
import fcntl
import sqlite3
from concurrent.futures import ThreadPoolExecutor

import pytest

from autograder.kit.protocol import Limits
from tests.helpers import wait_until
from tests.kit.execution import get_final_numbers, run_cells


@pytest.mark.parametrize("journal_mode", ["delete", "wal"])
def test_sqlite_reads_and_writes_a_provided_database(sandbox, tmp_path, journal_mode):
    with contextlib.closing(sqlite3.connect(tmp_path / "shop.db")) as connection:
        connection.executescript(f"PRAGMA journal_mode = {journal_mode}; CREATE TABLE sale AS SELECT 5 AS amount")
    cell = """
import sqlite3
with sqlite3.connect("shop.db") as connection:
    connection.execute("INSERT INTO sale VALUES (2)")
(after,) = sqlite3.connect("shop.db").execute("SELECT sum(amount) FROM sale").fetchone()
"""
    run = run_cells(sandbox, cell, limits=Limits(), files={"shop.db": (tmp_path / "shop.db").read_bytes()})
    assert get_final_numbers(run) == {"after": 7}


def test_submissions_lock_does_not_block_another_process(sandbox):
    cell = """
import fcntl, os, time
file = open("shared", "w")
fcntl.flock(file, fcntl.LOCK_EX), fcntl.lockf(file, fcntl.LOCK_EX)
os.rename("shared", "locked")
while os.path.exists("locked"): time.sleep(0.01)
"""
    with ThreadPoolExecutor() as executor:
        future = executor.submit(run_cells, sandbox, cell, limits=Limits())
        (path,) = wait_until(lambda: list(sandbox._scratch_root.glob("*/locked")))
        with path.open("w") as file:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        path.unlink()
        assert future.result().cell_errors == []
