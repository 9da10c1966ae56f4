"""Finds the declared mistakes in shared steps that explain a student's wrong answers."""

from collections.abc import Iterable
from dataclasses import dataclass

from autograder.checks.scheme import Mistake, Question
from autograder.scoring.evaluator import SchemeEvaluator
from autograder.scoring.parsed_answers import ComparedAnswer, ParsedAnswers


@dataclass(frozen=True, eq=False)
class MistakeMatch:
    """Evidence that a student made a mistake.

    Attributes:
        mistake: The declared mistake.
        evaluator: The scheme with the mistake applied.
        explained_answers: The wrong answers that `evaluator` reproduces, by name.
        numeric_count: How many of those answers are numeric.
    """

    mistake: Mistake
    evaluator: SchemeEvaluator
    explained_answers: dict[str, ComparedAnswer]
    numeric_count: int


def find_mistake_matches(
    evaluator: SchemeEvaluator, answers: ParsedAnswers, wrong_questions: list[Question]
) -> list[MistakeMatch]:
    """Return the matches, ordered by the number of answers that they explain and then by source order."""
    scheme, matches = evaluator.scheme, []
    for step in scheme.steps.values():
        affected = [question for question in wrong_questions if step.name in scheme.get_dependencies(question)]
        if isinstance(step, Question) or not any(map(answers.has_distinctive_value, affected)):
            continue
        for mistake in step.mistakes:
            for mistaken_evaluator in evaluator.apply_mistake(step, mistake, answers.get_numeric_values()):
                if match := _match_mistake(mistake, mistaken_evaluator, answers, affected):
                    if len(match.explained_answers) == len(wrong_questions):
                        return [match]
                    matches.append(match)
    return sorted(matches, key=lambda match: -len(match.explained_answers))


def _match_mistake(
    mistake: Mistake, evaluator: SchemeEvaluator, answers: ParsedAnswers, affected: list[Question]
) -> MistakeMatch | None:
    def match_answers(questions: Iterable[Question]) -> dict[Question, ComparedAnswer]:
        return {question: answer for question in questions if (answer := answers.find_match(question, evaluator))}

    numeric_questions = [question for question in affected if question.is_numeric]
    numeric_answers = match_answers(numeric_questions)
    distinctive_count = sum(
        question.question_type.is_distinctive_value(answer.value) for question, answer in numeric_answers.items()
    )
    # A plot is too imprecise to overrule numbers, and a mistake that is fitted to one number must explain another.
    if numeric_questions and distinctive_count <= mistake.uses_student_answers:
        return None
    explained = numeric_answers | match_answers(question for question in affected if not question.is_numeric)
    if not distinctive_count and not any(question.question_type.can_identify_mistake_alone for question in explained):
        return None
    explained_by_name = {question.name: answer for question, answer in explained.items()}
    return MistakeMatch(mistake, evaluator, explained_by_name, len(numeric_answers))
