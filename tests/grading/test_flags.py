from tests.helpers import create_built_in_evaluator, edit_solution, get_penalized_question_names


def test_error_in_holdout_run_is_reported_only_to_staff(grade_code):
    r_squared = create_built_in_evaluator("quadratic")["r_squared"]
    assertion = f"assert round(r_squared, 4) == {r_squared:.4f}, 'leak'"
    result = grade_code("quadratic", edit_solution("quadratic", "line_r_squared =", f"{assertion}\nline_r_squared ="))
    assert get_penalized_question_names(result) == set()
    assert result.cell_errors == []
    assert [question.feedback for question in result.questions if question.feedback] == []
    assert "On the holdout data only" in result.flags[0]
