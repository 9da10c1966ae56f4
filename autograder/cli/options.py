"""Arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

AssignmentName = Annotated[str, Argument(help="The assignment.", metavar="NAME", show_default=False)]
AssignmentNameOrZip = Annotated[
    str, Argument(help="The assignment, or an otter autograder zip.", metavar="NAME", show_default=False)
]
Seed = Annotated[int | None, Option("--seed", help="Use the variant that this seed generates.", min=0)]
StudentId = Annotated[str | None, Option("--student", help="Use this student's variant.", metavar="ID")]
JobCount = Annotated[
    int | None,
    Option(
        "--jobs", help="How many submissions to run at once.", min=1, max=1024, show_default="one more than the cores"
    ),
]
NoSandbox = Annotated[
    bool, Option("--no-sandbox", help="Run submissions with all your privileges. Only for files that you trust.")
]
WithOtterTests = Annotated[bool, Option("--otter", help="Add otter's public tests, so that grader.check works.")]
AssumeYes = Annotated[bool, Option("--yes", help="Do not ask for confirmation.")]
OutputPath = Annotated[Path, Option("--out", help="The file to write.", dir_okay=False, show_default=False)]


def get_sandbox_mode(no_sandbox: bool) -> Literal["off", "required"]:
    return "off" if no_sandbox else "required"
