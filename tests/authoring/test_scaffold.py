import pytest

from autograder.errors import GoodfitError


def test_new_assignment_passes_its_audit(empty_course):
    empty_course.run_command("new", "custom")
    assert "custom: passed" in empty_course.run_command("audit", "custom", "--seeds", 3)


def test_new_refuses_to_overwrite_an_assignment(empty_course):
    empty_course.run_command("new", "custom")
    with pytest.raises(GoodfitError, match="already exists"):
        empty_course.run_command("new", "custom")
