"""The built-in assignments' starters, solutions and wrong examples."""

import re

import pytest

from autograder.catalog.examples import load_correct_examples, load_wrong_examples
from autograder.handouts.notebook import SETUP_CODE, build_handout_notebook, parse_percent_script
from tests.helpers import (
    ASSIGNMENT_NAMES,
    edit_solution,
    get_built_in_assignment,
    get_built_in_source,
    get_question_results,
)

WRONG_EXAMPLES = [
    (name, example) for name in ASSIGNMENT_NAMES for example in load_wrong_examples(get_built_in_source(name))
]
# The scorer and the plot layers report these mistakes, so no scheme declares them.
IMPLICIT_MISTAKE_NAMES = {"zigzag", "no_labels", "no_zero_line", "empty_axes", "methods_mixed"}
SEEDS = range(20)


@pytest.mark.parametrize("assignment_name", ASSIGNMENT_NAMES)
def test_solution_gets_full_score_on_every_seed(grade_code, assignment_name):
    for seed in SEEDS:
        result = grade_code(assignment_name, edit_solution(assignment_name), seed)
        assert result.score == result.max_score, seed
        assert result.cell_errors == [], seed
        assert result.flags == [], seed
        assert [question.mistake for question in result.questions if question.mistake] == [], seed


@pytest.mark.parametrize("assignment_name", ASSIGNMENT_NAMES)
def test_starter_scores_zero_on_every_seed(grade_code, assignment_name):
    cells = parse_percent_script(get_built_in_source(assignment_name).read_starter())
    files = {"starter.ipynb": build_handout_notebook(cells, SETUP_CODE)}
    for seed in SEEDS:
        assert grade_code(assignment_name, files, seed).score == 0, seed


@pytest.mark.parametrize("assignment_name", ASSIGNMENT_NAMES)
def test_starter_has_a_stub_and_a_check_for_each_question(assignment_name):
    starter = get_built_in_source(assignment_name).read_starter()
    for question in get_built_in_assignment(assignment_name).scheme.questions:
        assert re.search(rf"^({question.name} = .*\.\.\.|def {question.name}\()", starter, re.MULTILINE)
        assert f'check("{question.name}")' in starter


@pytest.mark.parametrize("assignment_name", ASSIGNMENT_NAMES)
def test_assignment_has_at_least_three_solutions(assignment_name):
    assert len(load_correct_examples(get_built_in_source(assignment_name))) >= 3


@pytest.mark.parametrize("assignment_name", ASSIGNMENT_NAMES)
def test_solutions_use_neither_the_grader_nor_the_reference_library(assignment_name):
    solutions = load_correct_examples(get_built_in_source(assignment_name))
    assert [path for path, code in solutions.items() if re.search("shared|autograder", code)] == []


@pytest.mark.parametrize(
    ("assignment_name", "example"), WRONG_EXAMPLES, ids=lambda value: getattr(value, "mistake_name", value)
)
def test_wrong_example_is_diagnosed_with_its_mistake(grade_code, assignment_name, example):
    result = grade_code(assignment_name, example.code)
    question_result = get_question_results(result)[example.question_name]
    assert question_result.mistake == example.mistake_name
    assert question_result.score < question_result.max_score
    assert example.expected_feedback
    assert example.expected_feedback in question_result.feedback
    assert {question.mistake for question in result.questions} <= {None, example.mistake_name}


def test_every_mistake_has_a_wrong_example():
    steps = [step for name in ASSIGNMENT_NAMES for step in get_built_in_assignment(name).scheme.steps.values()]
    declared_names = {mistake.name for step in steps for mistake in step.mistakes}
    assert {example.mistake_name for _, example in WRONG_EXAMPLES} == declared_names | IMPLICIT_MISTAKE_NAMES
