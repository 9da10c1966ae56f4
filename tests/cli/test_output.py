def test_list_shows_the_questions_of_every_assignment(empty_course):
    output = empty_course.run_command("list")
    assert "penguins (13 points)" in output
    assert output.count("interpretation") == 8


def test_escape_sequences_and_markup_in_student_text_are_not_interpreted(empty_course):
    script_path = empty_course.write_file("a.py", r"raise ValueError('\x1b[2J[red]')")
    assert "?[2J[red]" in empty_course.run_command("try", "quadratic", script_path, "--seed", 1)
