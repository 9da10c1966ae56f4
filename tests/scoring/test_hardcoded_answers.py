from tests.helpers import append_cell_to_solution, create_built_in_evaluator, get_penalized_question_names


def test_hardcoded_answer_is_labeled_but_not_penalized_by_default(grade_code):
    evaluator = create_built_in_evaluator("logistic")
    cell = f"slope = {evaluator['slope']:.4g}; accuracy = {evaluator['accuracy']}"
    result = grade_code("logistic", append_cell_to_solution("logistic", cell))
    assert get_penalized_question_names(result) == set()
    assert {question.name for question in result.questions if question.mistake == "typed_in"} == {"slope", "accuracy"}
