"""The student ids that an LMS's export gives. `vendor_formats` names the source of Canvas's format."""

import pytest

from autograder.course.student_index import load_student_index
from autograder.errors import GoodfitError

CANVAS_WITHOUT_SIS_IDS = """\
Student,ID,SIS Login ID,Section,Homework 5 (78)
    Points Possible,,,,20.00
"Lee, Ann",4821,alee,Section 1,
"Núñez, Bø",4822,CAMPUS\\bn,Section 1,
"李, 明",4823,,Section 1,
"""
BLACKBOARD_ROWS = [
    ["Last Name", "First Name", "Username", "Student ID", "Last Access", "Availability"],
    ["Lee", "Ann", "alee", "0012", "", "Yes"],
    ["Núñez", "Bø", "bn", "", "", "Yes"],
    ["Staff_PreviewUser", "Sam", "sam_previewuser", "", "", "Yes"],
]


def import_student_ids(course, content):
    course.run_command("roster", course.write_file("roster.xls", content))
    return [student.id for student in course.course.gradebook.students.list_students()]


def build_blackboard_download(rows):
    return "\r\n".join("\t".join(f'"{cell}"' for cell in row) for row in rows).encode("utf-16")


def test_canvas_login_is_the_id_if_it_is_a_valid_one(empty_course):
    assert import_student_ids(empty_course, CANVAS_WITHOUT_SIS_IDS) == ["4822", "4823", "alee"]


def test_existing_student_keeps_a_canvas_number_as_their_id(empty_course):
    import_student_ids(empty_course, CANVAS_WITHOUT_SIS_IDS.replace("alee", ""))
    assert import_student_ids(empty_course, CANVAS_WITHOUT_SIS_IDS) == ["4821", "4822", "4823"]


@pytest.mark.parametrize("preview_id", ["", "0012"])
def test_blackboard_preview_user_is_skipped(empty_course, preview_id):
    rows = [*BLACKBOARD_ROWS[:3], [*BLACKBOARD_ROWS[3][:3], preview_id, "", "Yes"]]
    assert import_student_ids(empty_course, build_blackboard_download(rows)) == ["0012", "bn"]


def test_late_enrollment_is_added_to_a_roster_of_logins(empty_course):
    rows = [row[:3] + row[4:] for row in BLACKBOARD_ROWS]
    import_student_ids(empty_course, build_blackboard_download(rows[:2]))
    assert import_student_ids(empty_course, build_blackboard_download(rows)) == ["alee", "bn"]


def test_canvas_id_that_was_saved_as_a_float_still_matches_downloads(empty_course):
    import_student_ids(empty_course, CANVAS_WITHOUT_SIS_IDS.replace("4821", "4821.0"))
    assert load_student_index(empty_course.course.gradebook).match_identifier("canvas", "4821") == {"alee"}


def test_canvas_id_in_scientific_notation_is_refused(empty_course):
    with pytest.raises(GoodfitError, match=r'line 3: the ID "1.23E\+15" is not Canvas'):
        import_student_ids(empty_course, CANVAS_WITHOUT_SIS_IDS.replace("4821", "1.23E+15"))
