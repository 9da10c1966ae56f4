"""Recognizes a submission that is not an attempt at the assignment, so that it replaces no earlier work."""

import re
from collections.abc import Collection, Sequence

from autograder.kit.answers.models import FunctionAnswer, MissingAnswer
from autograder.kit.protocol import Program, Run
from autograder.results import QuestionResult
from autograder.submissions.selection import count_attempted_answers

# Another assignment's notebook can earn a few points by chance, from an answer with the same name.
_MAX_CHANCE_CREDIT = 0.25
_CHECK_CALL = re.compile(r"""\bcheck\(\s*["'](\w+)["']""")


def find_blank_reason(
    program: Program, run: Run, results: Sequence[QuestionResult], data_file_names: Collection[str]
) -> str | None:
    """Return the end of a sentence about the submission if it is blank, or None if it is an attempt.

    A notebook that attempts the questions and fails is an attempt, however many answers its error costs.
    """
    names, code = [result.name for result in results], "\n".join(program.cells)
    score, max_score = sum(result.score for result in results), sum(result.max_score for result in results)
    if score > _MAX_CHANCE_CREDIT * max_score:
        return None
    checked_names = set(_CHECK_CALL.findall(code))
    checks_other_questions = len(checked_names - set(names)) > len(checked_names) / 2
    reads_only_other_data = not any(name.lower() in code.lower() for name in data_file_names) and any(
        error.type == "FileNotFoundError" and ".csv" in error.message for error in run.cell_errors
    )
    mentioned_count = len(set(re.findall(r"\w+", code)) & set(names))
    if (checks_other_questions or reads_only_other_data) and mentioned_count < len(names):
        return "seems to be the notebook of another assignment"
    if score or any(result.needs_staff and result.answer_text for result in results):
        return None
    if _has_only_placeholders(run) or (mentioned_count and not count_attempted_answers(program, names)):
        return "is the unedited starter"
    return None if mentioned_count else "contains none of this assignment's answers"


def _has_only_placeholders(run: Run) -> bool:
    answers = [
        answer.results[0] if isinstance(answer, FunctionAnswer) and answer.results else answer
        for answer in run.final.values()
    ]
    reasons = [answer.why for answer in answers if isinstance(answer, MissingAnswer)]
    return len(reasons) == len(answers) and reasons.count("placeholder") > len(answers) / 2 and not run.cell_errors
