"""`goodfit demo`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from autograder.cli.output import TerminalReporter, print_grading_summary, print_message

commands = Typer()


@commands.command("demo")
def run_demo_command(
    directory: Annotated[
        Path | None, Argument(metavar="[DIR]", help="A new directory.", show_default="goodfit-demo", file_okay=False)
    ] = None,
    names: Annotated[
        list[str] | None, Option("--assignment", help="Run only this assignment. May be repeated.", show_default="all")
    ] = None,
) -> None:
    """Create a course with a simulated class, release the assignments, grade them and write the reports."""
    from autograder.workflows.demo import create_demo_course, run_demo, select_demo_assignments

    assignment_names = select_demo_assignments(names or [])
    course = create_demo_course(directory)
    print_message(f"A simulated class, with correct, wrong and broken submissions, in {course.root}")
    for summary in run_demo(course, assignment_names, TerminalReporter()):
        print_message()
        print_grading_summary(summary)
    print_message(f"\nClass reports and grades: {course.root / 'reports'}\nFeedback pages: {course.root / 'feedback'}")
