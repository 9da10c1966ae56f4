"""Builds a zip of feedback pages, with the file names that an LMS's bulk feedback upload requires."""

from collections.abc import Callable, Sequence
from functools import partial

from autograder.course.grades import Grade
from autograder.course.student_index import StudentIndex
from autograder.errors import GoodfitError
from autograder.gradebook.models import PORTAL_LMS
from autograder.lms import canvas_downloads, moodle
from autograder.lms.grade_export import ExportedFile
from autograder.utils.archives import build_zip
from autograder.utils.parallel import map_in_forks

_REQUIREMENTS = {
    "canvas": "Canvas accepts feedback only for a file that the student uploaded to Canvas",
    "moodle": "Moodle's feedback zip needs the participant id of the student's own submission in Moodle",
}


def build_feedback_archive(
    grades: Sequence[Grade],
    target: str,
    index: StudentIndex,
    get_page: Callable[[Grade], bytes],
    render_fragment: Callable[[Grade], str],
) -> ExportedFile:
    """Return the zip for `target`: csv, canvas or moodle. Raise GoodfitError with the reason if it would be empty.

    `get_page` returns a complete HTML page, and `render_fragment` its content alone.
    """
    submitted_grades = [grade for grade in grades if grade.selected_submission is not None]
    if not submitted_grades:
        raise GoodfitError("No student has a submission, so there is no feedback to export.")
    paths = {grade.student.id: _find_feedback_path(grade, target, index) for grade in submitted_grades}
    if not any(paths.values()):
        raise GoodfitError(_explain_empty_archive(submitted_grades, target))

    def build_entry(grade: Grade) -> tuple[str, bytes]:
        path, page = str(paths[grade.student.id]), get_page(grade)
        if target == "canvas":
            return path, canvas_downloads.build_feedback_file(path, page, partial(render_fragment, grade))
        return path, page

    entries = map_in_forks(build_entry, [grade for grade in submitted_grades if paths[grade.student.id]])
    omitted_ids = ", ".join(student_id for student_id, path in paths.items() if path is None)
    warnings = [f"{_REQUIREMENTS[target]}, so these students' pages are omitted: {omitted_ids}."] if omitted_ids else []
    return ExportedFile(build_zip(dict(entries)), warnings)


def _find_feedback_path(grade: Grade, target: str, index: StudentIndex) -> str | None:
    """Return a path that the LMS delivers to this student. A file that staff assigned may name someone else."""
    student_id = grade.student.id
    if target == "csv":
        return f"{student_id}.html"
    # Canvas ignores a file that names an attachment of an earlier attempt, even if that attempt counts here.
    for source in (submission.source for submission in reversed(grade.submissions) if submission.lms == target):
        if target == "canvas" and canvas_downloads.is_student_attachment(source, student_id, index):
            return source
        if target == "moodle" and moodle.find_participant_id(source, student_id, index):
            return moodle.build_feedback_path(source)
    return None


def _explain_empty_archive(grades: Sequence[Grade], target: str) -> str:
    lms_names = {submission.lms for grade in grades for submission in grade.submissions}
    if lms_names == {PORTAL_LMS}:
        cause = (
            "All the submissions were uploaded to the portal, where students see their feedback once it is published."
        )
    elif target == "moodle" and target in lms_names:
        cause = "No submission's name shows one. Unless they are groups', run `goodfit grade` with --sheet first."
    else:
        cause = "No submission qualifies."
    return f"{_REQUIREMENTS[target]}. {cause} For a zip with a page for each student id, export the feedback to csv."
