"""From Moodle's submission download to its worksheet and feedback uploads."""

import pytest

from tests.helpers import CORRECT_NOTEBOOK, PARTLY_CORRECT_NOTEBOOK, create_zip, extract_zip
from tests.lms.sheets import GERMAN_MOODLE_SHEET, MOODLE_SHEET, read_rows, release_to_roster


@pytest.mark.parametrize("separator", ["/", "_/", "_"])
@pytest.mark.parametrize("sheet", [MOODLE_SHEET, GERMAN_MOODLE_SHEET], ids=["en", "de"])
def test_download_is_graded_and_exported_as_worksheet_and_feedback(empty_course, separator, sheet):
    release_to_roster(empty_course, sheet)
    empty_course.write_assignment_settings("due = 2027-02-01\nlate_percent_per_day = 15")
    files = {
        f"Ann Lee_71_assignsubmission_file{separator}a.ipynb": PARTLY_CORRECT_NOTEBOOK,
        f"Ann Lee_72_assignsubmission_file{separator}a_b.ipynb": CORRECT_NOTEBOOK,
    }
    download_path = empty_course.write_file("download.zip", create_zip(files))
    empty_course.run_command("grade", "quadratic", download_path, "--sheet", "sheet.csv")

    empty_course.run_command("export", "quadratic", "--to", "moodle", "--sheet", "sheet.csv", "--out", "upload.csv")
    input_rows, output_rows = read_rows(empty_course.root / "sheet.csv"), read_rows(empty_course.root / "upload.csv")
    assert [row[4] for row in output_rows[1:]] == ["80.00", "85.00"]
    assert [row[:4] + row[5:9] for row in output_rows] == [row[:4] + row[5:9] for row in input_rows[:3]]

    empty_course.run_command("export", "quadratic", "--to", "moodle", "--feedback", "--out", "feedback.zip")
    assert sorted(extract_zip(empty_course.root / "feedback.zip")) == [
        f"Ann Lee_{participant_id}_assignsubmission_file_/feedback.html" for participant_id in (71, 72)
    ]


def test_duplicate_name_is_unmatched_until_the_worksheet_is_given(empty_course):
    release_to_roster(empty_course, "id,name,email\na,Ann Lee,ann@example.org\nb,Ann Lee,ann2@example.org\nc,李 明,\n")
    files = {
        "Ann Lee_72_assignsubmission_file/a.ipynb": CORRECT_NOTEBOOK,
        "李 明_73_assignsubmission_file/a.ipynb": PARTLY_CORRECT_NOTEBOOK,
    }
    assert "could be any of a, b" in empty_course.grade_files(files)
    worksheet_path = empty_course.write_file("worksheet.csv", MOODLE_SHEET)
    empty_course.run_command("grade", "quadratic", "inbox-0", "--sheet", worksheet_path)
    assert empty_course.export_grades() == {"a": "missing", "b": 10, "c": 8}
    assert empty_course.course.gradebook.submissions.list_unmatched("quadratic") == []
