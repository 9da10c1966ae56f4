import json

from tests.helpers import CORRECT_NOTEBOOK, PARTLY_CORRECT_NOTEBOOK, ROSTER_CSV, extract_zip


def read_handout(course_driver, student_id):
    return extract_zip(course_driver.course.get_handout_path("quadratic", student_id))


def generate_answer_key(course_driver, student_id):
    course_driver.run_command("variant", "quadratic", "--student", student_id, "--out", "key", "--solution")
    return json.loads((course_driver.root / "key/answer_key.json").read_text())


def test_seed_in_answer_key_reproduces_the_released_data(released_course):
    seed = generate_answer_key(released_course, "s2")["seed"]
    released_course.run_command("variant", "quadratic", "--seed", seed, "--out", "generated")
    generated_data = (released_course.root / "generated/data/curve.csv").read_bytes()
    assert generated_data == read_handout(released_course, "s2")["data/curve.csv"]


def test_released_variants_are_unchanged_by_generator_and_roster_edits(released_course):
    handouts = {student_id: read_handout(released_course, student_id) for student_id in ("0012", "s2", "s3")}
    coefficients = generate_answer_key(released_course, "s2")["answers"]["polyfit_coefficients"]

    released_course.edit_file("solutions/quadratic/variant.py", "110, 160", "210, 260")
    roster_path = released_course.write_file("roster.csv", ROSTER_CSV + "a1,New One,new@example.org\n")
    released_course.run_command("roster", roster_path)
    assert "1 new variant" in released_course.run_command("release", "quadratic")
    assert {student_id: read_handout(released_course, student_id) for student_id in handouts} == handouts

    released_course.grade_files({"s2.py": f"polyfit_coefficients = {coefficients}"})
    assert released_course.export_grades()["s2"] == 2


def test_reseed_keeps_the_old_variant_and_its_submission(released_course):
    old_data = read_handout(released_course, "s2")["data/curve.csv"]
    released_course.grade_files({"s2.ipynb": CORRECT_NOTEBOOK})
    released_course.run_command("release", "quadratic", "--student", "s2", "--reseed")
    assert read_handout(released_course, "s2")["data/curve.csv"] != old_data
    released_course.run_command("regrade", "quadratic")
    assert released_course.export_grades()["s2"] == 10

    # A submission for the new variant supersedes those for the old one, even if they scored higher.
    released_course.write_assignment_settings('attempt = "best"')
    released_course.grade_files({"s2.ipynb": PARTLY_CORRECT_NOTEBOOK})
    assert released_course.export_grades()["s2"] == 8
    assert len(released_course.course.gradebook.submissions.list_submissions("quadratic")) == 2
