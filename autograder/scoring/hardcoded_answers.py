"""Scores an execution record, and detects hardcoded answers from their values in the holdout run."""

from autograder.kit.protocol import ExecutionRecord
from autograder.results import QuestionResult
from autograder.scoring.evaluator import SchemeEvaluator
from autograder.scoring.outcomes import Outcome, build_question_results
from autograder.scoring.scorer import classify_answers, score_answers

HARDCODED = "typed_in"


def score_execution_record(
    record: ExecutionRecord, evaluator: SchemeEvaluator, holdout_evaluator: SchemeEvaluator, hardcoded_penalty: float
) -> list[QuestionResult]:
    """Score the primary run. A hardcoded answer is labeled, and loses the fraction `hardcoded_penalty`."""
    outcomes = classify_answers(evaluator, record.first, record.computed_names)
    hardcoded_names = _find_hardcoded_names(outcomes, record, holdout_evaluator)
    return [
        _label_hardcoded_answer(result, hardcoded_penalty) if result.name in hardcoded_names else result
        for result in build_question_results(outcomes)
    ]


def _find_hardcoded_names(
    outcomes: list[Outcome], record: ExecutionRecord, holdout_evaluator: SchemeEvaluator
) -> set[str]:
    """Return the answers that were correct, did not change in the holdout run, and are wrong for the holdout data."""
    candidate_names = {
        outcome.question.name
        for outcome in outcomes
        if outcome.is_fully_correct
        and record.is_unchanged_on_holdout(outcome.question.name, outcome.answer.capture_time)
    }
    if not candidate_names or record.second is None:
        return set()
    # Full scoring, with follow-through, clears a computed value that is equal in both runs by coincidence.
    holdout_results = score_answers(holdout_evaluator, record.second, record.computed_names)
    return candidate_names & {result.name for result in holdout_results if result.is_penalized}


def _label_hardcoded_answer(result: QuestionResult, penalty: float) -> QuestionResult:
    feedback = (
        f"`{result.name}` is right, but it is hardcoded: it does not change when the data do. "
        "Compute it from the data, so that your code shows how you got it."
    )
    score = round(result.score * (1 - penalty), 2) if penalty else result.score
    return result.model_copy(update={"mistake": HARDCODED, "feedback": feedback, "score": score})
