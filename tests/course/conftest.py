import pytest

from tests.course.small_course import release_small_assignment


@pytest.fixture
def course(empty_course):
    """A course with three students, to whom `sums` has been released."""
    release_small_assignment(empty_course)
    return empty_course
