"""The command that upgrades a course's copies of the built-in assignments."""

from typing import Annotated

from typer import Option, Typer

from autograder.cli.output import print_message, print_table

commands = Typer()


@commands.command("upgrade")
def run_upgrade_command(
    dry_run: Annotated[bool, Option("--dry-run", help="List what would change, and write nothing.")] = False,
) -> None:
    """Bring the course's copies of the built-in assignments up to date, keeping your edits and the released data."""
    from autograder.course.directory import get_current_course
    from autograder.workflows.upgrade import upgrade_course

    summary = upgrade_course(get_current_course(), dry_run=dry_run)
    for upgrade in summary.assignments:
        print_message(f"{upgrade.name}:")
        print_table([[file.action, file.path] for file in upgrade.files])
        if upgrade.failure:
            print_message(f"  The new files do not work with yours, so none is applied: {upgrade.failure}")
        for file in upgrade.files:
            if file.action == "conflict":
                print_message(file.format_diff())
        if upgrade.is_released and upgrade.applied_files and not dry_run:
            print_message(f"  It is released: `goodfit regrade {upgrade.name} --dry-run` lists the grades that change.")
    if summary.unmerged_paths:
        print_message("Merge each of these into the file beside it, and then delete it:")
        print_table([[path] for path in summary.unmerged_paths])
    if summary.backup_path:
        print_message(f"The previous files are in {summary.backup_path}")
    if not summary.assignments and not summary.unmerged_paths:
        print_message("The assignments are up to date.")
    elif dry_run:
        print_message("Nothing was changed.")
