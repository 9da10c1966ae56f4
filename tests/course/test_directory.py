import pytest

from autograder.course.directory import create_course
from autograder.errors import GoodfitError


@pytest.fixture
def edited_course(tmp_path):
    """A Course whose title changed from "Old" to "New" in course.toml after it had read its settings."""
    course = create_course(tmp_path, 'title = "Old"')
    assert course.settings.title == "Old"
    (tmp_path / "course.toml").write_text('title = "New"')
    return course


def test_course_keeps_its_settings_after_the_file_changes(edited_course):
    assert edited_course.settings.title == "Old"


def test_reload_settings_returns_a_course_with_the_new_settings(edited_course):
    assert edited_course.reload_settings().settings.title == "New"


def test_reload_settings_does_not_change_the_original_course(edited_course):
    edited_course.reload_settings()
    assert edited_course.settings.title == "Old"


def test_reload_settings_shares_the_gradebook(edited_course):
    assert edited_course.reload_settings().gradebook is edited_course.gradebook


def test_init_refuses_to_overwrite_a_course(empty_course):
    with pytest.raises(GoodfitError, match=r"already has course\.toml"):
        empty_course.run_command("init", ".")
