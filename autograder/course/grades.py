"""Computes each student's grade: the selected submission, with the late penalty and adjustments applied.

Grades are computed on every read, so a changed deadline or a regrade cannot leave one out of date. Every page and
export shows the grade that `compute_grade` returns.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Literal

from autograder.course.attempts import (
    is_order_uncertain,
    list_eligible_submissions,
    list_timing_sources,
    sort_submissions,
)
from autograder.course.deadlines import Deadline
from autograder.course.directory import Course
from autograder.course.overrides import apply_override, find_active_adjustment, find_question_override
from autograder.gradebook.models import Adjustment, AssignmentRecord, Student, Submission
from autograder.kit.protocol import ExecutionRecord
from autograder.results import QuestionResult, SubmissionResult

GradeStatus = Literal["graded", "unmarked", "missing", "unreadable", "error", "waiting", "excused"]


@dataclass(frozen=True)
class GradeInputs:
    """All that one student's grade for one assignment depends on. `class_deadline` has no personal date."""

    student: Student
    assignment: AssignmentRecord
    class_deadline: Deadline
    submissions: Sequence[Submission]
    adjustments: Sequence[Adjustment]
    lms_due: datetime | None = None


@dataclass(frozen=True)
class Grade:
    """One student's grade for one assignment. `score` is None unless `status` is "graded".

    Attributes:
        question_results: The selected submission's results, with overrides applied.
        pending_names: The manually graded questions that staff have not scored yet.
        submissions: All the student's submissions, oldest first.
        question_overrides: The manual scores and overrides in force for the selected submission, by question.
        total_override: The override that determines the total, if one does.
    """

    student: Student
    status: GradeStatus
    max_score: float
    deadline: Deadline
    score: float | None = None
    question_results: list[QuestionResult] = field(default_factory=list)
    pending_names: list[str] = field(default_factory=list)
    late_penalty: float = 0
    late_day_count: int = 0
    selected_submission: Submission | None = None
    submissions: list[Submission] = field(default_factory=list)
    question_overrides: dict[str, Adjustment] = field(default_factory=dict)
    total_override: Adjustment | None = None

    @property
    def selected_result(self) -> SubmissionResult | None:
        return self.selected_submission.result if self.selected_submission else None

    @property
    def has_question_scores(self) -> bool:
        return bool(self.question_results) and self.status != "excused"

    @property
    def known_score(self) -> float:
        """The total after the late penalty, with 0 for each answer that awaits staff."""
        return max(0, round(sum(result.score for result in self.question_results) - self.late_penalty, 6))

    @property
    def pending_points(self) -> float:
        return sum(result.max_score for result in self.question_results if result.name in self.pending_names)

    def find_submission(self, submission_id: int | None) -> Submission | None:
        return next((submission for submission in self.submissions if submission.id == submission_id), None)

    def describe_ignored_submission(self) -> str | None:
        """Explain why the last submission does not count, if it is unreadable or blank and another one counts."""
        last = self.submissions[-1] if self.submissions else None
        if last is None or last is self.selected_submission or last.result is None:
            return None
        if last.is_unreadable:
            return f"An earlier attempt counts, since the last is unreadable: {last.result.message}"
        return f"An earlier attempt counts, since the last {last.result.blank_reason}." if last.is_blank else None

    def list_warnings(self) -> list[str]:
        """Return what staff should review, apart from the scores."""
        selected, result = self.selected_submission, self.selected_result
        if selected is None or result is None:
            return []
        warnings = [*result.flags] if result.status == "graded" else [f"{result.status}: {result.message}"]
        warnings += ["It is a draft, which the student has not submitted in the LMS."] if selected.is_draft else []
        warnings += filter(None, [self.describe_ignored_submission()])
        for other in list_eligible_submissions(self.submissions):
            if is_order_uncertain(other, selected):
                warnings.append(
                    f"It is unknown whether {selected.source} (submission {selected.id}) was submitted after "
                    f"{other.source} ({other.id}). It counts because it was imported later."
                )
        return warnings


def find_selected_record(course: Course, grade: Grade) -> ExecutionRecord | None:
    """Return the execution record of the grade's selected submission."""
    submission = grade.selected_submission
    return course.gradebook.submissions.find_execution_record(submission.id) if submission else None


def list_grades(course: Course, assignment_name: str) -> list[Grade]:
    """Return the grade of each student on the roster."""
    return [compute_grade(inputs) for inputs in load_grade_inputs(course, assignment_name)]


def get_grade(course: Course, assignment_name: str, student_id: str, *, submission_id: int | None = None) -> Grade:
    """Return one student's grade, even if they are dropped. With `submission_id`, as if that one were selected."""
    return compute_grade(load_grade_inputs(course, assignment_name, student_id)[0], submission_id)


