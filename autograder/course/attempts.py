"""Orders a student's submissions, and decides which of them may count."""

import math
from collections.abc import Sequence

from autograder.gradebook.models import Submission


def sort_submissions(submissions: Sequence[Submission]) -> list[Submission]:
    """Return the submissions in the order in which the student made them, whatever the order of import.

    Where that order is unknown, the one that was imported later is the later one.
    """
    ordered: list[Submission] = []
    for submission in sorted(submissions, key=lambda submission: submission.id):
        later_indexes = (index for index, other in enumerate(ordered) if is_known_earlier(submission, other))
        ordered.insert(next(later_indexes, len(ordered)), submission)
    return ordered


def is_known_earlier(first: Submission, second: Submission) -> bool:
    """Compare the submission times or, if those do not decide, one LMS's sequence numbers."""
    if first.submitted_at and second.submitted_at and first.submitted_at != second.submitted_at:
        return first.submitted_at < second.submitted_at
    if first.sequence_number and second.sequence_number and first.lms == second.lms:
        return first.sequence_number < second.sequence_number
    return False


def is_order_uncertain(first: Submission, second: Submission) -> bool:
    """Return True if only the order of import decides between different work, and an LMS is involved."""
    is_order_known = is_known_earlier(first, second) or is_known_earlier(second, first)
    return bool(first.lms or second.lms) and not is_order_known and not first.has_same_work(second)


def list_eligible_submissions(submissions: Sequence[Submission]) -> list[Submission]:
    """Return those of the sorted `submissions` among which the attempt policy selects.

    An unreadable or blank submission is eligible only if there is nothing better. A submission for a make-up
    replaces those for earlier variants.
    """
    readable = [submission for submission in submissions if not submission.is_unreadable]
    best_score = max((_get_score(submission) for submission in readable if not submission.is_blank), default=math.inf)
    # If one that seems blank scores more than every real attempt, it was misjudged.
    attempts = [submission for submission in readable if not submission.is_blank or _get_score(submission) > best_score]
    eligible = attempts or readable[-1:] or submissions[-1:]
    latest_variant_id = max((submission.variant_id or 0 for submission in eligible), default=0)
    return [submission for submission in eligible if (submission.variant_id or 0) == latest_variant_id]


def list_timing_sources(submission: Submission, submissions: Sequence[Submission]) -> list[Submission]:
    """Return the submissions whose timing may apply to `submission`: its first copy, and itself if it has one.

    The same work that is sent again keeps the timing of its first copy, so a repeated upload is never late.
    """
    first_copy = next(other for other in submissions if other.has_same_work(submission))
    return [first_copy, submission] if submission.has_order else [first_copy]


def _get_score(submission: Submission) -> float:
    return (submission.result and submission.result.score) or 0
