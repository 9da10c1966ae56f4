"""Matches each incoming submission to a student, and stores it. An unmatched one is stored too."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from autograder.course.attempts import sort_submissions
from autograder.course.datetimes import get_current_time
from autograder.course.student_index import StudentIndex
from autograder.errors import ConfirmationRequiredError, GoodfitError
from autograder.gradebook.models import PORTAL_LMS, Submission
from autograder.gradebook.repository import Gradebook
from autograder.submissions.files import IncomingSubmission

_LMS_TIME_RESOLUTION = timedelta(minutes=1)


def compute_digest(files: Mapping[str, bytes]) -> str:
    """Hash the contents. For one file it is that file's SHA-256, so that a student can verify a receipt."""
    hashes = sorted(hashlib.sha256(content).hexdigest() for content in files.values())
    return hashes[0] if len(hashes) == 1 else hashlib.sha256(" ".join(hashes).encode()).hexdigest()


def store_submission(
    gradebook: Gradebook, assignment_name: str, incoming: IncomingSubmission, index: StudentIndex
) -> int:
    """Store `incoming`, and return its submission id. A submission that was imported before keeps its id."""
    student_ids = sorted(index.match_identifiers(incoming.identifiers))
    student_id = student_ids[0] if len(student_ids) == 1 else None
    unmatched_reason = f"could be any of {', '.join(student_ids)}" if student_ids else "matches no student"
    digest = compute_digest(incoming.files)
    with gradebook.begin_transaction():
        if student_id is not None and incoming.lms_due is not None:
            gradebook.lms_deadlines.save_deadline(assignment_name, student_id, incoming.lms_due)
        for stored in reversed(
            gradebook.submissions.list_by_digest(assignment_name, digest, student_id, incoming.source)
        ):
            if _is_same_submission(gradebook, stored, incoming, student_id):
                _update_reimported_submission(gradebook, stored, incoming, student_id)
                return stored.id
        return gradebook.submissions.add_submission(
            assignment_name,
            incoming.files,
            student_id=student_id,
            variant_id=_find_variant_id(
                gradebook, assignment_name, student_id, incoming.submitted_at, incoming.sequence_number
            ),
            source=incoming.source,
            lms=incoming.lms,
            digest=digest,
            rejection_reason=incoming.rejection_reason,
            unmatched_reason=None if student_id else unmatched_reason,
            submitted_at=incoming.submitted_at,
            is_late_in_lms=incoming.is_late_in_lms,
            received_at=get_current_time(),
            sequence_number=incoming.sequence_number,
            is_draft=incoming.is_draft,
        )


def record_resubmission(gradebook: Gradebook, submissions: Sequence[Submission], imported_ids: set[int]) -> str | None:
    """Store a file that was imported before as a new attempt, if the student must have sent it again.

    A file without a time is ordered by its import. So if it is imported again after another such file, or after a
    make-up was issued, it is the latest attempt.

    Args:
        gradebook: The gradebook.
        submissions: All of one student's submissions for one assignment.
        imported_ids: The ids that `store_submission` has just returned, for this student among others.

    Returns:
        A message for staff, if the imported file is not simply the student's latest attempt.
    """
    ordered = sort_submissions(submissions)
    latest, imported = ordered[-1], [submission for submission in ordered if submission.id in imported_ids][-1]
    assert latest.student_id is not None
    current_id = gradebook.variants.find_current_id(latest.assignment_name, latest.student_id)
    variant_id = imported.variant_id if imported.has_order else current_id
    if imported is latest and latest.variant_id == variant_id:
        return None
    imported_order, latest_order = (
        (submission.variant_id, submission.submitted_at, submission.sequence_number)
        for submission in (imported, latest)
    )
    if imported_order != latest_order:
        return f"{latest.student_id}: {imported.source} was imported, but is not their latest attempt."
    gradebook.submissions.add_copy(imported.id, variant_id, get_current_time())
    consequence = "is graded on their make-up" if imported is latest else "replaces the one before it"
    return f"{latest.student_id}: {imported.source} was imported before. It is now a new attempt, and {consequence}."


