"""Commands that grade a class."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from autograder.cli import options
from autograder.cli.output import (
    TerminalReporter,
    print_grading_summary,
    print_message,
    print_table,
    print_warning,
    run_with_confirmation,
)
from autograder.utils.files import read_input_file
from autograder.utils.text import format_count, format_score

commands = Typer()


@commands.command("grade")
def run_grade_command(
    name: options.AssignmentNameOrZip,
    paths: Annotated[
        list[Path] | None,
        Argument(help="Files, directories or LMS downloads.", metavar="[PATH]...", exists=True, readable=False),
    ] = None,
    sheet_path: Annotated[
        Path | None,
        Option("--sheet", help="Moodle's grading worksheet, for emails and times.", exists=True, dir_okay=False),
    ] = None,
    job_count: options.JobCount = None,
    cluster_address: Annotated[
        str | None, Option("--cluster", help="Run submissions on this Dask scheduler's workers.", metavar="ADDRESS")
    ] = None,
    no_sandbox: options.NoSandbox = False,
) -> None:
    """Import submissions, grade those that have no current result, and write the feedback pages."""
    from autograder.course.directory import get_current_course
    from autograder.workflows.grade import grade_assignment

    summary = grade_assignment(
        get_current_course(),
        name,
        paths or [],
        moodle_sheet=read_input_file(sheet_path) if sheet_path else None,
        sandbox_mode=options.get_sandbox_mode(no_sandbox),
        cluster_address=cluster_address,
        job_count=job_count,
        reporter=TerminalReporter(),
    )
    print_grading_summary(summary)


@commands.command("assign")
def run_assign_command(
    name: options.AssignmentNameOrZip,
    submission_id: Annotated[
        int, Argument(help="The submission's number, as `grade` lists it.", metavar="NUMBER", min=1, max=2**62)
    ],
    student_id: Annotated[str, Argument(help="The student whose submission it is.", metavar="ID")],
    assume_yes: options.AssumeYes = False,
    no_sandbox: options.NoSandbox = False,
) -> None:
    """Assign a submission to a student, and grade it."""
    from autograder.course.directory import get_current_course
    from autograder.workflows.grade import assign_and_grade

    course, sandbox_mode = get_current_course(), options.get_sandbox_mode(no_sandbox)
    summary = run_with_confirmation(
        lambda is_confirmed: assign_and_grade(
            course,
            name,
            submission_id,
            student_id,
            is_confirmed=is_confirmed,
            sandbox_mode=sandbox_mode,
            reporter=TerminalReporter(),
        ),
        assume_yes,
    )
    print_grading_summary(summary)


@commands.command("regrade")
def run_regrade_command(
    name: options.AssignmentNameOrZip,
    dry_run: Annotated[bool, Option("--dry-run", help="List the grades that would change, and store nothing.")] = False,
    job_count: options.JobCount = None,
    no_sandbox: options.NoSandbox = False,
) -> None:
    """Rescore the stored answers with the current checks. Code is run again only where a question needs it."""
    from autograder.course.directory import get_current_course
    from autograder.workflows.regrade import regrade_assignment

    summary = regrade_assignment(
        get_current_course(),
        name,
        dry_run=dry_run,
        sandbox_mode=options.get_sandbox_mode(no_sandbox),
        job_count=job_count,
        reporter=TerminalReporter(),
    )
    rows = []
    for change in summary.changes:
        scores = (
            grade.status if grade.score is None else f"{format_score(grade.score)}/{format_score(grade.max_score)}"
            for grade in (change.before, change.after)
        )
        rows.append([change.after.student.id, *scores, ", ".join(change.question_names)])
    print_table([["student", "before", "after", "questions"], *rows] if rows else [])
    print_message(
        f"Rescored {format_count(summary.submission_count, 'submission')}, and ran {summary.rerun_count} again. "
        f"{format_count(len(rows), 'grade')} {'would change' if dry_run else 'changed'}."
    )
    override_rows = [
        [
            override.student_id,
            override.question_name or "total",
            format_score(override.override_score),
            format_score(override.automatic_score),
            "override" if override.is_applied else "automatic",
        ]
        for override in summary.overrides
    ]
    if override_rows:
        print_message(f"{format_count(len(override_rows), 'override')} in force:")
        print_table([["student", "question", "override", "automatic", "counts"], *override_rows])
    for message in summary.error_messages:
        print_warning(message)
