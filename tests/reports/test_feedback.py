"""The feedback page."""

import json
import re

from tests.helpers import append_cell_to_solution

SCRIPT_TAG = "<script>alert(1)</script>"
UNESCAPED_OR_EXTERNAL_CONTENT = re.compile(r"<script|<b>|<link|<img|src=|@import|href=\"[^#]")


def test_pages_are_self_contained_and_escape_student_text(empty_course):
    empty_course.run_command("roster", empty_course.write_file("roster.csv", f"id,name\ns1,{SCRIPT_TAG}\n"))
    empty_course.run_command("release", "quadratic")
    last_cell = (
        f"fit_plot.set(xlabel='{SCRIPT_TAG}', title='{SCRIPT_TAG}'); interpretation = '{SCRIPT_TAG}'; r_squared /= 3\n"
        f"raise ValueError('{SCRIPT_TAG}')"
    )
    empty_course.grade_files({"s1/<b>.py": append_cell_to_solution("quadratic", last_cell), "<script>.py": "x"})
    empty_course.run_command("report", "quadratic")
    page, report = empty_course.read_feedback_page("s1"), empty_course.course.get_report_path("quadratic").read_text()
    assert page.count("&lt;script&gt;") >= 6
    assert "&lt;script&gt;" in report
    assert UNESCAPED_OR_EXTERNAL_CONTENT.findall(page + report) == []
    assert page.count("<svg") == 1
    assert "Cell 5, ValueError" in page


def test_page_for_a_wrong_answer_omits_the_expected_value(empty_course):
    empty_course.run_command("roster", empty_course.write_file("roster.csv", "id,name\ns1,Ann\n"))
    empty_course.run_command("release", "quadratic")
    empty_course.grade_files({"s1.py": append_cell_to_solution("quadratic", "r_squared /= 3")})
    empty_course.run_command("variant", "quadratic", "--student", "s1", "--out", "key", "--solution")
    expected_value = json.loads((empty_course.root / "key/answer_key.json").read_text())["answers"]["r_squared"]
    page = empty_course.read_feedback_page("s1")
    assert "What to fix" in page
    assert str(expected_value)[:5] not in page
