"""Generates a valid variant from a seed."""

import json
import re
from collections import Counter
from typing import Any

from autograder.catalog.loader import Assignment, wrap_author_errors
from autograder.errors import AuthorError
from autograder.scoring.answer_limits import validate_answer_sizes
from autograder.scoring.evaluator import SchemeEvaluator
from autograder.utils.seeding import create_random_state
from autograder.variants.models import Variant
from autograder.variants.validation import find_rejection_reason
from shared.reference import FitError

MAX_DRAWS = 500
# These labels are hashed into every student's data, so they cannot change.
_PLAN_LABEL, _PRIMARY_LABEL, _HOLDOUT_LABEL = "plan", "seen", "unseen"


def create_evaluator(assignment: Assignment, variant: Variant, *, use_holdout: bool = False) -> SchemeEvaluator:
    files = variant.holdout_files if use_holdout else variant.files
    return SchemeEvaluator(assignment.scheme, files, variant.facts, variant.seed)


def generate_variant(assignment: Assignment, seed: int) -> Variant:
    """Return the first valid data for `seed`. They depend only on `seed` and on the assignment's source."""
    rejection_reasons: list[str] = []
    with wrap_author_errors(assignment.source):
        for draw_index in range(MAX_DRAWS):
            files, facts = _run_generator(assignment, seed, draw_index, _PRIMARY_LABEL)
            try:
                evaluator = SchemeEvaluator(assignment.scheme, files, facts, seed)
                reason = find_rejection_reason(evaluator)
                if reason is None:
                    holdout_files, holdout_facts = _run_generator(assignment, seed, draw_index, _HOLDOUT_LABEL)
                    if _describe_structure(files) != _describe_structure(holdout_files) or facts != holdout_facts:
                        raise ValueError(
                            "generate(plan, rng) must draw its sizes, columns and facts from `plan`, not from `rng`"
                        )
                    variant = Variant(seed, files, holdout_files, facts, tuple(rejection_reasons))
                    validate_answer_sizes(evaluator)
                    _validate_questions(create_evaluator(assignment, variant, use_holdout=True))
                    return variant
            except FitError:
                reason = "the data cannot be fitted"
            rejection_reasons.append(reason)
    reason, count = Counter(rejection_reasons).most_common(1)[0]
    raise AuthorError(
        f"solutions/{assignment.name}: all {MAX_DRAWS} draws for seed {seed} were rejected. "
        f"The most common reason, {count} times: {reason}. Change the generator, or that requirement or mistake."
    )


def _run_generator(
    assignment: Assignment, seed: int, draw_index: int, stream_label: str
) -> tuple[dict[str, bytes], dict[str, Any]]:
    plan, rng = (create_random_state(assignment.name, seed, draw_index, label) for label in (_PLAN_LABEL, stream_label))
    data = assignment.generate_data(plan, rng)
    for name in data.files:
        if not re.fullmatch(r"[A-Za-z][\w-]*\.csv", name):
            raise ValueError(f"the data file {name!r} needs a plain name that ends in .csv")
    files = {name: table.to_csv(index=False, lineterminator="\n").encode() for name, table in data.files.items()}
    # Facts are stored as JSON, so the checks always receive them as JSON values.
    return files, json.loads(json.dumps(data.facts, default=lambda value: value.tolist()))


def _describe_structure(files: dict[str, bytes]) -> dict[str, tuple[bytes, int]]:
    """Return each file's header and line count."""
    return {name: (content.partition(b"\n")[0], content.count(b"\n")) for name, content in files.items()}


def _validate_questions(evaluator: SchemeEvaluator) -> None:
    """Raise an exception if a question names an unknown data file, or if a numeric one cannot be computed."""
    for question in evaluator.scheme.questions:
        if question.spec.rows is not None and question.spec.rows not in evaluator.files:
            raise ValueError(f"{question.name} has rows={question.spec.rows!r}, which is not one of the data files")
        if question.is_numeric:
            evaluator[question.name]
