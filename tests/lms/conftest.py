import pytest

from tests.lms.vendor_formats import CANVAS_SHEET


@pytest.fixture
def canvas_course(released_course):
    """`released_course`, with its students' Canvas ids from sheet.csv."""
    released_course.run_command("roster", released_course.write_file("sheet.csv", CANVAS_SHEET))
    return released_course


@pytest.fixture
def adjust_grade(released_course):
    """Return a function that adjusts a grade for `quadratic`, which gives a student a score without a submission."""

    def run_adjust_command(student_id, *options):
        released_course.run_command("adjust", "quadratic", student_id, *options, "--reason", "Test")

    return run_adjust_command
