"""Who receives each file in a feedback zip. `vendor_formats` names the source of the importers' rules."""

import pytest

from autograder.course.intake import store_submission
from autograder.course.student_index import load_student_index
from autograder.errors import GoodfitError
from autograder.gradebook.models import PORTAL_LMS
from autograder.submissions.files import IncomingSubmission
from autograder.workflows.export import export_feedback
from tests.helpers import CORRECT_NOTEBOOK
from tests.lms.vendor_formats import (
    build_canvas_name,
    build_moodle_path,
    build_moodle_worksheet,
    parse_canvas_feedback_zip,
    parse_moodle_feedback_zip,
)


def assign_submission(course, source, student_id):
    submissions = course.course.gradebook.submissions.list_submissions("quadratic")
    submission_id = next(submission.id for submission in submissions if submission.source.startswith(source))
    course.run_command("assign", "quadratic", submission_id, student_id, "--yes")


@pytest.mark.parametrize("target", ["canvas", "moodle"])
def test_portal_uploads_give_the_reason_and_no_zip(released_course, target):
    gradebook = released_course.course.gradebook
    upload = IncomingSubmission("work.ipynb", {"work.ipynb": b"{}"}, {"id": "s2"}, PORTAL_LMS)
    store_submission(gradebook, "quadratic", upload, load_student_index(gradebook))
    with pytest.raises(GoodfitError, match="uploaded to the portal"):
        released_course.run_command("export", "quadratic", "--to", target, "--feedback", "--out", "feedback.zip")
    assert not (released_course.root / "feedback.zip").exists()


def test_assignment_without_submissions_gives_the_reason(released_course):
    with pytest.raises(GoodfitError, match="No student has a submission"):
        export_feedback(released_course.course, "quadratic")


def test_canvas_feedback_names_the_current_attachment_when_an_earlier_attempt_counts(canvas_course):
    canvas_course.grade_files({build_canvas_name("Lee, Ann", 4821, 9200, "work.ipynb"): CORRECT_NOTEBOOK})
    canvas_course.grade_files({build_canvas_name("Lee, Ann", 4821, 9300, "work-1.ipynb"): b""})
    assert parse_canvas_feedback_zip(export_feedback(canvas_course.course, "quadratic", "canvas").content) == {
        4821: 9300
    }


def test_canvas_feedback_omits_links_and_files_that_another_student_uploaded(canvas_course):
    names = [
        build_canvas_name("Lee, Ann", 4821, 9200, "work.ipynb"),
        build_canvas_name("Núñez, Bø", 4822, 9201, "work.ipynb"),
        build_canvas_name("李, 明", 4823, None, "link.html"),
    ]
    canvas_course.grade_files(dict.fromkeys(names, b""))
    assign_submission(canvas_course, names[1], "s3")
    exported = export_feedback(canvas_course.course, "quadratic", "canvas")
    assert parse_canvas_feedback_zip(exported.content) == {4821: 9200}
    assert exported.warnings[0].endswith("omitted: s3.")


def test_moodle_feedback_is_not_sent_to_the_participant_with_a_groups_id(released_course):
    released_course.write_assignment_settings("")
    files = {build_moodle_path("Ann Lee", 71): b"", build_moodle_path("Team Red", 72): b""}
    released_course.grade_files(
        files, "quadratic", "--sheet", released_course.write_file("sheet.csv", build_moodle_worksheet())
    )
    assign_submission(released_course, "Team Red", "s3")
    exported = export_feedback(released_course.course, "quadratic", "moodle")
    assert parse_moodle_feedback_zip(exported.content) == {71: released_course.read_feedback_page("0012").encode()}
    assert exported.warnings[0].endswith("omitted: s3.")
