import shutil
import zipfile

import pytest

from autograder.catalog import originals
from autograder.catalog.originals import read_source_files
from autograder.catalog.paths import BUILT_IN_ROOT
from autograder.course import upgrades
from autograder.workflows import upgrade
from tests.helpers import CORRECT_NOTEBOOK, PROJECT_ROOT, ROSTER_CSV, CourseDriver, extract_zip

CHECKS_PATH, GENERATOR_PATH = "solutions/quadratic/checks.py", "solutions/quadratic/variant.py"
STARTER_PATH = "assignments/quadratic/starter.py"


@pytest.fixture
def next_release(tmp_path, monkeypatch):
    """A copy of the built-in assignments, which `upgrade` takes for the installed ones."""
    release = CourseDriver(tmp_path / "next-release")
    for path, content in read_source_files(BUILT_IN_ROOT).items():
        release.write_file(path, content)
    for module in (originals, upgrades, upgrade):
        monkeypatch.setattr(module, "BUILT_IN_ROOT", release.root)
    return release


def read_text(course, path):
    return (course.root / path).read_text()


def prepend_to_file(course, path, text):
    course.write_file(path, text + read_text(course, path))


def test_unedited_file_is_replaced_and_grade_says_so_until_then(released_course, next_release):
    assert "up to date" in released_course.run_command("upgrade")
    next_release.append_to_file(CHECKS_PATH, "# Fixed.\n")
    released_course.write_file(CHECKS_PATH, read_text(released_course, CHECKS_PATH).replace("\n", "\r\n"))
    files_before = read_source_files(released_course.root)
    assert f"replace  {CHECKS_PATH}" in released_course.run_command("upgrade", "--dry-run")
    assert read_source_files(released_course.root) == files_before
    assert "An upgrade of quadratic is waiting" in released_course.grade_files({"s2.ipynb": CORRECT_NOTEBOOK})
    released_course.run_command("upgrade")
    assert read_source_files(released_course.root) == read_source_files(next_release.root)
    assert "upgrade" not in released_course.run_command("grade", "quadratic")


def test_edits_to_different_lines_are_merged_and_backed_up(empty_course, next_release):
    next_release.append_to_file(CHECKS_PATH, "# Fixed.\n")
    prepend_to_file(empty_course, CHECKS_PATH, "# Ours.\n")
    edited = (empty_course.root / CHECKS_PATH).read_bytes()
    assert f"merge  {CHECKS_PATH}" in empty_course.run_command("upgrade")
    assert read_text(empty_course, CHECKS_PATH) == "# Ours.\n" + read_text(next_release, CHECKS_PATH)
    assert [extract_zip(path) for path in empty_course.root.glob("backups/*")] == [{CHECKS_PATH: edited}]
    assert "up to date" in empty_course.run_command("upgrade")


def test_conflict_keeps_the_edit_and_waits_until_it_is_merged(released_course, next_release):
    next_release.append_to_file(STARTER_PATH, "# Fixed.\n")
    released_course.append_to_file(STARTER_PATH, "# Ours.\n")
    assert "+# Fixed." in released_course.run_command("upgrade")
    assert read_text(released_course, STARTER_PATH).endswith("# Ours.\n")
    assert read_text(released_course, f"{STARTER_PATH}.new") == read_text(next_release, STARTER_PATH)
    assert "starter.py.new" in released_course.run_command("grade", "quadratic")
    (released_course.root / f"{STARTER_PATH}.new").unlink()
    assert "up to date" in released_course.run_command("upgrade")


def test_merge_that_breaks_the_checks_is_not_applied(empty_course, next_release):
    prepend_to_file(next_release, CHECKS_PATH, "LIMIT = None\n")
    empty_course.append_to_file(CHECKS_PATH, "assert 'LIMIT' not in globals()\n")
    edited = read_text(empty_course, CHECKS_PATH)
    assert "do not work with yours" in empty_course.run_command("upgrade")
    assert read_text(empty_course, CHECKS_PATH) == edited
    assert read_text(empty_course, f"{CHECKS_PATH}.new") == "LIMIT = None\n" + edited


def test_merge_that_breaks_only_a_mistake_is_not_applied(empty_course, next_release):
    next_release.write_file(CHECKS_PATH, read_text(next_release, CHECKS_PATH).replace("line_fit", "straight_fit"))
    mistake = '\n\n@r_squared.mistake()\ndef used_line(line_fit):\n    """Wrong."""\n    return line_fit.r_squared\n'
    empty_course.append_to_file(CHECKS_PATH, mistake)
    empty_course.run_command("roster", empty_course.write_file("roster.csv", ROSTER_CSV))
    empty_course.run_command("release", "quadratic")
    assert "the parameter line_fit is not" in empty_course.run_command("upgrade")
    assert "straight_fit" not in read_text(empty_course, CHECKS_PATH)


def test_generator_is_upgraded_only_before_release(released_course, next_release):
    for path in (GENERATOR_PATH, "solutions/penguins/variant.py"):
        next_release.append_to_file(path, "# Fixed.\n")
    released_course.run_command("upgrade")
    assert "# Fixed." not in read_text(released_course, GENERATOR_PATH)
    assert "# Fixed." in read_text(released_course, "solutions/penguins/variant.py")


def test_new_assignment_is_added_unless_its_name_is_taken_and_a_removed_one_stays_removed(empty_course, next_release):
    for name in ("added", "taken"):
        for directory in ("assignments", "solutions"):
            shutil.copytree(next_release.root / directory / "quadratic", next_release.root / directory / name)
    empty_course.run_command("new", "taken")
    own_files = read_source_files(empty_course.root, "taken")
    for directory in ("assignments", "solutions"):
        shutil.rmtree(empty_course.root / directory / "penguins")
    next_release.append_to_file("solutions/penguins/checks.py", "# Fixed.\n")
    for _ in range(2):
        empty_course.run_command("upgrade")
    assert read_source_files(empty_course.root, "added") == read_source_files(next_release.root, "added")
    assert read_source_files(empty_course.root, "taken") == own_files
    assert not read_source_files(empty_course.root, "penguins")


def test_course_from_0_2_1_gets_the_current_files_and_keeps_its_variants(tmp_path, monkeypatch, reuse_sandbox):
    with zipfile.ZipFile(PROJECT_ROOT / "tests/compatibility/fixtures/release-0.2.1.zip") as archive:
        archive.extractall(tmp_path)
    course = CourseDriver(next(tmp_path.rglob("course.toml")).parent)
    monkeypatch.chdir(course.root)
    old_files = read_source_files(course.root)
    assert "conflict" not in course.run_command("upgrade")
    expected = read_source_files(BUILT_IN_ROOT) | {path: old_files[path] for path in old_files if "variant.py" in path}
    new_files = read_source_files(course.root)
    assert {path for path in new_files if new_files[path] != expected[path]} == {CHECKS_PATH}
    assert new_files[CHECKS_PATH].startswith(expected[CHECKS_PATH])
    assert b"def reflection" in new_files[CHECKS_PATH]
    for name in ("quadratic", "penguins"):
        assert " 0 grades changed" in course.run_command("regrade", name)
