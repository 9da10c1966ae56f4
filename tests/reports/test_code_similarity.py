"""Detection of copied code."""

import random

import pytest

from autograder.reports.code_similarity import find_similar_code
from tests.helpers import edit_solution, get_built_in_source, get_penalized_question_names
from tests.reports.simulated_code import generate_class, generate_solution, obfuscate_code

STARTER = get_built_in_source("penguins").read_starter()


@pytest.mark.parametrize("seed", [1, 2])
def test_ten_copies_in_a_class_of_300_are_found_with_few_false_positives(seed):
    code_by_student, copied_pairs = generate_class(300, 10, seed)
    matches = find_similar_code(code_by_student, STARTER, {"solution.py": edit_solution("penguins")})
    flagged_pairs = {frozenset((match.student_id, match.other_name)) for match in matches}
    assert copied_pairs <= flagged_pairs
    assert len(flagged_pairs - copied_pairs) <= 3


def test_simulated_solutions_are_correct_except_for_the_omitted_answer(grade_code):
    rng = random.Random(0)
    preamble = STARTER.partition("# ## 1.")[0] + "\n# %%\nnew_penguin = pd.read_csv('data/new_penguin.csv')\n"
    for _ in range(4):
        result = grade_code("penguins", preamble + obfuscate_code(generate_solution(rng), rng))
        assert get_penalized_question_names(result) == {"interpretation"}


def test_unedited_starters_are_not_flagged():
    assert find_similar_code({"a": STARTER, "b": STARTER + "\nx = 1"}, STARTER, {}) == []
