from tests.helpers import run_process


def test_audit_reports_the_seed_question_and_error_of_a_wrong_solution(empty_course):
    empty_course.run_command("new", "custom")
    empty_course.edit_file("solutions/custom/solution.py", "# %%\nfig", "slope *= 1.01\n# %%\nfig")
    output = empty_course.run_command("audit", "custom", "--seeds", 2, expected_exit_code=1)
    assert "seed 1: solution.py: slope got 0 of 2 (the relative error is 0.01; the tolerance is 0.0001)" in output


def test_built_in_assignments_pass_their_audit():
    assert run_process("goodfit", "audit", "--seeds", 2).stdout.count(": passed") == 8
