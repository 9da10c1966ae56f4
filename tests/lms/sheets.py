"""Grade sheets as Canvas and Moodle export them. `vendor_formats` names the source of each format."""

import csv
import io

CANVAS_SHEET = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (77),HW 1: Quadratic (2010509),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,25.00,(read only)
"Lee, Ann",4821,0012,alee,Section 1,4.00,,85.00
"Núñez, Bø",4822,0013,bn,Section 1,4.00,,85.00
"=1+1",4823,,eq,Section 1,4.00,,85.00
"Away, Al",4824,0015,al,Section 1,4.00,,85.00
"Gone, Gil",4825,0016,gil,Section 1,4.00,7.00,85.00
"Student, Test",9999,,,Section 1,,,
"""
MOODLE_SHEET = """\
Identifier,"Full name","Email address",Status,Grade,"Maximum Grade","Grade can be changed",\
"Last modified (submission)","Last modified (grade)","Feedback comments"
"Participant 71","Ann Lee",ann@example.org,Submitted,,100.00,Yes,"Monday, 1 February 2027, 11:58 PM",-,
"Participant 72","Ann Lee",ann2@example.org,Submitted,,100.00,Yes,"Tuesday, 2 February 2027, 9:00 AM",-,
"Participant 73","李 明",li@example.org,"No submission",,100.00,Yes,-,-,
"""
GERMAN_MOODLE_SHEET = (
    "ID,Vollständiger Name,E-Mail-Adresse,Status,Bewertung,Bestwertung,Änderbar,Zuletzt (Abgabe),Zuletzt (Bewertung),"
    "Kommentar\n"
) + MOODLE_SHEET.partition("\n")[2].replace("Participant ", "Teilnehmer/in")


def read_rows(path, delimiter=","):
    return list(csv.reader(io.StringIO(path.read_text("utf-8-sig")), delimiter=delimiter))


def convert_to_european_format(sheet):
    """Return `sheet` with semicolons, decimal commas and a byte order mark."""
    stream = io.StringIO()
    rows = ([cell.replace(".00", ",00") for cell in row] for row in csv.reader(io.StringIO(sheet)))
    csv.writer(stream, delimiter=";").writerows(rows)
    return "\ufeff" + stream.getvalue()


def release_to_roster(course, roster):
    """Import `roster`, which is saved as sheet.csv, and release `quadratic`."""
    course.run_command("roster", course.write_file("sheet.csv", roster))
    course.run_command("release", "quadratic")
