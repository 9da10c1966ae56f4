"""The class report: scores, common mistakes, students who need attention, and signs of copying."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache

import numpy as np

from autograder.catalog.examples import load_correct_examples
from autograder.catalog.loader import Assignment, wrap_author_errors
from autograder.course.directory import Course
from autograder.course.grades import Grade, find_selected_record, list_grades
from autograder.handouts.notebook import SETUP_CODE
from autograder.kit.notebooks import parse_program
from autograder.reports import charts
from autograder.reports.answer_clusters import (
    AnswerCluster,
    UnexplainedAnswer,
    find_answer_clusters,
    list_unexplained_answers,
)
from autograder.reports.code_similarity import SimilarityMatch, find_shared_lines, find_similar_code
from autograder.reports.copied_answers import CopiedAnswerMatch, find_copied_answers
from autograder.reports.item_analysis import compute_item_statistics, summarize_mistakes
from autograder.reports.rendering import render_report_template
from autograder.scoring.evaluator import SchemeEvaluator
from autograder.variants.generation import create_evaluator

_LOW_SCORE_FRACTION = 0.5
_MAX_CODE_COMPARISONS = 40
_MAX_DISPLAYED_CHARACTERS = 30_000


@dataclass(frozen=True)
class _AnswerAnalysis:
    """The parts of the report that use the assignment's source, if it has one."""

    clusters: list[AnswerCluster]
    copied_answers: list[CopiedAnswerMatch] = field(default_factory=list)
    starter: str = ""
    solutions: dict[str, str] = field(default_factory=dict)


def render_class_report(course: Course, assignment_name: str, assignment: Assignment | None) -> str:
    """Without `assignment`, the report omits the comparisons with expected values and with the solutions."""
    grades = list_grades(course, assignment_name)
    scored_grades = [grade for grade in grades if grade.has_question_scores]
    scores, items = [grade.score for grade in grades if grade.score is not None], compute_item_statistics(scored_grades)
    max_score = course.gradebook.assignments.get_assignment(assignment_name).max_score
    figures = [charts.render_score_histogram(scores, max_score)] if scores else []
    if items:
        figures.append(charts.render_credit_bars([item.name for item in items], [item.mean_credit for item in items]))
    code_by_student, answers = _read_execution_records(course, scored_grades)
    analysis = (
        _analyze_answers(course, assignment, scored_grades, answers)
        if assignment
        else _AnswerAnalysis(find_answer_clusters(answers, None))
    )
    matches = find_similar_code(code_by_student, analysis.starter, analysis.solutions)
    code_by_name = code_by_student | analysis.solutions
    page = render_report_template(
        "class_report.html",
        course_title=course.settings.title,
        assignment_name=assignment_name,
        status_counts=Counter(grade.status for grade in grades),
        max_score=max_score,
        mean_score=np.mean(scores) if scores else None,
        median_score=np.median(scores) if scores else None,
        charts=figures,
        items=items,
        mistakes=summarize_mistakes(scored_grades),
        flagged_grades=[(grade, reasons) for grade in grades if (reasons := _list_attention_reasons(grade))],
        unmatched_submissions=course.gradebook.submissions.list_unmatched(assignment_name),
        clusters=analysis.clusters,
        copied_answers=analysis.copied_answers,
        similarity_matches=matches,
        code_comparisons=[
            _compare_code(match, code_by_name, analysis.starter) for match in matches[:_MAX_CODE_COMPARISONS]
        ],
    )
    return "<!doctype html>\n" + str(page)


def _list_attention_reasons(grade: Grade) -> list[str]:
    if grade.status == "excused":
        return []
    reasons = grade.list_warnings()
    if grade.status in ("missing", "waiting"):
        reasons.append("Nothing was submitted." if grade.status == "missing" else "Not graded yet.")
    if grade.score is not None and grade.score < _LOW_SCORE_FRACTION * grade.max_score:
        reasons.append("Scored less than half.")
    if grade.pending_names:
        reasons.append(f"Staff have yet to score {', '.join(grade.pending_names)}.")
    return reasons


def _read_execution_records(course: Course, grades: Sequence[Grade]) -> tuple[dict[str, str], list[UnexplainedAnswer]]:
    """Return each student's code, and the unexplained answers. A large class's records do not all fit in memory."""
    code_by_student, answers = {}, []
    for grade in grades:
        record = find_selected_record(course, grade)
        if record is not None:
            code_by_student[grade.student.id] = "\n\n".join(cell.strip() for cell in record.request.program.cells)
            answers += list_unexplained_answers(grade.student.id, grade.question_results, record)
    return code_by_student, answers


def _analyze_answers(
    course: Course, assignment: Assignment, grades: Sequence[Grade], answers: Sequence[UnexplainedAnswer]
) -> _AnswerAnalysis:
    variant_ids = course.gradebook.variants.get_current_ids(assignment.name)
    for grade in grades:
        if grade.selected_submission and grade.selected_submission.variant_id:
            variant_ids[grade.student.id] = grade.selected_submission.variant_id

    def create_student_evaluator(student_id: str) -> SchemeEvaluator:
        return create_evaluator(assignment, course.gradebook.variants.get_variant(variant_ids[student_id]))

    with wrap_author_errors(assignment.source):
        current_answers = [answer for answer in answers if answer.question_name in assignment.scheme.steps]
        copied_answers = list(find_copied_answers(current_answers, list(variant_ids), create_student_evaluator))
        clusters = find_answer_clusters(current_answers, cache(create_student_evaluator))
    solutions = {
        name: "\n\n".join(parse_program(name, code.encode()).cells)
        for name, code in load_correct_examples(assignment.source).items()
    }
    return _AnswerAnalysis(clusters, copied_answers, assignment.source.read_starter() + SETUP_CODE, solutions)


def _compare_code(
    match: SimilarityMatch, code_by_name: Mapping[str, str], starter: str
) -> list[list[tuple[str, bool]]]:
    """Return the (line, is_shared) pairs of both programs."""
    first, second = (code_by_name[name][:_MAX_DISPLAYED_CHARACTERS] for name in (match.student_id, match.other_name))
    columns = []
    for code, other_code in ((first, second), (second, first)):
        shared_indices = find_shared_lines(code, other_code, starter)
        columns.append([(line, index in shared_indices) for index, line in enumerate(code.splitlines())])
    return columns
