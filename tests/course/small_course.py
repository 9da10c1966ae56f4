"""A course with one quick assignment, `sums`: 4 points for each of two numbers, and 2 for a written answer."""

import re

from autograder.workflows.demo_data import convert_script_to_notebook
from tests.helpers import create_zip

ASSIGNMENT_NAME = "sums"
_CHECKS = '''
from autograder.checks import number, written


@number(points=4)
def sum_x(points_csv):
    """The sum of x."""
    return points_csv["x"].sum()


@number(points=4)
def sum_y(points_csv):
    """The sum of y."""
    return points_csv["y"].sum()


@written(points=2)
def reflection():
    """Say why."""
'''
_GENERATOR = """
import pandas as pd

from autograder.variants import Draw


def generate(plan, rng):
    return Draw({"points.csv": pd.DataFrame({"x": rng.uniform(1, 9, 5), "y": rng.uniform(11, 99, 5)})})
"""
_LOAD_CELL = "# %%\nimport pandas as pd\npoints = pd.read_csv('data/points.csv')\n"
_STARTER = _LOAD_CELL + "".join(f"# %%\n{name} = ...\n" for name in ("sum_x", "sum_y", "reflection"))
STARTER_NOTEBOOK = convert_script_to_notebook(_STARTER)
CANVAS_SHEET = (
    "Student,ID,SIS User ID,SIS Login ID,Section,sums (7)\n    Points Possible,,,,,10.00\n"
    '"Aa, Al",101,s1,al,A,\n"Bb, Bo",102,s2,bo,A,\n"Cc, Cy",103,s3,cy,A,\n'
)
_MOODLE_HEADER = (
    'Identifier,"Full name","Email address",Status,Grade,"Maximum grade","Grade can be changed",'
    '"Last modified (submission)","Last modified (grade)","Feedback comments"\n'
)


def build_script(correct_count, written_text=None, label=""):
    """Return a script with `correct_count` of the two numbers correct. `label` makes its code distinct."""
    code = _LOAD_CELL + f"# %%\nlabel = {label!r}\n"
    for index, column in enumerate("xy"):
        code += f"# %%\nsum_{column} = points['{column}'].{'sum' if index < correct_count else 'min'}()\n"
    return code + (f"# %%\nreflection = {written_text!r}\n" if written_text else "")


def build_notebook(correct_count, written_text=None, label=""):
    return convert_script_to_notebook(build_script(correct_count, written_text, label))


def release_small_assignment(course):
    course.write_file("assignments/sums/starter.py", _STARTER)
    for name, code in {"checks": _CHECKS, "variant": _GENERATOR, "solution": build_script(2, "Because.")}.items():
        course.write_file(f"solutions/sums/{name}.py", code)
    roster = "student_id,name,email\ns1,Al Aa,al@example.org\ns2,Bo Bb,bo@example.org\ns3,Cy Cc,cy@example.org\n"
    course.run_command("roster", course.write_file("roster.csv", roster))
    course.run_command("roster", course.write_file("canvas.csv", CANVAS_SHEET))
    course.run_command("release", ASSIGNMENT_NAME)


def import_canvas_attachment(course, attachment_id, content):
    """Grade a Canvas download with one attachment of s1."""
    download = create_zip({f"aaal_101_{attachment_id}_sums.ipynb": content})
    return course.run_command("grade", ASSIGNMENT_NAME, course.write_file("submissions.zip", download))


def write_moodle_sheet(course, submitted_at):
    """Write a worksheet in which s2 submitted at a time in the course's zone."""
    time_text = f"{submitted_at:%A, %-d %B %Y, %-I:%M %p}"
    row = f'"Participant 12","Bo Bb",bo@example.org,"Submitted for grading",,10.00,Yes,"{time_text}",-,\n'
    return course.write_file("moodle.csv", _MOODLE_HEADER + row)


def import_moodle_submission(course, submitted_at, content):
    """Grade a Moodle download with one submission of s2."""
    download = course.write_file("moodle.zip", create_zip({"Bo Bb_12_assignsubmission_file/sums.ipynb": content}))
    return course.run_command("grade", ASSIGNMENT_NAME, download, "--sheet", write_moodle_sheet(course, submitted_at))


def parse_page_grade(page):
    """Return the total on a feedback page or receipt: a number, "Excused", "No grade yet", or None if it has none."""
    match = re.search(r'class="total">([^<]+)', page)
    return match and (float(match[1]) if match[1][0].isdigit() else match[1])
