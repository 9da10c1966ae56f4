"""Which of a student's files in Canvas's downloads count. `vendor_formats` names the source of the file names."""

import pytest

from autograder.workflows.demo_data import convert_script_to_notebook
from autograder.workflows.export import export_feedback
from autograder.workflows.import_submissions import import_submissions
from tests.helpers import CORRECT_NOTEBOOK, PARTLY_CORRECT_NOTEBOOK, create_zip, edit_solution
from tests.lms.vendor_formats import build_canvas_name, parse_canvas_feedback_zip

UUID_NAME = "helpers-0b0e7a52-9c1d-4f6e-8a3b-5d2c1e0f9a87.py"
IMPORTING_NOTEBOOK = convert_script_to_notebook(
    edit_solution("quadratic", 'xlabel="x"', 'xlabel=__import__("helpers").X_LABEL')
)


def build_ann_name(attachment_id, file_name):
    return build_canvas_name("Lee, Ann", 4821, attachment_id, file_name)


def grade_downloads(course, *downloads):
    paths = [course.write_file(f"submissions-{index}.zip", create_zip(files)) for index, files in enumerate(downloads)]
    return course.run_command("grade", "quadratic", *paths)


def import_download(course, files):
    import_submissions(course.course, "quadratic", [course.write_file("submissions.zip", create_zip(files))])
    return course.course.gradebook.submissions.list_submissions("quadratic")


def test_highest_attachment_counts_and_gets_the_feedback_in_any_import_order(canvas_course):
    grade_downloads(
        canvas_course,
        {build_ann_name(9200, "quadratic.ipynb"): CORRECT_NOTEBOOK},
        {build_ann_name(10400, "quadratic-2.ipynb"): CORRECT_NOTEBOOK},
        {build_ann_name(9300, "quadratic-1.ipynb"): PARTLY_CORRECT_NOTEBOOK},
    )
    assert canvas_course.export_grades()["0012"] == 10
    assert parse_canvas_feedback_zip(export_feedback(canvas_course.course, "quadratic", "canvas").content) == {
        4821: 10400
    }


def test_newer_attempt_counts_when_two_downloads_are_extracted_together(canvas_course):
    canvas_course.grade_files(
        {
            build_ann_name(9200, "quadratic.ipynb"): PARTLY_CORRECT_NOTEBOOK,
            build_ann_name(9201, "helpers.py"): "",
            build_ann_name(9300, "quadratic-1.ipynb"): IMPORTING_NOTEBOOK,
            build_ann_name(9301, "helpers-1.py"): 'X_LABEL = "x"',
        }
    )
    assert canvas_course.export_grades()["0012"] == 10


def test_renamed_module_is_importable_when_files_are_listed_separately(canvas_course):
    files = {
        build_ann_name(9003, "quadratic-1.ipynb"): IMPORTING_NOTEBOOK,
        build_ann_name(9004, "helpers-1.py"): 'X_LABEL = "x"',
    }
    canvas_course.run_command("grade", "quadratic", *(canvas_course.write_file(*item) for item in files.items()))
    assert canvas_course.export_grades()["0012"] == 10


@pytest.mark.parametrize(
    ("file_names", "expected_contents"),
    [
        (["helpers-1.py"], {"helpers.py": "helpers-1.py"}),
        ([UUID_NAME], {"helpers.py": UUID_NAME}),
        (["clean-2.csv.gz"], {"clean.csv.gz": "clean-2.csv.gz"}),
        (["data.csv", "data-1.csv"], {"data.csv": "data.csv", "data-1.csv": "data-1.csv"}),
        (["part-1.py", "part-2.py"], {"part-1.py": "part-1.py", "part-2.py": "part-2.py"}),
    ],
)
def test_files_are_stored_under_the_names_that_code_opens(canvas_course, file_names, expected_contents):
    names = ["work.ipynb", *file_names]
    (submission,) = import_download(
        canvas_course, {build_ann_name(9000 + index, name): name for index, name in enumerate(names)}
    )
    files = canvas_course.course.gradebook.blobs.get_files(submission.file_hashes)
    assert {name: files[name].decode() for name in expected_contents} == expected_contents


def test_anonymous_names_give_one_submission_for_each_code(canvas_course):
    submissions = import_download(
        canvas_course,
        {
            build_canvas_name(None, "anon_Ab3xZ", 4821, "1_work.ipynb"): "a",  # 4821 is also a user id.
            build_canvas_name(None, "anon_Ab3xZ", 9013, "notes.txt"): "b",
            build_canvas_name(None, "anon_aB3xZ", 9012, "work.ipynb", is_late=True): "c",
        },
    )
    assert [(item.student_id, list(item.file_hashes), item.is_late_in_lms) for item in submissions] == [
        (None, ["1_work.ipynb", "notes.txt"], False),
        (None, ["work.ipynb"], True),
    ]


def test_link_and_text_entries_are_reported_as_such(canvas_course):
    output = grade_downloads(
        canvas_course,
        {
            build_ann_name(None, "link.html"): "<html>",
            build_canvas_name("Núñez, Bø", 4822, None, "text.html", is_late=True): "<html>",
        },
    )
    assert canvas_course.export_grades() == {"0012": "unreadable", "s2": "unreadable", "s3": "missing"}
    assert "handed in a link" in output
    assert "handed in a text entry" in canvas_course.read_feedback_page("s2")


def test_uploaded_file_named_link_is_not_a_link(canvas_course):
    (submission,) = import_download(canvas_course, {build_ann_name(9001, "link.html"): "<html>"})
    assert (submission.student_id, submission.rejection_reason) == ("0012", None)
