"""The worksheet for Moodle. `vendor_formats` names the source of the format, and of the importer's rules."""

import pytest

from autograder.errors import GoodfitError
from autograder.utils.files import InputFile
from autograder.workflows.export import export_grades
from autograder.workflows.import_submissions import import_submissions
from tests.lms.vendor_formats import build_moodle_path, build_moodle_worksheet, parse_moodle_upload


@pytest.fixture
def export_sheet(released_course, adjust_grade):
    """Return a function that exports the grades, among which Ann has 8 of 10."""
    adjust_grade("0012", "--score", 8)

    def export_to_moodle(cells_by_participant):
        sheet = InputFile("sheet.csv", build_moodle_worksheet(cells_by_participant).encode())
        return export_grades(released_course.course, "quadratic", "moodle", sheet)

    return export_to_moodle


def import_ann_submission(course, participant_id, sheet=None):
    course.write_file(f"download/{build_moodle_path('Ann Lee', participant_id)}", "{}")
    import_submissions(course.course, "quadratic", [course.root / "download"], sheet)


def test_old_grade_of_an_excused_student_is_not_uploaded_again(export_sheet, adjust_grade):
    adjust_grade("s2", "--excuse")
    exported = export_sheet({72: {"Grade": "5.00"}})
    assert parse_moodle_upload(exported.content) == {71: "80.00"}
    assert parse_moodle_upload(exported.content, "Feedback comments") == {72: "Excused."}
    assert "s2 is excused, but has 5.00 in Moodle" in exported.warnings[0]


def test_student_without_a_grade_is_left_out(export_sheet):
    exported = export_sheet({72: {"Grade": "5.00"}})
    assert list(parse_moodle_upload(exported.content, "Identifier")) == [71]


@pytest.mark.parametrize(("comment", "expected"), [("- see me", {71: "- see me"}), ("Excused.", {})])
def test_only_an_outdated_excusal_comment_is_changed(export_sheet, comment, expected):
    exported = export_sheet({71: {"Feedback comments": comment}})
    assert parse_moodle_upload(exported.content, "Feedback comments") == expected


@pytest.mark.parametrize("formula", ["=1+1", "-SUM(1,2)", "+a|b!c"])
def test_comments_are_left_out_if_one_is_a_formula(export_sheet, formula):
    exported = export_sheet({71: {"Feedback comments": formula}})
    assert b"Feedback comments" not in exported.content
    assert formula.encode() not in exported.content
    assert parse_moodle_upload(exported.content) == {71: "80.00"}


def test_locked_grade_gives_a_warning(export_sheet):
    assert "Moodle will skip 0012" in export_sheet({71: {"Grade can be changed": "No"}}).warnings[0]


def test_grade_for_a_draft_gives_a_warning(released_course, export_sheet):
    sheet = build_moodle_worksheet({71: {"Status": "Draft (not submitted)"}})
    released_course.write_assignment_settings("")
    import_ann_submission(released_course, 71, InputFile("sheet.csv", sheet.encode()))
    assert "These grades are for drafts that were not submitted in the LMS: 0012." in export_sheet({}).warnings


def test_worksheet_of_another_assignment_is_refused(released_course, export_sheet):
    import_ann_submission(released_course, 371)
    with pytest.raises(GoodfitError, match="participant 71 here, but 371 in the submissions"):
        export_sheet({})


def test_retyped_headings_get_moodles_spelling(released_course, adjust_grade):
    adjust_grade("0012", "--score", 8)
    header, _, rows = build_moodle_worksheet().partition("\n")
    sheet = InputFile("sheet.csv", f"Spring\n\n{header.upper().replace(',', ' ,')}\n{rows}".encode())
    exported = export_grades(released_course.course, "quadratic", "moodle", sheet)
    assert parse_moodle_upload(exported.content) == {71: "80.00"}
