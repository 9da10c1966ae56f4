"""Validates and records overrides, extensions and excusals. The history is append-only."""

import math
from dataclasses import dataclass, replace
from datetime import tzinfo
from operator import attrgetter

from autograder.course.datetimes import format_datetime, get_current_time, parse_datetime
from autograder.course.directory import Course
from autograder.course.grades import Grade, GradeInputs, compute_grade, load_grade_inputs
from autograder.course.overrides import find_active_adjustment, find_question_override
from autograder.errors import ConfirmationRequiredError, GoodfitError
from autograder.gradebook.models import Adjustment, AdjustmentKind, Submission
from autograder.kit.question_spec import QuestionSpec

_MAX_TEXT_LENGTH = 5_000
_get_effect = attrgetter("score", "max_score", "due", "comment")


class NoChangeError(GoodfitError):
    """The adjustment would have no effect, so it was not recorded."""


@dataclass(frozen=True)
class AdjustmentRequest:
    """An adjustment as staff typed it.

    Attributes:
        reason: Only staff see it. A score for a manually graded question needs none.
        value: An override's score, or an extension's date. It is ignored for an excusal and for a withdrawal.
        comment: The student sees it with an override.
        submission_id: The submission that staff were looking at. The default is the selected one.
        last_seen_id: The id of the student's latest adjustment when the form was shown, or 0 if there was none.
            If it is None, only staff's own scores count as seen.
        is_confirmed: Whether staff have confirmed the consequence that a ConfirmationRequiredError described.
    """

    student_id: str
    kind: AdjustmentKind
    reason: str
    made_by: str
    value: str = ""
    is_withdrawal: bool = False
    question_name: str | None = None
    submission_id: int | None = None
    comment: str = ""
    last_seen_id: int | None = None
    is_confirmed: bool = False


def record_adjustment(course: Course, assignment_name: str, request: AdjustmentRequest) -> Adjustment:
    """Record the adjustment, and return it.

    Raises:
        NoChangeError: If it would have no effect.
        ConfirmationRequiredError: If it would replace a score that its author has not seen, or open or close uploads
            after publication.
    """
    # The transaction keeps another score from being saved between the checks and the insert.
    with course.gradebook.begin_transaction():
        inputs = load_grade_inputs(course, assignment_name, request.student_id)[0]
        spec, grade = _find_spec(inputs, request.question_name), compute_grade(inputs)
        submission = _find_submission(inputs, grade, request)
        adjustment = _build_adjustment(inputs, spec, submission, request)
        if spec is not None and submission is not None:
            previous = find_question_override(spec, submission, inputs.submissions, inputs.adjustments)
        else:
            previous = find_active_adjustment(inputs.adjustments, request.kind, request.question_name)
        new_inputs = replace(inputs, adjustments=[*inputs.adjustments, adjustment])
        _require_change(adjustment, previous, grade.student.id)
        if adjustment.score is not None and not (spec and spec.is_manual):
            _require_new_total(inputs, new_inputs, adjustment, previous)
        if not request.is_confirmed:
            _confirm_replacement(request, previous, course.settings.zone)
            _confirm_upload_change(inputs, grade, compute_grade(new_inputs))
        course.gradebook.adjustments.add_adjustment(assignment_name, adjustment)
    return adjustment


def describe_adjustment(adjustment: Adjustment, zone: tzinfo | None) -> str:
    if adjustment.is_withdrawal:
        return f"{adjustment.kind}{f' of {adjustment.question_name}' if adjustment.question_name else ''} withdrawn"
    if adjustment.score is not None:
        return f"{adjustment.question_name or 'total'} set to {adjustment.score:g}"
    return "excused" if adjustment.due is None else f"due {format_datetime(adjustment.due, zone)}"


def _find_spec(inputs: GradeInputs, question_name: str | None) -> QuestionSpec | None:
    specs = {spec.name: spec for spec in inputs.assignment.questions}
    if question_name is not None and question_name not in specs:
        raise GoodfitError(
            f'{inputs.assignment.name} has no question "{question_name}". Its questions are: {", ".join(specs)}.'
        )
    return specs[question_name] if question_name else None


def _find_submission(inputs: GradeInputs, grade: Grade, request: AdjustmentRequest) -> Submission | None:
    if not request.submission_id:
        return grade.selected_submission
    submission = grade.find_submission(request.submission_id)
    if submission is None:
        raise GoodfitError(
            f"Submission {request.submission_id} is not one of {grade.student.id}'s attempts "
            f"at {inputs.assignment.name}."
        )
    selected = grade.selected_submission
    if request.kind == "override" and selected and (submission.variant_id or 0) < (selected.variant_id or 0):
        raise NoChangeError(f"{grade.student.id} has since submitted a make-up, so this score was not recorded.")
    return submission


