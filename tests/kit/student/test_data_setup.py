"""A student's data are extracted from the class archive by two identifiers."""

import json

import pytest

from autograder.kit.student.data_setup import (
    CLASS_INDEX_FORMAT_VERSION,
    CLASS_INDEX_NAME,
    SetupError,
    extract_student_data,
)
from tests.helpers import create_zip, extract_zip


@pytest.fixture
def class_archive_path(released_course, tmp_path):
    extract_zip(released_course.root / "release/quadratic.zip", tmp_path)
    return tmp_path / "goodfit/class.zip"


@pytest.mark.parametrize(
    ("student_id", "name_or_email", "expected_student_id"),
    [("S2 ", "BO@example.org", "s2"), ("s2", "nunez bø", "s2"), ("s3", "李 明", "s3")],
)
def test_matching_identifiers_extract_the_students_data(
    released_course, class_archive_path, tmp_path, student_id, name_or_email, expected_student_id
):
    extract_student_data(class_archive_path, tmp_path, student_id, name_or_email, None)
    personal_files = extract_zip(released_course.course.get_handout_path("quadratic", expected_student_id))
    assert (tmp_path / "data/curve.csv").read_bytes() == personal_files["data/curve.csv"]


@pytest.mark.parametrize(
    ("student_id", "name_or_email", "expected_message"),
    [
        ("s3", "Bø Núñez", "Look for a typo"),
        ("s9", "bo@example.org", "Look for a typo"),
        ("", "", "Type your student id"),
    ],
)
def test_mismatched_or_empty_identifiers_are_refused(
    class_archive_path, tmp_path, student_id, name_or_email, expected_message
):
    with pytest.raises(SetupError, match=expected_message):
        extract_student_data(class_archive_path, tmp_path, student_id, name_or_email, None)


def test_newer_class_index_format_is_refused(class_archive_path, tmp_path):
    files, newer_version = extract_zip(class_archive_path), CLASS_INDEX_FORMAT_VERSION + 1
    index = json.loads(files[CLASS_INDEX_NAME]) | {"format": newer_version}
    class_archive_path.write_bytes(create_zip(files | {CLASS_INDEX_NAME: json.dumps(index)}))
    with pytest.raises(SetupError, match=f"has format {newer_version}.*Download the handout again"):
        extract_student_data(class_archive_path, tmp_path, "s2", "bo@example.org", None)
    assert not (tmp_path / "data").exists()
