"""The policies that turn submission results into grades."""

import json
import os

import pytest

from autograder.workflows.demo_data import convert_script_to_notebook
from tests.helpers import (
    CORRECT_NOTEBOOK,
    PARTLY_CORRECT_NOTEBOOK,
    WRITTEN_QUESTION,
    append_cell_to_solution,
    create_zip,
)

DUE_SETTING = 'due = "2027-03-13 23:59"'


@pytest.fixture
def late_course(released_course):
    """A course with three correct submissions: one on time, one a second late, and one three days late."""
    released_course.write_assignment_settings(f"{DUE_SETTING}\nlate_percent_per_day = 10")
    timestamps = {"0012": "2027-03-13-23-59-58", "s2": "2027-03-14-00-00-01", "s3": "2027-03-16-12-00-00"}
    released_course.grade_files(
        {
            f"HW_{student_id}_attempt_{timestamp}_hw.ipynb": CORRECT_NOTEBOOK
            for student_id, timestamp in timestamps.items()
        }
    )
    return released_course


def test_late_penalty_is_deducted_for_each_started_day(late_course):
    assert late_course.export_grades() == {"0012": 10, "s2": 9, "s3": 7}
    assert "late penalty of 3, for 3 days after Sat 13 Mar 2027, 23:59 EST" in late_course.read_feedback_page("s3")


def test_grades_follow_adjustments_and_policy_changes(late_course):
    late_course.run_command("adjust", "quadratic", "s3", "--extend", "15 March 2027", "--reason", "Ill", "--by", "TA 1")
    late_course.run_command("adjust", "quadratic", "0012", "--score", 4, "--reason", "Agreed")
    assert late_course.export_grades() == {"0012": 4, "s2": 9, "s3": 9}

    late_course.write_assignment_settings(f"{DUE_SETTING}\nlate_percent_per_day = 20\ngrace_minutes = 5")
    assert late_course.export_grades() == {"0012": 4, "s2": 10, "s3": 8}

    late_course.run_command("adjust", "quadratic", "0012", "--undo", "override", "--reason", "Wrong student")
    late_course.run_command("adjust", "quadratic", "s2", "--excuse", "--reason", "Away")
    assert late_course.export_grades() == {"0012": 10, "s2": "excused", "s3": 8}

    history = late_course.run_command("adjust", "quadratic")
    for expected_text in ("TA 1", "Ill", "total set to 4", "override withdrawn", "excused"):
        assert expected_text in history


def test_file_modification_time_is_not_used_as_submission_time(released_course):
    released_course.write_assignment_settings("due = 2020-01-01\nlate_percent_per_day = 10")
    os.utime(released_course.write_file("s2.ipynb", CORRECT_NOTEBOOK), (2e9, 2e9))
    assert "no submission time" in released_course.run_command("grade", "quadratic", "s2.ipynb")
    assert released_course.export_grades()["s2"] == 10


@pytest.mark.parametrize(("attempt_policy", "expected_score"), [("last", 8), ("first", 0), ("best", 10)])
def test_attempt_policy_selects_one_submission(released_course, attempt_policy, expected_score):
    released_course.write_assignment_settings(f'attempt = "{attempt_policy}"')
    for content in (
        convert_script_to_notebook("# %%\npolyfit_coefficients = [1, 2, 3]"),
        create_zip({"a.ipynb": CORRECT_NOTEBOOK, "b.txt": "notes"}),
        PARTLY_CORRECT_NOTEBOOK,
        b"cut",
    ):
        released_course.grade_files({"s2.ipynb": content})
    assert released_course.export_grades()["s2"] == expected_score
    assert "of 4 counts" in released_course.read_feedback_page("s2")


def test_grade_is_withheld_until_each_written_answer_is_scored(released_course):
    released_course.append_to_file("solutions/quadratic/checks.py", WRITTEN_QUESTION)
    first_script = append_cell_to_solution("quadratic", "reflection = 'It bends.'")
    released_course.grade_files({"s2.py": first_script, "s3.ipynb": CORRECT_NOTEBOOK})
    assert released_course.export_grades() == {"0012": "missing", "s2": "unmarked", "s3": 10}

    released_course.run_command(
        "adjust", "quadratic", "s2", "--question", "reflection", "--score", 2, "--reason", "Clear"
    )
    assert released_course.export_grades()["s2"] == 12

    released_course.grade_files({"s2.py": append_cell_to_solution("quadratic", "reflection = 'No idea.'")})
    assert released_course.export_grades()["s2"] == "unmarked"


def test_typed_in_percent_penalizes_a_hardcoded_answer(released_course):
    released_course.run_command("variant", "quadratic", "--student", "s2", "--out", "key", "--solution")
    r_squared = json.loads((released_course.root / "key/answer_key.json").read_text())["answers"]["r_squared"]
    released_course.write_assignment_settings("typed_in_percent = 40")
    released_course.grade_files({"s2.py": append_cell_to_solution("quadratic", f"r_squared = {r_squared}")})
    assert released_course.export_grades()["s2"] == 9.6
