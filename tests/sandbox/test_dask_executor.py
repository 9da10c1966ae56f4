import shutil
import subprocess

from autograder.workflows.demo_data import build_simulated_students, build_simulated_submissions
from tests.helpers import BIN_DIRECTORY, get_built_in_source, run_process, wait_until
from tests.sandbox.dask_cluster import start_cluster
from tests.workflows.snapshots import count_results, read_course_snapshot


def test_cluster_results_equal_local_results_with_one_killed_and_one_refused_worker(empty_course, tmp_path):
    students, submissions = build_simulated_students(), build_simulated_submissions(get_built_in_source("quadratic"))
    for student, notebook in zip(students, submissions, strict=True):
        empty_course.course.gradebook.students.save_student(student)
        empty_course.write_file(f"inbox/{student.id}.ipynb", notebook or b"")
    empty_course.run_command("release", "quadratic")
    local_root = shutil.copytree(empty_course.root, tmp_path / "local")
    run_process("goodfit", "grade", "quadratic", "inbox", cwd=local_root)

    # A worker's working directory is on its sys.path, so this metadata shadows that of the installed seaborn.
    metadata_directory = tmp_path / "outdated" / "seaborn-0.1.dist-info"
    metadata_directory.mkdir(parents=True)
    (metadata_directory / "METADATA").write_text("Name: seaborn\nVersion: 0.1\n")
    with start_cluster(tmp_path, tmp_path, metadata_directory.parent) as (address, workers):
        command = [BIN_DIRECTORY / "goodfit", "grade", "quadratic", "inbox", "--cluster", address]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as grade_process:
            wait_until(lambda: count_results(empty_course.root) >= 5 or grade_process.poll() is not None)
            workers[0].kill()
            assert count_results(empty_course.root) < len(students)
            stderr = grade_process.communicate(timeout=240)[1]
    assert grade_process.returncode == 0, stderr
    assert "is refused: seaborn is 0.1" in stderr
    assert read_course_snapshot(empty_course.root) == read_course_snapshot(local_root)
