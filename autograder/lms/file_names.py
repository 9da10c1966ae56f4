"""The information in the name of a submitted file or directory."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class ParsedName:
    """A top-level name in a download.

    Attributes:
        submission_key: Names with the same key belong to one submission.
        file_name: The name that the student gave the file, if it is known.
        identifiers: Values that identify the student, by kind, strongest first.
        lms: The LMS whose naming convention it follows, or "".
        time_text: The submission time in the name, in the course's time zone.
        is_late_in_lms: Whether the name labels the submission as late.
        sequence_number: Canvas's attachment id, which is higher for a later upload.
        rejection_reason: Why it cannot be graded, if the name shows that it is not an uploaded file.
    """

    submission_key: tuple[object, ...]
    file_name: str
    identifiers: dict[str, str] = field(default_factory=dict)
    lms: str = ""
    time_text: str | None = None
    is_late_in_lms: bool = False
    sequence_number: int | None = None
    rejection_reason: str | None = None


def is_main_file_name(name: str) -> bool:
    """Return True for a notebook or a zip, which a submission is named for if it has one."""
    return name.lower().endswith((".ipynb", ".zip"))
