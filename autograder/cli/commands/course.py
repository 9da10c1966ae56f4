"""Commands that set up a course and release assignments."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from autograder.cli import options
from autograder.cli.output import TerminalReporter, print_message, print_table, print_warning
from autograder.utils.files import read_input_file
from autograder.utils.text import format_count

commands = Typer()


@commands.command("init")
def run_init_command(
    directory: Annotated[Path, Argument(metavar="DIR", help="The new course directory.", file_okay=False)],
) -> None:
    """Create a course directory, with its settings, its secret and a copy of the built-in assignments."""
    from autograder.course.directory import create_course

    course = create_course(directory)
    print_message(f"Created the course {course.root}. Go there, and import your class with `goodfit roster FILE`.")
    print_message("Keep the directory private: every seed comes from its secret.")
    print_message(
        "The built-in solutions are as public as goodfit is. The class report flags copies; "
        "editing an assignment deters them."
    )


@commands.command("roster")
def run_roster_command(
    file: Annotated[
        Path | None,
        Argument(help="A CSV or xlsx class list. Without one, shows the roster.", exists=True, dir_okay=False),
    ] = None,
    keep_absent: Annotated[bool, Option("--keep", help="Do not drop students who are not in the file.")] = False,
) -> None:
    """Import students from an LMS export, or from a table of student_id, name and email."""
    from autograder.course.directory import get_current_course
    from autograder.workflows.import_roster import import_roster

    course = get_current_course()
    if file is None:
        rows = [[student.id, student.name, student.email] for student in course.gradebook.students.list_students()]
        print_table([["student_id", "name", "email"], *rows], indent="")
        return
    changes = import_roster(course, read_input_file(file), keep_absent=keep_absent)
    print_message(
        f"{format_count(len(course.gradebook.students.list_students()), 'student')}: {len(changes.added_ids)} added, "
        f"{len(changes.updated_ids)} updated, {len(changes.dropped_ids)} dropped."
    )
    if changes.dropped_ids:
        print_message(
            f"Dropped: {', '.join(changes.dropped_ids)}. "
            "Their records are kept, and importing them again restores them."
        )
    for location in changes.unmatched_locations:
        print_warning(f"{location} matches nobody on the roster, and was skipped.")


@commands.command("release")
def run_release_command(
    name: options.AssignmentName,
    student_id: Annotated[str | None, Option("--student", help="Release to this student only.", metavar="ID")] = None,
    reseed: Annotated[bool, Option("--reseed", help="Give that student a new variant, as a make-up.")] = False,
    with_otter_tests: options.WithOtterTests = False,
) -> None:
    """Write a handout for each student, and one that serves the whole class."""
    from autograder.course.directory import get_current_course
    from autograder.workflows.release import release_assignment

    new_count = release_assignment(
        get_current_course(),
        name,
        student_id=student_id,
        reseed=reseed,
        with_otter_tests=with_otter_tests,
        reporter=TerminalReporter(),
    )
    print_message(
        f"Released {name}, with {format_count(new_count, 'new variant')}: "
        f"release/{name}.zip serves the class, and release/{name}/ has one zip for each student."
    )
    if reseed:
        print_message(
            f"{student_id}'s work on the make-up will replace their earlier attempts and overrides. If their deadline "
            f"has passed, it has no late penalty until you set one with `goodfit adjust {name} {student_id} --extend`."
        )
