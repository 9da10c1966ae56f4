"""Blackboard's file names and Grade Center download."""

import re

from autograder.course.student_index import StudentIndex
from autograder.lms.file_names import ParsedName
from autograder.lms.tables import Table

_FILE_NAME = re.compile(r"(?P<prefix>.+)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)", re.DOTALL)


def parse_file_name(name: str, index: StudentIndex) -> ParsedName | None:
    """Parse `TITLE_USERNAME_attempt_TIME_FILE`, or its receipt `TITLE_USERNAME_attempt_TIME.txt`."""
    match = _FILE_NAME.fullmatch(name)
    if match is None:
        return None
    # The title and the username may both contain underscores, so the roster decides where the username starts.
    parts = match["prefix"].split("_")
    logins = ["_".join(parts[start:]) for start in range(1, len(parts))] or parts
    login = next((login for login in logins if index.match_identifier("login", login)), logins[-1])
    time_text = "{}-{}-{} {}:{}:{}".format(*match["time"].split("-"))
    submission_key = ("blackboard", match["prefix"], time_text)
    return ParsedName(submission_key, match["file"] or "receipt.txt", {"login": login}, "blackboard", time_text)


def is_grade_center_download(table: Table) -> bool:
    return {"username", "lastaccess", "availability"} <= table.header.get_normalized_cells()


def is_preview_user(login: str) -> bool:
    """Return True for the account that Blackboard enrolls when an instructor enters student preview."""
    return login.casefold().endswith("_previewuser")
