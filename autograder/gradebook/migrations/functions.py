"""SQL functions for the migrations. They read stored JSON directly, so that they outlast changes to the models."""

import contextlib
import json
import zlib
from collections.abc import Callable
from typing import Any


def add_answer_texts(result_json: str, compressed_record: bytes | None) -> str:
    """Return a format 1 result with `answer_text` on each question that staff score."""
    result = json.loads(result_json)
    manual_questions = [question for question in result["questions"] if question["needs_staff"]]
    if not manual_questions or compressed_record is None:
        return result_json
    # If the record is damaged, the text stays unknown, and a score applies only to the submission that staff read.
    with contextlib.suppress(zlib.error, ValueError):
        run = json.loads(zlib.decompress(compressed_record))["first"]
        for question in manual_questions:
            question["answer_text"] = "\n".join(run[question["counted"]][question["name"]]["values"])
    return json.dumps(result)


def find_automatic_score(result_json: str, question_name: str | None) -> float | None:
    """Return the score of a question or, without a name, the total. Return None if staff must score any of it."""
    result = json.loads(result_json)
    questions = [question for question in result["questions"] if question_name in (None, question["name"])]
    if not questions or any(question["needs_staff"] for question in questions):
        return None
    return round(sum(question["score"] for question in questions), 6)


SQL_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "add_answer_texts": add_answer_texts,
    "find_automatic_score": find_automatic_score,
}
