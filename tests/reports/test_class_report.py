"""The class report."""

import json
import re

from autograder.workflows.demo_data import build_simulated_students
from tests.helpers import CORRECT_NOTEBOOK, PARTLY_CORRECT_NOTEBOOK, append_cell_to_solution

EXPECTED_TEXT_BY_SECTION = {
    "mistakes": "order reversed sklearn_coefficients 2",
    "answer clusters": "r_squared 2 0.5 times the expected value s004, s005",
    "item analysis": "features 1 14% 86% 0.98",
    "attention": "s009 – Nothing was submitted",
    "copied answers": "s003 hardcoded r_squared, line_r_squared: wrong for their own data, and right for s001",
    "code similarity": "s001 and the course's own solution.py : 100% similar",
}


def extract_text(html):
    return " ".join(re.sub(r"(?s)<svg.*?</svg>|<[^>]+>", " ", html).split())


def test_report_fills_every_section_and_changes_no_grade(empty_course):
    students = empty_course.course.gradebook.students
    for student in build_simulated_students(9):
        students.save_student(student)
    empty_course.run_command("release", "quadratic")
    empty_course.run_command("variant", "quadratic", "--student", "s001", "--out", "key", "--solution")
    answers = json.loads((empty_course.root / "key/answer_key.json").read_text())["answers"]
    halved_code = append_cell_to_solution("quadratic", "r_squared /= 2")
    reversed_code = append_cell_to_solution("quadratic", "sklearn_coefficients.reverse()")
    files = {
        "s001.ipynb": CORRECT_NOTEBOOK,
        "s002.ipynb": PARTLY_CORRECT_NOTEBOOK,
        "s003.py": "\n".join(f"{name} = {answers[name]:.4f}" for name in ("r_squared", "line_r_squared")),
        "s004.py": halved_code,
        "s005.py": halved_code,
        "s006.py": reversed_code,
        "s007.py": reversed_code,
        "s008.ipynb": b"",
    }
    empty_course.grade_files(files)
    original_rows = empty_course.export_rows()
    empty_course.run_command("report", "quadratic")
    text = extract_text(empty_course.course.get_report_path("quadratic").read_text())
    for section, expected_text in EXPECTED_TEXT_BY_SECTION.items():
        assert expected_text in text, section
    assert empty_course.export_rows() == original_rows