def _build_adjustment(
    inputs: GradeInputs, spec: QuestionSpec | None, submission: Submission | None, request: AdjustmentRequest
) -> Adjustment:
    reason, comment = request.reason.strip(), request.comment.strip()
    is_score = request.kind == "override" and not request.is_withdrawal
    if len(reason) > _MAX_TEXT_LENGTH or not (reason or (is_score and spec and spec.is_manual)):
        raise GoodfitError(
            f"Give a reason, of up to {_MAX_TEXT_LENGTH} characters. It is kept in the history, and only staff see it."
        )
    if len(comment) > _MAX_TEXT_LENGTH or (comment and not is_score):
        raise GoodfitError(f"A comment for the student goes with a score, and has up to {_MAX_TEXT_LENGTH} characters.")
    adjustment = Adjustment(
        student_id=inputs.student.id,
        kind=request.kind,
        question_name=request.question_name,
        submission_id=submission.id if submission else None,
        reason=reason,
        made_by=request.made_by,
        made_at=get_current_time(),
        is_withdrawal=request.is_withdrawal,
        comment=comment,
    )
    if is_score:
        score = _parse_score(request.value, spec.points if spec else inputs.assignment.max_score)
        is_minimum = _is_raising_score(inputs, adjustment, spec, score)
        return replace(adjustment, score=score, is_minimum=is_minimum, max_score=spec.points if spec else None)
    if request.kind == "extension" and not request.is_withdrawal:
        try:
            return replace(adjustment, due=parse_datetime(request.value, inputs.class_deadline.zone))
        except ValueError as error:
            raise GoodfitError(f"{error}.") from None
    return adjustment


def _is_raising_score(inputs: GradeInputs, adjustment: Adjustment, spec: QuestionSpec | None, score: float) -> bool:
    """Return True unless `score` is below what the student would have without any override of the same thing."""
    key = ("override", adjustment.question_name)
    others = [other for other in inputs.adjustments if (other.kind, other.question_name) != key]
    grade = compute_grade(replace(inputs, adjustments=others), adjustment.submission_id if spec else None)
    if spec is None:
        # A total for a student with no work does not cap the work that arrives later.
        return grade.status in ("missing", "unreadable") or (
            grade.status != "error" and grade.status != "waiting" and score >= grade.known_score
        )
    if not grade.question_results:
        raise GoodfitError(
            f"{grade.student.id} has no graded submission ({grade.status}), so only the total can be overridden."
        )
    return not spec.is_manual and score >= next(
        result.score for result in grade.question_results if result.name == spec.name
    )


def _parse_score(text: str, max_score: float) -> float:
    try:
        score = float(text.replace(",", "."))
    except ValueError:
        score = math.nan
    if not 0 <= score <= max_score:
        raise GoodfitError(f'The score "{text}" must be a number from 0 to {max_score:g}.')
    return score


def _require_change(adjustment: Adjustment, previous: Adjustment | None, student_id: str) -> None:
    subject = adjustment.kind + (f" of {adjustment.question_name}" if adjustment.question_name else "")
    if adjustment.is_withdrawal:
        if previous is None:
            raise NoChangeError(f"{student_id} has no {subject} in force, so nothing was withdrawn.")
    elif previous and _get_effect(previous) == _get_effect(adjustment):
        raise NoChangeError(f"{student_id} already has that {subject}, so nothing was recorded.")


def _require_new_total(
    inputs: GradeInputs, new_inputs: GradeInputs, adjustment: Adjustment, previous: Adjustment | None
) -> None:
    """Reject an override that leaves the grade as it is, unless it only changes the comment of an earlier one."""
    before, after = compute_grade(inputs), compute_grade(new_inputs)
    is_unchanged = (before.status, before.score) == (after.status, after.score) and (
        before.status != "unmarked" or before.known_score == after.known_score
    )
    if not is_unchanged or (previous is not None and previous.score == adjustment.score):
        return
    if before.status == "excused":
        cause = "they are excused. Withdraw the excusal first"
    elif before.total_override is not None and adjustment.question_name:
        cause = f"staff have set the total to {before.score:g}. Withdraw that override first"
    elif before.late_penalty and not after.known_score and adjustment.question_name:
        cause = "the late penalty takes all the points. Give an extension, or override the total"
    else:
        cause = "the attempt that counts already has that score, or a higher one"
    raise NoChangeError(f"This override cannot change {before.student.id}'s total, so it was not recorded: {cause}.")


def _confirm_replacement(request: AdjustmentRequest, previous: Adjustment | None, zone: tzinfo | None) -> None:
    if previous is None or previous.kind == "excusal":
        return
    if request.last_seen_id is None:
        is_seen = request.is_withdrawal or request.kind == "extension" or previous.made_by == request.made_by
    else:
        is_seen = previous.id <= request.last_seen_id
    if not is_seen:
        if previous.due is None:
            subject = f"{previous.score:g} for {previous.question_name or 'the total'}"
        else:
            subject = f"an extension until {format_datetime(previous.due, zone)}"
        comment = f' with the comment "{previous.comment}"' if previous.comment else ""
        raise ConfirmationRequiredError(
            f"{previous.made_by} gave {previous.student_id} {subject}{comment}, "
            f"on {format_datetime(previous.made_at, zone)}. Your change would replace that."
        )


def _confirm_upload_change(inputs: GradeInputs, before: Grade, after: Grade) -> None:
    if not inputs.assignment.is_published or before.deadline.is_in_future == after.deadline.is_in_future:
        return
    if after.deadline.is_in_future:
        consequence = "reopen their uploads and hide their feedback, which they may already have read"
    else:
        consequence = "close their uploads and show their feedback"
    raise ConfirmationRequiredError(
        f"Feedback is published, so this change to {before.student.id}'s deadline would {consequence}."
    )
