"""Grades model-written, model-labelled submissions to the built-in assignments.

`cases/NAME/base.py` is a correct solution, written from the starter alone. Each table of `cases.toml` edits it with
`replace`. A case with `wrong_questions` has a mistake that affects those questions, and any other case is correct.
`is_regression` marks a case that version 0.2.1 graded wrongly.

The default run grades the base solutions and the regressions on one seed. To run one case on all seeds:

    pytest tests/marking -m "" -k t_from_table
"""

import tomllib
from dataclasses import dataclass
from pathlib import Path

import pytest

from tests.helpers import get_penalized_question_names

CASES_DIRECTORY = Path(__file__).parent / "cases"
SEEDS = (11, 202, *range(1, 9))


@dataclass(frozen=True)
class Case:
    assignment_name: str
    name: str
    code: str
    wrong_questions: frozenset[str] = frozenset()
    is_quick: bool = True
    excluded_seeds: tuple[int, ...] = ()


def read_cases(directory):
    base_code = (directory / "base.py").read_text()
    yield Case(directory.name, "base", base_code)
    for name, table in tomllib.loads((directory / "cases.toml").read_text()).items():
        code = base_code
        for old_text, new_text in table["replace"]:
            assert old_text in code, f"{directory.name}, {name}: {old_text!r} is not in base.py"
            code = code.replace(old_text, new_text)
        wrong_questions = frozenset(table.get("wrong_questions", ()))
        excluded_seeds = tuple(table.get("excluded_seeds", ()))
        yield Case(directory.name, name, code, wrong_questions, table.get("is_regression", False), excluded_seeds)


def build_parameters(*, is_wrong):
    return [
        pytest.param(
            case,
            seed,
            id=f"{case.assignment_name}-{case.name}-{seed}",
            marks=() if case.is_quick and seed == SEEDS[0] else pytest.mark.slow,
        )
        for directory in sorted(CASES_DIRECTORY.iterdir())
        for case in read_cases(directory)
        if bool(case.wrong_questions) == is_wrong
        for seed in SEEDS
        if seed not in case.excluded_seeds
    ]


@pytest.mark.parametrize(("case", "seed"), build_parameters(is_wrong=False))
def test_correct_case_gets_full_points(grade_code, case, seed):
    result = grade_code(case.assignment_name, case.code, seed)
    feedback = [question.feedback for question in result.questions if question.is_penalized]
    assert not get_penalized_question_names(result), feedback


@pytest.mark.parametrize(("case", "seed"), build_parameters(is_wrong=True))
def test_wrong_case_loses_points_on_an_affected_question(grade_code, case, seed):
    result = grade_code(case.assignment_name, case.code, seed)
    assert get_penalized_question_names(result) & case.wrong_questions
