"""Assembles the command, and converts expected exceptions to messages."""

import gc
import os
import signal
import sys
from typing import Annotated, Any, NoReturn

from typer import Context, Exit, Option, Typer
from typer.core import TyperGroup

from autograder import __version__
from autograder.cli.commands import assignments, bundle, course, demo, gradebook, grading, portal, upgrade
from autograder.cli.output import print_message, print_warning
from autograder.errors import GoodfitError, GradebookError


class _CommandGroup(TyperGroup):
    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        """Refuse an option that takes one value and is repeated, since all but the last would be ignored."""
        name, command, arguments = super().resolve_command(ctx, args)
        if command is not None:
            parser = command.make_parser(command.context_class(command, parent=ctx, info_name=name))
            _, _, parameters = parser.parse_args(list(arguments))
            for parameter in parameters:
                if parameters.count(parameter) > 1 and not parameter.multiple and not getattr(parameter, "is_flag", 0):
                    ctx.fail(f"{parameter.opts[0]} takes one value. Run the command once for each.")
        return name, command, arguments


app = Typer(
    cls=_CommandGroup, add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None
)
for module in (demo, course, upgrade, grading, gradebook, assignments, bundle, portal):
    app.add_typer(module.commands)


def _print_version(is_requested: bool) -> None:
    if is_requested:
        print_message(f"goodfit {__version__}")
        raise Exit


@app.callback()
def parse_global_options(
    context: Context,
    version: Annotated[
        bool, Option("--version", help="Show the version.", callback=_print_version, is_eager=True)
    ] = False,
) -> None:
    """Auto-graded regression exercises, with per-student data, hidden checks and a sandbox."""
    context.call_on_close(_refresh_backup)


def _refresh_backup() -> None:
    from autograder.course.directory import find_current_course

    try:
        if course := find_current_course():
            course.refresh_backup()
    except (GradebookError, OSError) as error:  # The command itself is complete.
        print_warning(f"Warning: the gradebook's backup was not updated. {error}")


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # The fits are small, and the submissions need the cores.
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    gc.set_threshold(100_000)  # Imports and stored results create many small objects, and none of them is garbage.
    try:
        app(prog_name="goodfit")
    except (GoodfitError, GradebookError) as error:
        _exit_with_error(str(error))
    except OSError as error:
        _exit_with_error(f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror or error}.")
    finally:
        gc.freeze()  # The garbage collection at exit would take longer than a quick command does.


def _exit_with_error(message: str) -> NoReturn:
    print_warning(f"Error: {message}")
    sys.exit(1)
