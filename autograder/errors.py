"""Exceptions that commands and the portal report as a message, without a traceback."""


class GoodfitError(Exception):
    """An error whose message names the file, the value and the fix."""


class AuthorError(GoodfitError):
    """An error in an assignment's source files."""


class ConfirmationRequiredError(GoodfitError):
    """Nothing was changed. The message describes a consequence that staff must confirm first."""


class ColumnRequiredError(GoodfitError):
    """Staff must select the assignment's column in an LMS's sheet. `headings` are the choices."""

    def __init__(self, message: str, headings: list[str]) -> None:
        super().__init__(message)
        self.headings = headings


class DamagedFileError(GoodfitError):
    """One file in the gradebook cannot be read. The rest of the gradebook is usable."""


class UnreadableSubmissionError(Exception):
    """A submission contains no code that can be run. The message is a complete sentence for the student."""


class GradebookError(Exception):
    """SQLite failed. It is not a GoodfitError, so that no handler treats it as a problem with one input file."""
