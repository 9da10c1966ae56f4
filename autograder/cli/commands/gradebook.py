"""Commands that adjust and read the gradebook. Except for `report`, they import no scientific library."""

import getpass
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option, Typer

from autograder.catalog.paths import parse_assignment_name
from autograder.cli import options
from autograder.cli.output import print_message, print_table, print_warning, run_with_confirmation
from autograder.errors import GoodfitError
from autograder.utils.files import read_input_file, write_file_atomically

commands = Typer()


@commands.command("adjust")
def run_adjust_command(
    name: options.AssignmentNameOrZip,
    student_id: Annotated[
        str | None, Argument(help="The student. Without a change, the history is shown.", metavar="[ID]")
    ] = None,
    score: Annotated[
        str | None, Option(help="Override the total, or with --question one score.", metavar="POINTS")
    ] = None,
    question_name: Annotated[
        str | None, Option("--question", help="The question that --score or --undo is for.")
    ] = None,
    due: Annotated[
        str | None,
        Option("--extend", help='Give the student this due date, such as "2027-02-01 23:59".', metavar="WHEN"),
    ] = None,
    excuse: Annotated[bool, Option("--excuse", help="Excuse the student from the assignment.")] = False,
    undo: Annotated[Literal["override", "extension", "excusal"] | None, Option(help="Withdraw an adjustment.")] = None,
    reason: Annotated[str, Option(help="The reason for the change. Only staff see it.")] = "",
    comment: Annotated[str, Option(help="A comment that the student sees with the score.")] = "",
    made_by: Annotated[str | None, Option("--by", help="Who made the change.", show_default="your user name")] = None,
    assume_yes: options.AssumeYes = False,
) -> None:
    """Record an override, a score for a written answer, an extension or an excusal, with a reason."""
    from autograder.course.adjustments import AdjustmentRequest
    from autograder.course.directory import get_current_course
    from autograder.gradebook.models import AdjustmentKind
    from autograder.workflows.adjust import adjust_grade, list_adjustment_history

    course, name = get_current_course(), parse_assignment_name(name)
    values: dict[AdjustmentKind, str | None] = {"override": score, "extension": due, "excusal": "" if excuse else None}
    kinds = [kind for kind, value in values.items() if value is not None] + ([undo] if undo else [])
    if not kinds and not (reason or comment) and question_name is None:
        rows = list_adjustment_history(course, name, student_id)
        print_table(
            [("when", "student", "change", "by", "reason", "comment"), *rows] if rows else [["No adjustments."]],
            indent="",
        )
        return
    if student_id is None or len(kinds) != 1 or (question_name is not None and kinds[0] != "override"):
        raise GoodfitError(
            "Give a student and one of --score (with --question for one score), --extend, --excuse and --undo."
        )
    request = AdjustmentRequest(
        student_id=student_id,
        kind=kinds[0],
        reason=reason,
        made_by=made_by or getpass.getuser(),
        value=values[kinds[0]] or "",
        is_withdrawal=undo is not None,
        question_name=question_name,
        comment=comment,
    )
    summary = run_with_confirmation(
        lambda is_confirmed: adjust_grade(course, name, replace(request, is_confirmed=is_confirmed)), assume_yes
    )
    grade = summary.grade
    grade_text = grade.status if grade.score is None else f"{grade.score:g} / {grade.max_score:g}"
    print_message(f"{grade.student.id}: {summary.description}. Now: {grade_text}.")


@commands.command("export")
def run_export_command(
    name: options.AssignmentNameOrZip,
    output_path: options.OutputPath,
    target: Annotated[Literal["csv", "canvas", "moodle"], Option("--to", help="The format to write.")] = "csv",
    sheet_path: Annotated[
        Path | None, Option("--sheet", help="The LMS's own sheet, to fill in.", exists=True, dir_okay=False)
    ] = None,
    column_title: Annotated[
        str | None, Option("--column", help="The assignment's title in Canvas. It is remembered.")
    ] = None,
    feedback: Annotated[bool, Option("--feedback", help="Write a zip of the feedback pages, not the grades.")] = False,
) -> None:
    """Write the grades as a table or into the LMS's sheet, or the feedback pages as one zip."""
    from autograder.course.directory import get_current_course
    from autograder.workflows.export import export_feedback, export_grades

    course, name = get_current_course(), parse_assignment_name(name)
    if sheet_path is not None and output_path.exists() and output_path.samefile(sheet_path):
        raise GoodfitError(
            f"--out is the sheet itself, {sheet_path}. Write to another file, so that the original is kept."
        )
    if column_title is not None and (target != "canvas" or feedback):
        raise GoodfitError("--column selects a column of Canvas's sheet. Give it only with --to canvas and --sheet.")
    if feedback:
        exported = export_feedback(course, name, target)
    else:
        exported = export_grades(
            course, name, target, read_input_file(sheet_path) if sheet_path else None, column_title
        )
    write_file_atomically(output_path, exported.content)
    for message in (*exported.warnings, f"Wrote {output_path}."):
        print_warning(message)


@commands.command("report")
def run_report_command(name: options.AssignmentNameOrZip) -> None:
    """Write the class report: scores, questions, common mistakes, who needs attention, and signs of copying."""
    from autograder.course.directory import get_current_course
    from autograder.workflows.grader_factory import resolve_assignment
    from autograder.workflows.report import write_class_report

    course = get_current_course()
    print_message(f"Wrote {write_class_report(course, resolve_assignment(name, course))}")
