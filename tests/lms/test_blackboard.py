"""Blackboard's submission download."""

from tests.helpers import CORRECT_NOTEBOOK, PARTLY_CORRECT_NOTEBOOK, create_zip
from tests.lms.sheets import release_to_roster


def test_download_is_grouped_by_username_and_attempt_time(empty_course):
    release_to_roster(empty_course, "Last Name,First Name,Username,Student ID\nLee,Ann,a_lee,1\nLee,Bo,lee,2\n")
    files = {}
    for username, time_text, notebook in [
        ("a_lee", "02-10-00-00", PARTLY_CORRECT_NOTEBOOK),
        ("a_lee", "01-09-00-00", CORRECT_NOTEBOOK),
        ("lee", "01-09-00-00", CORRECT_NOTEBOOK),
    ]:
        prefix = f"top/HW_1_{username}_attempt_2027-02-{time_text}"
        files |= {f"{prefix}.txt": "Name: ...", f"{prefix}_hw.ipynb": notebook, f"{prefix}_notes.py": "x = 1"}
    download_path = empty_course.write_file("gradebook_download.zip", create_zip(files))
    empty_course.run_command("grade", "quadratic", download_path)
    assert empty_course.export_grades() == {"1": 8, "2": 10}
    submissions = empty_course.course.gradebook.submissions.list_submissions("quadratic")
    assert [len(submission.file_hashes) for submission in submissions] == [3, 3, 3]
