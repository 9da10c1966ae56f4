"""A lost or damaged gradebook is reported, and its automatic backup restores it."""

import gc
import shutil
import sqlite3
from contextlib import closing

import psutil
import pytest

from autograder.errors import GoodfitError, GradebookError
from tests.helpers import CORRECT_NOTEBOOK, PARTLY_CORRECT_NOTEBOOK

FILES = {"s2.ipynb": CORRECT_NOTEBOOK, "s3.ipynb": PARTLY_CORRECT_NOTEBOOK}
EXPECTED_GRADES = {"0012": "missing", "s2": 10, "s3": 8}
DAMAGES = {
    "deleted": lambda path: path.unlink(),
    "emptied": lambda path: path.write_bytes(b""),
    "truncated": lambda path: path.write_bytes(path.read_bytes()[: path.stat().st_size // 2]),
    "overwritten": lambda path: path.write_text("student_id,score\n" * 100),
}


def execute_sql(course, sql):
    with closing(sqlite3.connect(course.root / "gradebook.sqlite")) as connection, connection:
        connection.execute(sql)


@pytest.mark.parametrize("damage", DAMAGES)
def test_error_names_a_backup_that_restores_the_grades(released_course, damage):
    released_course.grade_files(FILES)
    path = released_course.root / "gradebook.sqlite"
    DAMAGES[damage](path)
    for _ in range(2):
        with pytest.raises((GoodfitError, GradebookError), match=r"copy gradebook\.sqlite\.backup to") as raised:
            released_course.run_command("roster", "roster.csv")
    assert "is safe" not in str(raised.value)
    shutil.copyfile(f"{path}.backup", path)
    assert released_course.export_grades() == EXPECTED_GRADES


def test_damaged_file_affects_one_submission_and_a_new_import_repairs_it(released_course):
    released_course.grade_files(FILES)
    damaged_hash_sql = "SELECT digest FROM submissions WHERE student = 's2'"
    execute_sql(released_course, f"UPDATE blobs SET content = x'789c0000' WHERE hash = ({damaged_hash_sql})")
    assert "The copy of s2.ipynb in gradebook.sqlite is damaged" in released_course.run_command("regrade", "quadratic")
    assert released_course.export_grades() == EXPECTED_GRADES | {"s2": "error"}
    released_course.grade_files(FILES)
    assert released_course.export_grades() == EXPECTED_GRADES


def test_damaged_execution_record_is_replaced(released_course):
    released_course.grade_files(FILES)
    execute_sql(released_course, "UPDATE captures SET capture = x'789c0000' WHERE submission = 1")
    assert "ran 1 again. 0 grades changed" in released_course.run_command("regrade", "quadratic")


def test_unused_course_releases_its_gradebook(released_course):
    released_course.export_grades()
    gc.collect()
    assert not [file for file in psutil.Process().open_files() if file.path.startswith(str(released_course.root))]
