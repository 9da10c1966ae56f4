"""Builds the run that code with an evaluator's method would produce, without running any code."""

import numpy as np

from autograder.kit.protocol import Run
from autograder.scoring.evaluator import EVALUATION_ERRORS, SchemeEvaluator


def build_synthetic_run(evaluator: SchemeEvaluator) -> Run:
    """Omit the types that have no synthetic answer, and the answers that a mistaken method cannot compute."""
    answers = {}
    for question in evaluator.scheme.questions:
        if not question.question_type.supports_synthetic_answers:
            continue
        try:
            with np.errstate(all="ignore"):
                value = evaluator.get_primary_value(question.name)
                answers[question.name] = question.question_type.make_synthetic_answer(value)
        except EVALUATION_ERRORS:
            if evaluator.is_correct_method:
                raise
    return Run(checked={}, final=answers)
