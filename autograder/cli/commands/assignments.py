"""Commands for assignments. They store no grades, and all but `new` also work outside a course directory."""

import json
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option, Typer

from autograder.cli import options
from autograder.cli.output import TerminalReporter, print_message, print_submission_result, print_table
from autograder.utils.text import format_count

commands = Typer()
_MAX_LISTED_FAILURES = 20


@commands.command("list")
def run_list_command() -> None:
    """List the assignments, their questions and their points."""
    from autograder.course.directory import find_current_course
    from autograder.workflows.grader_factory import list_source_assignments

    for ref in list_source_assignments(find_current_course()):
        scheme = ref.load_assignment().scheme
        print_message(f"{ref.name} ({scheme.max_score:g} points)")
        print_table([[spec.name, spec.kind, f"{spec.points:g}"] for spec in scheme.specs])


@commands.command("variant")
def run_variant_command(
    name: options.AssignmentName,
    output_directory: Annotated[
        Path, Option("--out", help="The directory to write.", file_okay=False, show_default=False)
    ],
    seed: options.Seed = None,
    student_id: options.StudentId = None,
    with_solution: Annotated[bool, Option("--solution", help="Add solution.ipynb and an answer key.")] = False,
    with_otter_tests: options.WithOtterTests = False,
) -> None:
    """Write one handout: the notebook, its data, the kit and requirements.txt."""
    from autograder.course.directory import find_current_course
    from autograder.workflows.grader_factory import resolve_assignment
    from autograder.workflows.write_variant import write_variant

    ref = resolve_assignment(name, find_current_course())
    seed = write_variant(
        ref,
        output_directory,
        seed=seed,
        student_id=student_id,
        with_solution=with_solution,
        with_otter_tests=with_otter_tests,
    )
    print_message(f"Wrote {name} to {output_directory} (seed {seed}).")


@commands.command("try")
def run_try_command(
    name: options.AssignmentNameOrZip,
    files: Annotated[
        list[Path], Argument(help="Notebooks, scripts, zips or directories.", exists=True, readable=False)
    ],
    seed: options.Seed = None,
    student_id: options.StudentId = None,
    as_json: Annotated[bool, Option("--json", help="Print the results as a JSON list.")] = False,
    job_count: options.JobCount = None,
    no_sandbox: options.NoSandbox = False,
) -> None:
    """Grade files against one variant, and store nothing."""
    from autograder.course.directory import find_current_course
    from autograder.workflows.grade_files import grade_files
    from autograder.workflows.grader_factory import resolve_assignment

    ref, sandbox_mode = resolve_assignment(name, find_current_course()), options.get_sandbox_mode(no_sandbox)
    results = grade_files(ref, files, seed=seed, student_id=student_id, sandbox_mode=sandbox_mode, job_count=job_count)
    if as_json:
        print(json.dumps([result.model_dump() for result in results], indent=1))
        return
    for result in results:
        print_submission_result(result)


@commands.command("audit")
def run_audit_command(
    names: Annotated[
        list[str] | None, Argument(help="The assignments.", metavar="[NAME]...", show_default="all")
    ] = None,
    seed_count: Annotated[int, Option("--seeds", help="How many seeds to test, from 0.", min=1)] = 20,
    job_count: options.JobCount = None,
) -> None:
    """Test assignments on sample seeds: each solution gets 100%, the starter 0, and each mistake is named."""
    from autograder.course.directory import find_current_course
    from autograder.workflows.audit import audit_assignments

    failure_count = 0
    for report in audit_assignments(
        find_current_course(), names or [], seed_count, job_count=job_count, reporter=TerminalReporter()
    ):
        outcome = format_count(len(report.failures), "failure") if report.failures else "passed"
        print_message(f"{report.assignment_name}: {outcome}. {report.summary}")
        for failure in report.failures[:_MAX_LISTED_FAILURES]:
            print_message(f"  {failure}")
        failure_count += len(report.failures)
    raise Exit(1 if failure_count else 0)


@commands.command("new")
def run_new_command(name: options.AssignmentName) -> None:
    """Add an assignment to this course, as a small working example to edit."""
    from autograder.authoring.scaffold import create_assignment_files
    from autograder.course.directory import get_current_course

    course = get_current_course()
    for path in create_assignment_files(course.root, name):
        print_message(f"Wrote {path.relative_to(course.root)}")
    print_message(f"Edit them, then run `goodfit audit {name}`.")
