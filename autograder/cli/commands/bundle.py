"""`goodfit bundle`."""

from typing import Annotated, Literal

from typer import Option, Typer

from autograder.cli import options
from autograder.cli.output import print_message
from autograder.utils.files import write_file_atomically

commands = Typer()


@commands.command("bundle")
def run_bundle_command(
    name: options.AssignmentName,
    target: Annotated[
        Literal["otter", "gradescope"], Option("--for", help="The system that will run it.", show_default=False)
    ],
    output_path: options.OutputPath,
    seed: Annotated[int | None, Option(help="Bundle this one variant, not the class's.", min=0)] = None,
) -> None:
    """Write an autograder zip with the hidden checks, for otter or Gradescope."""
    from autograder.course.directory import find_current_course
    from autograder.integrations.gradescope.bundle import build_gradescope_bundle
    from autograder.integrations.otter.bundle import build_otter_bundle
    from autograder.workflows.grader_factory import resolve_assignment

    build_bundle = build_otter_bundle if target == "otter" else build_gradescope_bundle
    write_file_atomically(output_path, build_bundle(resolve_assignment(name, find_current_course()), seed))
    print_message(f"Wrote {output_path}. It contains the hidden checks, so keep it from students.")
