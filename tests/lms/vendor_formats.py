"""Writes LMS files as the vendors' code does, and reads goodfit's exports by the rules of the vendors' importers.

Canvas, in github.com/instructure/canvas-lms:
    lib/content_zipper.rb (05e9653): `get_filename`, `add_upload_submission` and `add_text_or_url` name the files.
    app/models/attachment.rb: `make_unique_filename` renames a file that is uploaded again.
    app/models/assignment.rb: `infer_comment_context_from_filename` reads a feedback zip.
    lib/gradebook_importer.rb (01c4c24): reads a grade sheet.

Moodle, in github.com/moodle/moodle, under mod/assign/:
    classes/downloader.php: `get_student_prefix` names the directories.
    gradingtable.php: the worksheet's columns, and `col_status`.
    feedback/offline/importgradeslib.php and locallib.php: `process_import_grades` reads a worksheet.
    feedback/file/importziplib.php (0203d8f): `is_valid_filename_for_import` reads a feedback zip.
"""

import csv
import io
import re

from tests.helpers import extract_zip

CANVAS_SHEET = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quadratic Forms Quiz (77),Homework 5 (78),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,20.00,(read only)
"Lee, Ann",4821,0012,alee,Section 1,4.00,,85.00
"Núñez, Bø",4822,s2,bn,Section 1,3.00,7.00,85.00
"李, 明",4823,s3,li,Section 1,2.00,,85.00
"Student, Test",9999,,,Section 1,,,
"""
MOODLE_DEFAULT_ROW = {
    "Identifier": "",
    "Full name": "",
    "Email address": "",
    "Status": "Submitted for grading",
    "Allow submissions from": "",
    "Due date": "",
    "Cut-off date": "",
    "Grade": "",
    "Maximum grade": "100.00",
    "Grade can be changed": "Yes",
    "Last modified (submission)": "Monday, 1 February 2027, 9:00 AM",
    "Last modified (grade)": "-",
    "Feedback comments": "",
}
MOODLE_USERS = {
    71: ("Ann Lee", "ann@example.org"),
    72: ("Bø Núñez", "bo@example.org"),
    73: ("李 明", "li@example.org"),
}


def build_canvas_name(sortable_name, user_id, attachment_id, file_name, *, is_late=False):
    """For anonymous grading, `sortable_name` is None and `user_id` is anon_CODE. A link has no `attachment_id`."""
    parts = [sortable_name and sortable_name.lower(), "LATE" if is_late else None, str(user_id)]
    prefix = re.sub(r"\W", "", "_".join(filter(None, parts)))
    return f"{prefix}_{attachment_id}_{file_name}" if attachment_id else f"{prefix}_{file_name}"


def parse_canvas_feedback_zip(content):
    """Return the attachment id for each user id. Canvas ignores a file unless that is a current attachment."""
    numbers = ([int(part) for part in name.split("_") if part.isdigit()] for name in extract_zip(content))
    return {user_id: attachment_id for user_id, attachment_id, *_ in numbers}


def parse_canvas_upload(content):
    """Return each cell by (user id, assignment id). Canvas applies all of them: an empty cell deletes a grade."""
    text = content.decode("utf-8-sig")
    candidates = (list(csv.reader(io.StringIO(text), delimiter=delimiter)) for delimiter in ",;")
    header, *rows = max(candidates, key=lambda rows: len(rows[0]))
    assert header[:2] == ["Student", "ID"]
    first_column = header.index("Section") + 1
    assignment_ids = [int(re.fullmatch(r".* \((\d+)\)", heading)[1]) for heading in header[first_column:]]
    return {
        (int(row[1]), assignment_id): cell.replace(",", ".")
        for row in rows
        if "Points Possible" not in row[0] and "".join(row).strip() not in ("", "Manual Posting")
        for assignment_id, cell in zip(assignment_ids, row[first_column:], strict=True)
    }


def build_moodle_path(name, number, file_name="work.ipynb"):
    """`name` and `number` are the participant's or, for a team submission, the group's."""
    return f"{name.replace('_', ' ')}_{number}_assignsubmission_file/{file_name}"


def build_moodle_worksheet(cells_by_participant=None, users=MOODLE_USERS):
    stream = io.StringIO()
    writer = csv.DictWriter(stream, MOODLE_DEFAULT_ROW)
    writer.writeheader()
    for number, (name, email) in users.items():
        identity = {"Identifier": f"Participant {number}", "Full name": name, "Email address": email}
        writer.writerow(MOODLE_DEFAULT_ROW | identity | (cells_by_participant or {}).get(number, {}))
    return stream.getvalue()


def parse_moodle_upload(content, heading="Grade"):
    """Return one column by participant id, without the empty grades, which Moodle skips."""
    rows = list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))
    assert all({"Identifier", "Grade", "Last modified (grade)"} <= row.keys() for row in rows)
    return {int(row["Identifier"].removeprefix("Participant ")): row[heading] for row in rows if row.get(heading)}


def parse_moodle_feedback_zip(content):
    """Return each file's content by the participant id that receives it."""
    files = {}
    for path, file_content in extract_zip(content).items():
        _, number, subtype, plugin, *_ = path.partition("/")[0].split("_", 4)
        assert (subtype, plugin) == ("assignsubmission", "file")
        files[int(number)] = file_content
    return files
