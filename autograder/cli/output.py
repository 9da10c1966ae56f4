"""Terminal output. Students' text is printed as plain text, without markup or control characters."""

import sys
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, TypeVar

from typer import Abort, confirm

from autograder.errors import ConfirmationRequiredError
from autograder.utils.progress import ProgressReporter
from autograder.utils.text import format_count, sanitize_text

if TYPE_CHECKING:
    from autograder.results import SubmissionResult
    from autograder.workflows.grade import GradingSummary

T = TypeVar("T")
_MAX_LISTED_WARNINGS = 30
_REFRESH_SECONDS = 0.1


class TerminalReporter(ProgressReporter):
    """Writes warnings to stderr, with a progress bar if that is a terminal."""

    def report_warning(self, message: str) -> None:
        print_warning(message)

    def track_progress(self, items: Iterable[T], total: int, label: str) -> Iterator[T]:
        if not sys.stderr.isatty() or not total:
            yield from items
            return
        from rich.console import Console
        from rich.progress import MofNCompleteColumn, Progress

        columns = (*Progress.get_default_columns(), MofNCompleteColumn())
        # Rich's refresh thread is disabled, since the operation may fork.
        with Progress(*columns, console=Console(stderr=True), transient=True, auto_refresh=False) as progress_bar:
            task, last_refresh_time = progress_bar.add_task(label, total=total), 0.0
            for item in items:
                yield item
                progress_bar.advance(task)
                if time.monotonic() - last_refresh_time > _REFRESH_SECONDS:
                    last_refresh_time = time.monotonic()
                    progress_bar.refresh()


def print_message(text: str = "") -> None:
    print(sanitize_text(text, allowed_characters="\n"), flush=True)


def print_warning(text: str) -> None:
    print(sanitize_text(text, allowed_characters="\n"), file=sys.stderr, flush=True)


def run_with_confirmation(operation: Callable[[bool], T], assume_yes: bool) -> T:
    """Call `operation(is_confirmed)`. If it requires confirmation, ask, and then call it again."""
    try:
        return operation(assume_yes)
    except ConfirmationRequiredError as error:
        try:
            confirm(f"{sanitize_text(str(error))} Continue?", abort=True, err=True)
        except Abort:
            raise ConfirmationRequiredError(f"{error} Nothing was changed. To confirm, add --yes.") from None
    return operation(True)


def print_table(rows: Sequence[Sequence[str]], indent: str = "  ") -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print_message((indent + "  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True))).rstrip())


def print_submission_result(result: "SubmissionResult") -> None:
    if result.score is None:
        print_message(f"{result.file}: {result.status}. {result.message}")
        return
    print_message(f"{result.file}: {result.score:g} / {result.max_score:g}")
    print_table(
        [
            [question.name, f"{question.score:g}/{question.max_score:g}", question.feedback]
            for question in result.questions
        ]
    )
    for message in (*(error.format_message() for error in result.cell_errors), *result.notes, *result.flags):
        print_message(f"  {message}")


def print_grading_summary(summary: "GradingSummary") -> None:
    name, grades = summary.assignment_name, summary.grades
    skipped = f"; {summary.skipped_count} had been graded already" if summary.skipped_count else ""
    print_message(f"Graded {format_count(summary.graded_count, 'submission')}{skipped}.")
    status_counts = Counter(grade.status for grade in grades).most_common()
    print_message(f"{name}: {', '.join(f'{count} {status}' for status, count in status_counts)}.")
    if scores := sorted(grade.score for grade in grades if grade.score is not None):
        mean_score = sum(scores) / len(scores)
        print_message(f"  Mean {mean_score:.2f} out of {grades[0].max_score:g}, from {scores[0]:g} to {scores[-1]:g}.")
    warnings = [[grade.student.id, warning] for grade in grades for warning in grade.list_warnings()]
    print_table(warnings[:_MAX_LISTED_WARNINGS])
    if len(warnings) > _MAX_LISTED_WARNINGS:
        print_message(f"  ...and {len(warnings) - _MAX_LISTED_WARNINGS} more. `goodfit report {name}` lists them all.")
    for student_id in summary.dropped_ids:
        print_message(f"  {student_id} submitted, but has been dropped from the roster, so exports omit them.")
    for submission in summary.unmatched_submissions:
        print_message(
            f"  {submission.source} {submission.unmatched_reason}. It is kept: "
            f"`goodfit assign {name} {submission.id} ID` assigns it to one."
        )
    print_message(f"Feedback pages are in {summary.feedback_directory}")
