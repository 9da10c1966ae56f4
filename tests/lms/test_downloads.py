"""Reading a download with malformed or arbitrary contents."""

import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from autograder.course.student_index import StudentIndex
from autograder.errors import GoodfitError
from autograder.gradebook.models import Student
from autograder.kit.protocol import Limits
from autograder.lms.downloads import DownloadReader
from tests.fuzzing import fuzz_settings, limit_resources, valid_input_settings
from tests.helpers import CORRECT_NOTEBOOK, create_zip

STUDENT_INDEX = StudentIndex(
    [Student("0012", "Ann Lee", "ann@example.org"), Student("s2", "Bø Núñez", "bo@example.org")],
    [("canvas", "4822", "s2"), ("moodle", "72", "s2"), ("login", "b_nunez", "s2")],
)
READER = DownloadReader("quadratic", STUDENT_INDEX, Limits())
NAME_FRAGMENTS = [
    *("_", "_LATE", "_12", "s2", "_attempt_", "2027-99-01-00-00-00", "_assignsubmission_file"),
    *(".txt", ".ipynb", " (1)", "/"),
]
arbitrary_names = st.lists(st.sampled_from(NAME_FRAGMENTS) | st.text(max_size=3), min_size=1, max_size=9).map("".join)


@pytest.fixture
def resource_limits():
    with limit_resources():
        yield


def read_download(directory, files):
    path = directory / "download.zip"
    path.write_bytes(create_zip(files))
    return list(READER.read_submissions(path))


@pytest.mark.parametrize(
    ("files", "expected_message"),
    [({"../s2.ipynb": CORRECT_NOTEBOOK}, "leads outside"), ({"s2.ipynb": bytes(9 * 2**20)}, "extracts to")],
    ids=["path traversal", "excessive compression"],
)
def test_unsafe_zip_is_rejected(released_course, files, expected_message):
    released_course.edit_file("course.toml", "file_mb = 50", "file_mb = 1")
    with pytest.raises(GoodfitError, match=expected_message):
        released_course.run_command("grade", "quadratic", released_course.write_file("download.zip", create_zip(files)))
    assert list(released_course.root.parent.glob("*.ipynb")) == []


@fuzz_settings
@given(names=st.lists(arbitrary_names, min_size=1, max_size=4))
def test_arbitrary_names_are_rejected_or_leave_other_files_intact(tmp_path, resource_limits, names):
    with contextlib.suppress(GoodfitError):
        submissions = read_download(tmp_path, {"s2.ipynb": "intact"} | {f"a{name}z": name for name in names})
        assert b"intact" in [content for submission in submissions for content in submission.files.values()]


@pytest.mark.parametrize(
    ("lms", "prefix"),
    [
        ("", "s2/"),
        ("canvas", "núñezbø_LATE_4822_99311_"),
        ("moodle", "Bø Núñez_72_assignsubmission_file_"),
        ("blackboard", "HW_1_b_nunez_attempt_2027-02-01-09-00-00_"),
    ],
    ids=["plain", "canvas", "moodle", "blackboard"],
)
@valid_input_settings
@given(stem=st.text("abé12_-", min_size=1, max_size=8), content=st.binary(max_size=8))
def test_valid_name_identifies_the_student_and_the_file(tmp_path, resource_limits, lms, prefix, stem, content):
    file_name = f"hw{stem}.ipynb"
    [submission] = read_download(tmp_path, {prefix + file_name: content})
    assert STUDENT_INDEX.match_identifiers(submission.identifiers) == {"s2"}
    assert submission.lms == lms
    assert submission.files == {file_name: content}


def test_very_long_name_is_parsed_within_the_resource_limits(resource_limits):
    assert READER.parse_name("1_" * 30_000).lms == ""
