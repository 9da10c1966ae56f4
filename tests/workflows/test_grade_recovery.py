"""`grade` as a subprocess that is killed, runs concurrently, or cannot write to the gradebook."""

import random
import re
import resource
import shutil
import signal
import subprocess
import time

import psutil
import pytest

from autograder.workflows.demo_data import build_simulated_students
from tests.helpers import BIN_DIRECTORY, CORRECT_NOTEBOOK, PARTLY_CORRECT_NOTEBOOK, run_process, wait_until
from tests.workflows.snapshots import count_results, query_gradebook, read_course_snapshot

GRADE_COMMAND = [BIN_DIRECTORY / "goodfit", "grade", "quadratic", "inbox"]
SUBMISSION_CONTENTS = [CORRECT_NOTEBOOK, PARTLY_CORRECT_NOTEBOOK, CORRECT_NOTEBOOK, b"cut"]


def populate_course(course_driver, class_size):
    """Add `class_size` students with a file each in inbox/, and release the assignment."""
    gradebook = course_driver.course.gradebook
    for index, student in enumerate(build_simulated_students(class_size)):
        gradebook.students.save_student(student)
        course_driver.write_file(f"inbox/{student.id}.ipynb", SUBMISSION_CONTENTS[index % len(SUBMISSION_CONTENTS)])
    course_driver.run_command("release", "quadratic")


def grade_course_copy(root):
    """Return the snapshot of a copy of the course after one uninterrupted `grade`."""
    copy_root = shutil.copytree(root, root.with_name("uninterrupted"))
    run_process(*GRADE_COMMAND, cwd=copy_root)
    return read_course_snapshot(copy_root)


def is_process_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def start_and_kill_grading(root, rng, *, wait_for_result):
    """Kill `grade` with SIGKILL: just after it stores a result, or else while it starts up or imports files."""
    initial_count = count_results(root)
    with subprocess.Popen(GRADE_COMMAND, stdout=subprocess.DEVNULL) as process:
        if wait_for_result:
            wait_until(lambda: count_results(root) > initial_count)
        time.sleep(rng.uniform(0, 0.15 if wait_for_result else 1.5))
        descendants = psutil.Process(process.pid).children(recursive=True)
        process.kill()
    assert process.returncode == -signal.SIGKILL
    assert count_results(root) >= initial_count
    wait_until(lambda: not any(map(is_process_alive, descendants)))


@pytest.mark.parametrize("kill_count", [4, pytest.param(20, marks=pytest.mark.slow)])
def test_grade_resumes_after_sigkill_without_losing_or_repeating_results(empty_course, kill_count):
    root, class_size, rng = empty_course.root, 8 * kill_count, random.Random(kill_count)
    populate_course(empty_course, class_size)
    expected_snapshot = grade_course_copy(root)
    for index in range(kill_count):
        start_and_kill_grading(root, rng, wait_for_result=index % 4 != 0)
    stored_count = count_results(root)
    output = run_process(*GRADE_COMMAND).stdout
    assert re.search(rf"Graded {class_size - stored_count} submissions?; {stored_count} had been", output)
    assert read_course_snapshot(root) == expected_snapshot


def test_concurrent_grade_commands_recover_from_a_write_failure(empty_course):
    root, class_size = empty_course.root, 24
    populate_course(empty_course, class_size)
    expected_snapshot = grade_course_copy(root)

    # A file size limit simulates a full disk.
    max_bytes = (root / "gradebook.sqlite").stat().st_size + 30_000
    failed = run_process(
        *GRADE_COMMAND,
        check=False,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (max_bytes, max_bytes)),
    )
    assert failed.returncode == 1
    assert "is safe" in failed.stderr
    assert "Traceback" not in failed.stderr
    assert count_results(root) < class_size
    assert query_gradebook(root, "PRAGMA integrity_check") == [("ok",)]

    processes = [subprocess.Popen(GRADE_COMMAND, stdout=subprocess.DEVNULL) for _ in range(2)]
    assert [process.wait() for process in processes] == [0, 0]
    assert read_course_snapshot(root) == expected_snapshot