def assign_submission(
    gradebook: Gradebook, assignment_name: str, submission_id: int, student_id: str, *, is_confirmed: bool = False
) -> None:
    """Assign a stored submission to a student. Raise ConfirmationRequiredError if another student would lose it."""
    with gradebook.begin_transaction():
        submission = gradebook.submissions.find_submission(submission_id)
        student = gradebook.students.get_student(student_id)
        if submission is None or submission.assignment_name != assignment_name:
            raise GoodfitError(f"{assignment_name} has no submission number {submission_id}.")
        if submission.student_id not in (None, student.id) and not is_confirmed:
            owner = gradebook.students.get_student(str(submission.student_id))
            raise ConfirmationRequiredError(
                f"Submission {submission_id}, {submission.source}, belongs to {owner.name} ({owner.id}), "
                f"who would lose it to {student.name} ({student.id})."
            )
        variant_id = _find_variant_id(
            gradebook, assignment_name, student.id, submission.submitted_at, submission.sequence_number
        )
        gradebook.submissions.set_student(submission_id, student.id, variant_id)


def _find_variant_id(
    gradebook: Gradebook,
    assignment_name: str,
    student_id: str | None,
    submitted_at: datetime | None,
    sequence_number: int | None,
) -> int | None:
    """Return the variant that the student had when they submitted, as far as that is known."""
    records = gradebook.variants.list_records(assignment_name, student_id) if student_id else []
    if len(records) > 1 and submitted_at is not None:
        latest_time = submitted_at + _LMS_TIME_RESOLUTION
        records = [
            record for record in records if not record.revision or (record.created_at or submitted_at) < latest_time
        ]
    elif len(records) > 1 and sequence_number is not None:
        for other in gradebook.submissions.list_submissions(assignment_name, student_id):
            if other.variant_id is not None and (other.sequence_number or 0) >= sequence_number:
                records = [record for record in records if record.id <= other.variant_id]
    return records[-1].id if records else None


def _is_same_submission(
    gradebook: Gradebook, stored: Submission, incoming: IncomingSubmission, student_id: str | None
) -> bool:
    """Return True if `incoming` is `stored` imported again. They have the same contents, and student or name."""
    # An LMS's name for a file identifies it even after staff have assigned it to another student.
    has_same_name = (stored.source, stored.lms != PORTAL_LMS) == (incoming.source, True)
    if incoming.lms == PORTAL_LMS or not (has_same_name or (student_id and stored.student_id == student_id)):
        return False
    if incoming.sequence_number is not None and incoming.submitted_at is None:
        return has_same_name or stored.sequence_number == incoming.sequence_number
    if incoming.submitted_at is None:
        return has_same_name or incoming.lms in ("", stored.lms)
    if stored.submitted_at == incoming.submitted_at:
        return True
    if not has_same_name:
        return False
    attempts = _list_attempts(gradebook, stored)
    # Moodle's times come from a sheet, which may be newer than the download and give the time of a later attempt.
    if any(attempt.submitted_at == incoming.submitted_at for attempt in attempts):
        return True
    return stored.submitted_at is None and attempts[-1].id == stored.id


def _list_attempts(gradebook: Gradebook, stored: Submission) -> list[Submission]:
    """Return the submissions of the student who owns `stored`, in order. An unmatched submission stands alone."""
    if stored.student_id is None:
        return [stored]
    return sort_submissions(gradebook.submissions.list_submissions(stored.assignment_name, stored.student_id))


def _update_reimported_submission(
    gradebook: Gradebook, stored: Submission, incoming: IncomingSubmission, student_id: str | None
) -> None:
    gradebook.blobs.store_files(incoming.files)  # This repairs any that are damaged.
    if stored.student_id is None and student_id is not None:  # The student has since been added to the roster.
        assign_submission(gradebook, stored.assignment_name, stored.id, student_id)
        stored = replace(stored, student_id=student_id)
    if not incoming.lms or stored.lms not in ("", incoming.lms):
        return
    # An LMS removes "late" when a deadline moves, and "draft" on submission. An older download restores neither.
    submitted_at, is_draft = stored.submitted_at, stored.is_draft
    other_times = {attempt.submitted_at for attempt in _list_attempts(gradebook, stored) if attempt.id != stored.id}
    if incoming.submitted_at is not None and incoming.submitted_at not in other_times:
        is_draft = incoming.is_draft and (is_draft or submitted_at is None)
        submitted_at = submitted_at or incoming.submitted_at
    gradebook.submissions.set_lms_details(
        stored.id,
        lms=incoming.lms,
        submitted_at=submitted_at,
        sequence_number=max(incoming.sequence_number or 0, stored.sequence_number or 0) or None,
        is_late_in_lms=stored.is_late_in_lms and incoming.is_late_in_lms,
        is_draft=is_draft,
    )
