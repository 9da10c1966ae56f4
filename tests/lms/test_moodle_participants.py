"""Moodle's participants, groups and due dates. `vendor_formats` names the source of the formats."""

import pytest

from autograder.course.grades import get_grade
from autograder.utils.files import InputFile
from autograder.workflows.import_submissions import import_submissions
from tests.helpers import CORRECT_NOTEBOOK, create_zip
from tests.lms.vendor_formats import MOODLE_USERS, build_moodle_path, build_moodle_worksheet

DEADLINE_SETTINGS = "due = 2027-02-01\nlate_percent_per_day = 10"
THREE_DAYS_LATE = {"Last modified (submission)": "Thursday, 4 February 2027, 10:00\u202fAM"}
NEXT_WEEK = "Monday, 8 February 2027, 11:59 PM"


def import_download(course, paths, sheet=None):
    download = course.write_file("download.zip", create_zip({path: path for path in paths}))
    return import_submissions(course.course, "quadratic", [download], sheet and InputFile("sheet.csv", sheet.encode()))


def list_owners(course):
    return [item.student_id for item in course.course.gradebook.submissions.list_submissions("quadratic")]


def test_extension_and_override_remove_the_penalty_and_a_draft_is_flagged(released_course):
    released_course.write_assignment_settings(DEADLINE_SETTINGS)
    sheet = build_moodle_worksheet(
        {
            71: THREE_DAYS_LATE | {"Status": f"Submitted for grading - Graded - Extension granted until: {NEXT_WEEK}"},
            72: THREE_DAYS_LATE | {"Due date": NEXT_WEEK},
            73: THREE_DAYS_LATE | {"Status": "Draft (not submitted) - 2 days 10 hours late"},
        }
    )
    files = {build_moodle_path(name, number): CORRECT_NOTEBOOK for number, (name, _) in MOODLE_USERS.items()}
    output = released_course.grade_files(files, "quadratic", "--sheet", released_course.write_file("sheet.csv", sheet))
    assert released_course.export_grades() == {"0012": 10, "s2": 10, "s3": 7}
    assert output.count("It is a draft") == 1


@pytest.mark.parametrize(("submitter_number", "is_extended"), [(71, True), (371, False)], ids=["same", "other"])
def test_extension_without_a_submission_applies_only_from_this_assignments_sheet(
    released_course, submitter_number, is_extended
):
    released_course.write_assignment_settings(DEADLINE_SETTINGS)
    sheet = build_moodle_worksheet({72: {"Status": f"No submission - Extension granted until: {NEXT_WEEK}"}})
    import_download(released_course, [build_moodle_path("Ann Lee", submitter_number)], sheet)
    assert get_grade(released_course.course, "quadratic", "s2").deadline.is_extended == is_extended


def test_unreadable_due_date_gives_a_warning_and_no_submission_time(released_course):
    released_course.write_assignment_settings(DEADLINE_SETTINGS)
    sheet = build_moodle_worksheet({71: THREE_DAYS_LATE | {"Due date": "08/02/2027 23:59"}})
    warnings = import_download(released_course, [build_moodle_path("Ann Lee", 71)], sheet)
    assert 'sheet.csv, line 2: "08/02/2027 23:59" could mean more than one day' in warnings[0]
    assert get_grade(released_course.course, "quadratic", "0012").submissions[0].submitted_at is None


@pytest.mark.parametrize(
    ("directory_name", "expected_owner"),
    [
        ("Team Red", None),
        ("Lee", None),
        ("Annie Lee-Park", "0012"),
        ("Team Red-Ann Lee", "0012"),
        ("Participant", "0012"),
    ],
)
def test_number_is_a_participant_id_only_with_that_participants_name(released_course, directory_name, expected_owner):
    sheet = build_moodle_worksheet(users={71: ("Annie Lee-Park", "ann@example.org")})
    import_submissions(released_course.course, "quadratic", [], InputFile("sheet.csv", sheet.encode()))
    import_download(released_course, [build_moodle_path(directory_name, 71)])
    assert list_owners(released_course) == [expected_owner]


def test_group_and_participant_with_one_number_are_separate_submissions(released_course):
    paths = [build_moodle_path("Ann Lee", 71), build_moodle_path("Team Red", 71)]
    import_download(released_course, paths, build_moodle_worksheet())
    assert list_owners(released_course) == ["0012", None]
