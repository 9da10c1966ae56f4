"""The file names in Canvas's download of submissions, which its feedback upload uses too."""

import re
from collections.abc import Callable, Mapping

from autograder.course.student_index import StudentIndex
from autograder.lms.file_names import ParsedName, is_main_file_name
from autograder.utils.archives import build_zip
from autograder.utils.notebook_json import build_notebook

_USER_AND_ATTACHMENT_IDS = re.compile(r"(?=_(\d+)_(\d+)_(.+))", re.DOTALL)
_ANONYMOUS_NAME = re.compile(
    r"(?P<late>LATE_)?anon_(?P<code>[0-9A-Za-z]{5})_(?:(?P<attachment>\d+)_(?P<file>.+)|(?P<type>link|text)\.html)",
    re.DOTALL,
)
_ONLINE_ENTRY_NAME = re.compile(r"(?P<prefix>\w*)_(?P<id>\d+)_(?P<type>link|text)\.html")
_ONLINE_ENTRY_DESCRIPTIONS = {"link": "a link", "text": "a text entry"}
# Canvas makes a repeated file name unique with a counter, and after seven repeats with a UUID.
_UNIQUE_SUFFIX = re.compile(r"(?<=.)-(?:\d{1,2}|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})(?=(?:\.\w+)*$)")
_DOCUMENT_NAME = re.compile(r"\.(ipynb|zip|pdf|html?|docx?)$", re.IGNORECASE)
_MIN_ATTACHMENT_ID_LENGTH = 3


def parse_file_name(name: str, index: StudentIndex) -> ParsedName | None:
    """Parse `NAME[_LATE]_USERID_` or `[LATE_]anon_CODE_`, followed by `ATTACHMENTID_FILE`, `link.html` or `text.html`.

    `lms` is set only if the name is anonymous, or its user id is on the roster.
    """
    anonymous = _ANONYMOUS_NAME.fullmatch(name)
    if anonymous and not index.match_identifier("canvas", anonymous["code"]):
        return ParsedName(
            ("canvas", "anonymous", anonymous["code"], anonymous["type"] or ""),
            anonymous["file"] or name,
            lms="canvas",
            is_late_in_lms=bool(anonymous["late"]),
            sequence_number=int(anonymous["attachment"]) if anonymous["attachment"] else None,
            rejection_reason=_describe_online_entry(anonymous["type"]) if anonymous["type"] else None,
        )
    return _parse_attachment_name(name, index) or _parse_online_entry_name(name, index)


def _parse_attachment_name(name: str, index: StudentIndex) -> ParsedName | None:
    # The student's name and the file's may contain numbers too, so the roster decides which pair is the ids.
    matches = list(_USER_AND_ATTACHMENT_IDS.finditer(name))
    known_matches = [match for match in matches if index.match_identifier("canvas", match[1])]
    if not matches:
        return None
    match = (known_matches or matches)[0]
    user_ids = " ".join(dict.fromkeys(candidate[1] for candidate in known_matches or [match]))
    # The numbers in a plain name such as hw_1_2_final.ipynb must not order the student's attempts.
    is_attachment_id = bool(known_matches) or len(match[2]) >= _MIN_ATTACHMENT_ID_LENGTH
    return ParsedName(
        ("canvas", user_ids),
        match[3],
        {"canvas": user_ids},
        "canvas" if known_matches else "",
        is_late_in_lms=_is_late(name[: match.start()]),
        sequence_number=int(match[2]) if is_attachment_id and int(match[2]) < 2**63 else None,
    )


def _parse_online_entry_name(name: str, index: StudentIndex) -> ParsedName | None:
    match = _ONLINE_ENTRY_NAME.fullmatch(name)
    if match is None:
        return None
    return ParsedName(
        ("canvas", match["id"], match["type"]),
        name,
        {"canvas": match["id"]},
        "canvas" if index.match_identifier("canvas", match["id"]) else "",
        is_late_in_lms=_is_late(match["prefix"]),
        rejection_reason=_describe_online_entry(match["type"]),
    )


def _is_late(prefix: str) -> bool:
    return prefix.upper().endswith("_LATE")


def _describe_online_entry(entry_type: str) -> str:
    return f"The student handed in {_ONLINE_ENTRY_DESCRIPTIONS[entry_type]} on Canvas. Upload the notebook as a file."


def is_student_attachment(name: str, student_id: str, index: StudentIndex) -> bool:
    """Return True if `name` has an attachment id, and is anonymous or has this student's user id."""
    parsed = parse_file_name(name, index)
    if parsed is None or parsed.sequence_number is None:
        return False
    return not parsed.identifiers or student_id in index.match_identifiers(parsed.identifiers)


def split_attempts(names: Mapping[str, ParsedName]) -> list[list[str]]:
    """Return one student's attachment names by attempt, oldest first.

    A download has one attempt, but a directory in which several were extracted has them all. An attempt starts
    where a program's name repeats. It includes the earlier files that it does not replace, which it may need.
    """
    programs = set(filter(is_main_file_name, names)) or {name for name in names if name.endswith(".py")}
    attempts: list[list[str]] = []
    names_by_key: dict[str, str] = {}
    new_keys: set[str] = set()
    for name in sorted(names, key=lambda name: names[name].sequence_number or 0):
        key = _strip_unique_suffix(names[name].file_name) if name in programs else name
        if key in new_keys:
            attempts.append(sorted(names_by_key.values()))
            new_keys.clear()
        new_keys.add(key)
        names_by_key[key] = name
    return [*attempts, sorted(names_by_key.values())]


def restore_file_names(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """Add each renamed module or data file under its original name, by which the student's code opens it.

    The renamed copy stays, since the student may have chosen a name such as data-1.csv. `files` must be in the
    order of upload, so that the last upload gets the name.
    """
    if len(files) < 2:
        return dict(files)
    restored = dict(files)
    for name, content in files.items():
        original_name = _strip_unique_suffix(name)
        # helpers-1.py cannot be imported, so it is a newer helpers.py. data-1.csv may be another table than data.csv.
        if not _DOCUMENT_NAME.search(name) and (name.endswith(".py") or original_name not in files):
            restored[original_name] = content
    return restored


def _strip_unique_suffix(file_name: str) -> str:
    return _UNIQUE_SUFFIX.sub("", file_name)


def build_feedback_file(submission_name: str, page: bytes, render_fragment: Callable[[], str]) -> bytes:
    """Return the feedback in the file type of `submission_name`, under which Canvas attaches it to a comment."""
    if submission_name.lower().endswith(".zip"):
        return build_zip({"feedback.html": page})
    if not submission_name.lower().endswith(".ipynb"):
        return page
    single_line_html = re.sub(r"\n\s*", " ", render_fragment())  # A blank line would end Markdown's HTML block.
    return build_notebook([("markdown", f"<div>{single_line_html}</div>")])
