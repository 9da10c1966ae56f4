"""Scoring written answers, by one grader and by two."""

import pytest

from autograder.workflows.demo_data import convert_script_to_notebook
from tests.helpers import append_cell_to_solution
from tests.web.clients import STAFF_URL, AppClient, add_written_question
from tests.web.forms import submit_form

SCORING_URL = f"{STAFF_URL}/marking/reflection"
STUDENT_IDS = ["0012", "s2", "s3"]


def build_notebook(answer):
    return convert_script_to_notebook(append_cell_to_solution("quadratic", f"reflection = {answer!r}"))


def submit_cards(client, page, *cards):
    fields = {f"cards-{index}-{name}": value for index, card in enumerate(cards) for name, value in card.items()}
    return submit_form(client, page, **fields)


@pytest.fixture
def course(released_course):
    """A course in which each student has 10 points and an unscored answer. Its cards are in order of student id."""
    add_written_question(released_course)
    released_course.grade_files({f"{name}.ipynb": build_notebook(f"{name} says so.") for name in STUDENT_IDS})
    return released_course


def test_one_save_stores_every_filled_card(course, staff):
    submit_cards(staff, staff.get(SCORING_URL), {"value": "0"}, {"value": "1", "comment": "Why?"}, {"value": "2"})
    assert course.export_grades() == {"0012": 10, "s2": 11, "s3": 12}
    assert "Scored by staff: Why?" in course.read_feedback_page("s2")


def test_cards_that_cannot_be_saved_keep_their_text(course, staff):
    cards = {"value": "9", "comment": "First"}, {"value": "1"}, {"comment": "Undecided"}
    page = submit_cards(staff, staff.get(SCORING_URL), *cards)
    assert course.export_grades() == {"0012": "unmarked", "s2": 11, "s3": "unmarked"}
    assert "must be a number from 0 to 2" in page.text
    submit_cards(staff, page, {"value": "2"}, {"value": "0.5"})
    assert "Scored by staff: First" in course.read_feedback_page("0012")
    assert "Scored by staff: Undecided" in course.read_feedback_page("s3")


@pytest.mark.parametrize(("resolution", "expected_score"), [("keep", 12), ("replace", 10.5), ("", 12)])
def test_second_grader_is_told_and_chooses(course, app, staff, resolution, expected_score):
    other_staff = AppClient(app, "staff", "Other TA")
    other_page = other_staff.get(SCORING_URL)
    submit_cards(staff, staff.get(SCORING_URL), {"value": "2"})
    conflict_page = submit_cards(other_staff, other_page, {"value": "0.5"}, {"value": "1"})
    assert "TA gave 0012 2 for reflection" in conflict_page.text
    assert course.export_grades() == {"0012": 12, "s2": 11, "s3": "unmarked"}
    submit_cards(other_staff, conflict_page, {"resolution": resolution})
    assert course.export_grades()["0012"] == expected_score


def test_double_click_on_save_records_one_score(course, staff):
    page = staff.get(SCORING_URL)
    submit_cards(staff, page, {"value": "2"})
    assert submit_cards(staff, page, {"value": "2"}).status_code == 200
    assert len(course.course.gradebook.adjustments.list_adjustments("quadratic")) == 1


def test_score_does_not_apply_to_an_answer_uploaded_after_the_page_was_opened(released_course, student, staff):
    add_written_question(released_course)
    student.upload_file(build_notebook("First answer."))
    scoring_page, student_page = staff.get(SCORING_URL), staff.get(f"{STAFF_URL}/students/s2")
    student.upload_file(build_notebook("Second answer."))
    submit_form(staff, student_page, "comment", question="reflection", value="1")
    submit_cards(staff, scoring_page, {"value": "1"})
    assert released_course.export_grades()["s2"] == "unmarked"


def test_staff_see_the_whole_of_a_long_answer(released_course, student, staff):
    add_written_question(released_course)
    answer = "The residuals bend. " * 300 + "The end."
    code = append_cell_to_solution("quadratic", "reflection = 'The residuals bend. ' * 300 + 'The end.'")
    student.upload_file(convert_script_to_notebook(code))
    assert answer in staff.get(SCORING_URL).text
    assert answer in staff.get(f"{STAFF_URL}/students/s2").text