def load_grade_inputs(course: Course, assignment_name: str, student_id: str | None = None) -> list[GradeInputs]:
    """Return the inputs for each student on the roster, or for `student_id` alone."""
    gradebook, settings = course.gradebook, course.settings
    students = (
        gradebook.students.list_students() if student_id is None else [gradebook.students.get_student(student_id)]
    )
    student_id = None if student_id is None else students[0].id
    assignment = gradebook.assignments.get_assignment(assignment_name)
    submissions, adjustments = defaultdict(list), defaultdict(list)
    for submission in gradebook.submissions.list_submissions(assignment_name, student_id):
        submissions[submission.student_id].append(submission)
    for adjustment in gradebook.adjustments.list_adjustments(assignment_name, student_id):
        adjustments[adjustment.student_id].append(adjustment)
    deadline = Deadline(settings.get_policy(assignment_name), settings.zone)
    lms_deadlines = gradebook.lms_deadlines.get_deadlines(assignment_name, student_id)
    return [
        GradeInputs(
            student,
            assignment,
            deadline,
            submissions[student.id],
            _remove_superseded_overrides(adjustments[student.id], submissions[student.id]),
            lms_deadlines.get(student.id),
        )
        for student in students
    ]


def _remove_superseded_overrides(adjustments: list[Adjustment], submissions: Sequence[Submission]) -> list[Adjustment]:
    """Once a make-up is submitted, the overrides for earlier variants are about other work."""
    eligible = list_eligible_submissions(submissions)
    if not eligible or eligible[0].is_blank or (issued_at := eligible[0].make_up_issued_at) is None:
        return adjustments
    earlier_ids = {other.id for other in submissions if (other.variant_id or 0) < (eligible[0].variant_id or 0)}
    return [
        adjustment
        for adjustment in adjustments
        if adjustment.kind != "override"
        or (adjustment.made_at >= issued_at and adjustment.submission_id not in earlier_ids)
    ]


def compute_grade(inputs: GradeInputs, submission_id: int | None = None) -> Grade:
    """Return the grade. With `submission_id`, select that submission whatever the policy."""
    extension = find_active_adjustment(inputs.adjustments, "extension")
    deadline = replace(inputs.class_deadline, extension=extension.due if extension else None, lms_due=inputs.lms_due)
    submissions = sort_submissions(inputs.submissions)
    grade = Grade(inputs.student, "missing", inputs.assignment.max_score, deadline, submissions=submissions)
    if submission_id is None:
        eligible = list_eligible_submissions(submissions)
    else:
        eligible = [submission for submission in submissions if submission.id == submission_id]
    if eligible:
        grade = _select_grade([_compute_submission_grade(grade, submission, inputs) for submission in eligible])
    if find_active_adjustment(inputs.adjustments, "excusal"):
        return replace(grade, status="excused", score=None, late_penalty=0)
    override = find_active_adjustment(inputs.adjustments, "override")
    if override is None or override.score is None or (override.is_minimum and grade.known_score > override.score):
        return grade
    return replace(
        grade, status="graded", score=override.scale_score(grade.max_score), late_penalty=0, total_override=override
    )


def _select_grade(candidates: list[Grade]) -> Grade:
    """Apply the attempt policy. Under "best", the grade waits for any submission that could still be the best."""
    attempt_rule = candidates[0].deadline.policy.attempt
    if attempt_rule != "best":
        return candidates[0 if attempt_rule == "first" else -1]
    unscored = [candidate for candidate in candidates if candidate.status in ("error", "waiting")]
    if unscored:
        return unscored[0]
    return max(reversed(candidates), key=lambda candidate: candidate.known_score + candidate.pending_points)


def _compute_submission_grade(base_grade: Grade, submission: Submission, inputs: GradeInputs) -> Grade:
    """Return the grade that the student would have if `submission` were selected."""
    submission_result, specs = submission.result, inputs.assignment.questions
    if submission_result is None or submission_result.status != "graded":
        status: GradeStatus = "waiting" if submission_result is None else submission_result.status
        return replace(base_grade, status=status, selected_submission=submission)
    # A result from before a change of points or questions must not be exported against the new maximum.
    scored_questions = [(result.name, result.max_score) for result in submission_result.questions]
    if scored_questions != [(spec.name, spec.points) for spec in specs]:
        return replace(base_grade, status="waiting", selected_submission=submission)
    results, pending_names, overrides = [], [], {}
    for result, spec in zip(submission_result.questions, specs, strict=True):
        if override := find_question_override(spec, submission, base_grade.submissions, inputs.adjustments):
            reviewed = base_grade.find_submission(override.submission_id)
            is_other_work = reviewed is not None and not reviewed.has_same_work(submission)
            result = apply_override(result, override, is_manual=spec.is_manual, is_other_work=is_other_work)
            overrides[spec.name] = override
        elif result.needs_staff:
            pending_names.append(result.name)
        results.append(result)
    total = sum(result.score for result in results)
    deadline = base_grade.deadline.get_make_up_deadline(submission.make_up_issued_at)
    penalty, late_day_count = min(
        (
            deadline.compute_late_penalty(
                total, base_grade.max_score, source.submitted_at, is_late_in_lms=source.is_late_in_lms
            ),
            deadline.count_late_days(source.submitted_at),
        )
        for source in list_timing_sources(submission, base_grade.submissions)
    )
    return replace(
        base_grade,
        status="unmarked" if pending_names else "graded",
        score=None if pending_names else max(0, round(total - penalty, 6)),
        question_results=results,
        pending_names=pending_names,
        late_penalty=penalty,
        late_day_count=late_day_count,
        selected_submission=submission,
        question_overrides=overrides,
    )
