"""Imports files, directories and LMS downloads into the gradebook."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

from autograder.course.directory import Course
from autograder.course.intake import record_resubmission, store_submission
from autograder.course.roster import update_roster
from autograder.course.student_index import StudentIndex, load_student_index
from autograder.errors import GoodfitError
from autograder.lms.downloads import DownloadReader
from autograder.lms.moodle import Participant, find_participant_id, parse_worksheet
from autograder.utils.files import InputFile


def import_submissions(
    course: Course, assignment_name: str, paths: Sequence[Path], moodle_sheet: InputFile | None = None
) -> list[str]:
    """Store the submissions at `paths`, and return warnings for staff. A rejected path does not stop the others."""
    gradebook, settings = course.gradebook, course.settings
    if not gradebook.students.list_students():
        raise GoodfitError("The roster is empty. Import one with `goodfit roster FILE`.")
    if unknown_names := course.list_unknown_assignment_settings():
        raise GoodfitError(
            f"course.toml has [assignments.{unknown_names[0]}], but there is no such assignment. Correct or remove it."
        )
    participants, time_warnings = dict[str, Participant](), list[str]()
    if moodle_sheet is not None:
        worksheet = parse_worksheet(moodle_sheet)
        update_roster(gradebook, worksheet.list_entries(), add_new=False, drop_absent=False)
        participants, time_warnings = worksheet.parse_participants(settings.zone)
    index = load_student_index(gradebook)
    reader = DownloadReader(assignment_name, index, settings.limits, settings.zone, participants)
    imported_ids, errors, untimed_count = set(), [], 0
    for path_group in reader.group_paths(paths):
        try:
            with gradebook.begin_transaction():
                for incoming in reader.read_path_group(path_group):
                    imported_ids.add(store_submission(gradebook, assignment_name, incoming, index))
                    untimed_count += incoming.submitted_at is None
        except GoodfitError as error:
            errors.append(error)
    if errors and not imported_ids:
        raise errors[0]
    save_worksheet_deadlines(course, assignment_name, participants, index)
    if untimed_count:
        time_warnings.append(f"{untimed_count} of these have no submission time, so they get no late penalty.")
    has_deadline = settings.get_policy(assignment_name).due is not None
    resubmission_messages = _record_resubmissions(course, assignment_name, imported_ids)
    return [*map(str, errors), *(time_warnings if has_deadline else ()), *resubmission_messages]


def save_worksheet_deadlines(
    course: Course, assignment_name: str, participants: Mapping[str, Participant], index: StudentIndex
) -> None:
    """Save the due dates of the students who are not in this download too, if the worksheet is this assignment's."""
    gradebook = course.gradebook
    due_dates = {number: participant.due for number, participant in participants.items() if participant.due}
    if not due_dates or not any(
        find_participant_id(submission.source, submission.student_id or "", index) in participants
        for submission in gradebook.submissions.list_submissions(assignment_name)
    ):
        return
    with gradebook.begin_transaction():
        for number, due in due_dates.items():
            for student_id in index.match_identifier("moodle", number):
                gradebook.lms_deadlines.save_deadline(assignment_name, student_id, due)


def _record_resubmissions(course: Course, assignment_name: str, imported_ids: set[int]) -> list[str]:
    """Return a message for each student whose imported file is not simply their latest attempt."""
    gradebook, submissions_by_student = course.gradebook, defaultdict(list)
    with gradebook.begin_transaction():
        for submission in gradebook.submissions.list_submissions(assignment_name):
            submissions_by_student[submission.student_id].append(submission)
        messages = [
            record_resubmission(gradebook, submissions, imported_ids)
            for student_id, submissions in submissions_by_student.items()
            if student_id is not None and any(submission.id in imported_ids for submission in submissions)
        ]
    return sorted(filter(None, messages))
