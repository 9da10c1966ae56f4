"""A variant's answer key, for staff."""

import json

import numpy as np

from autograder.catalog.loader import Assignment, wrap_author_errors
from autograder.variants.generation import create_evaluator
from autograder.variants.models import Variant


def build_answer_key(assignment: Assignment, variant: Variant) -> bytes:
    """Return JSON with each expected value by the main method, or the prompt if the type has no literal value."""
    evaluator = create_evaluator(assignment, variant)
    with wrap_author_errors(assignment.source):
        answers = {
            question.name: np.asarray(evaluator.get_primary_value(question.name)).tolist()
            if question.question_type.has_literal_value
            else question.prompt
            for question in assignment.scheme.questions
        }
    answer_key = {"format": 1, "assignment": assignment.name, "seed": variant.seed, "answers": answers}
    return json.dumps(answer_key, indent=1, ensure_ascii=False).encode() + b"\n"
