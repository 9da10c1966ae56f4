"""Lists the answers to a manually graded question, and saves a page of scores."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from autograder.course.adjustments import AdjustmentRequest, NoChangeError
from autograder.course.directory import Course
from autograder.course.grades import Grade, GradeInputs, compute_grade, load_grade_inputs
from autograder.errors import ConfirmationRequiredError, GoodfitError
from autograder.results import QuestionResult
from autograder.workflows.adjust import adjust_grade

_PAGE_SIZE = 10


@dataclass(frozen=True)
class ScoreEntry:
    """What staff have typed for one answer.

    Attributes:
        last_seen_id: The id of the student's latest adjustment when the answer was shown.
        error_message: Why the score was not saved.
        conflict_id: If the score would replace an unseen one, the `last_seen_id` with which it does.
    """

    student_id: str
    submission_id: int
    last_seen_id: int
    value: str = ""
    comment: str = ""
    error_message: str | None = None
    conflict_id: int | None = None


@dataclass(frozen=True)
class SaveSummary:
    messages: list[str] = field(default_factory=list)
    unsaved_entries: list[ScoreEntry] = field(default_factory=list)


@dataclass(frozen=True)
class ManualGradingPage:
    """`next_answers` has an entry and the text for the first few of the `pending_count` answers that await a score."""

    pending_count: int
    next_answers: list[tuple[ScoreEntry, str | None]]
    scored_answers: list[tuple[Grade, QuestionResult]]


def get_last_adjustment_id(inputs: GradeInputs) -> int:
    """Return the `last_seen_id` for a form that shows the grade of `inputs`."""
    return max((adjustment.id for adjustment in inputs.adjustments), default=0)


def get_manual_grading_page(
    course: Course, assignment_name: str, question_name: str, unsaved_entries: Sequence[ScoreEntry] = ()
) -> ManualGradingPage:
    """Return the page. `unsaved_entries` come first, each with the answer for which it was typed."""
    pending_entries, scored_answers = [], []
    for inputs in load_grade_inputs(course, assignment_name):
        grade = compute_grade(inputs)
        if not grade.has_question_scores or grade.selected_submission is None:
            continue
        if question_name in grade.pending_names:
            entry = ScoreEntry(grade.student.id, grade.selected_submission.id, get_last_adjustment_id(inputs))
            pending_entries.append(entry)
        else:
            scored_answers += [(grade, result) for result in grade.question_results if result.name == question_name]
    unsaved_ids = {entry.submission_id for entry in unsaved_entries}
    entries = [*unsaved_entries, *(entry for entry in pending_entries if entry.submission_id not in unsaved_ids)]
    next_answers = [
        (entry, _find_answer_text(course, entry.submission_id, question_name))
        for entry in entries[: max(_PAGE_SIZE, len(unsaved_entries))]
    ]
    return ManualGradingPage(len(pending_entries), next_answers, scored_answers)


def save_scores(
    course: Course, assignment_name: str, question_name: str, entries: Sequence[ScoreEntry], made_by: str
) -> SaveSummary:
    """Save each entry that is filled in. One that cannot be saved is returned, and does not affect the others."""
    summary = SaveSummary()
    for entry in entries:
        if not entry.value:
            if entry.comment:
                summary.unsaved_entries.append(replace(entry, error_message="This comment needs a score."))
            continue
        request = AdjustmentRequest(
            student_id=entry.student_id,
            kind="override",
            reason="",
            made_by=made_by,
            value=entry.value,
            question_name=question_name,
            submission_id=entry.submission_id,
            comment=entry.comment,
            last_seen_id=entry.last_seen_id,
        )
        # It is read before the attempt to save, so it covers no score that is newer than the error's message.
        latest_id = get_last_adjustment_id(load_grade_inputs(course, assignment_name, entry.student_id)[0])
        try:
            summary.messages.append(
                f"{entry.student_id}: {adjust_grade(course, assignment_name, request).description}."
            )
        except NoChangeError as error:
            summary.messages.append(str(error))
        except ConfirmationRequiredError as error:
            summary.unsaved_entries.append(replace(entry, error_message=str(error), conflict_id=latest_id))
        except GoodfitError as error:
            summary.unsaved_entries.append(replace(entry, error_message=str(error)))
    return summary


def _find_answer_text(course: Course, submission_id: int, question_name: str) -> str | None:
    submission = course.gradebook.submissions.find_submission(submission_id)
    result = submission.find_question_result(question_name) if submission else None
    return result.answer_text if result else None
