"""Runs the hidden checks in otter's kernel, which also runs the student's code. Only a bundle imports this."""

from collections.abc import Callable
from functools import cache
from typing import Any

import otter
from IPython.core.interactiveshell import InteractiveShell

from autograder.catalog.loader import load_assignment
from autograder.integrations.manifest import BUNDLE_ROOT, read_bundle_manifest, read_bundle_variant
from autograder.kit.answers.models import Answer
from autograder.kit.answers.validation import validate_run_answer
from autograder.kit.patches.colab import install_colab_stubs
from autograder.kit.patches.data_paths import install_data_path_redirects
from autograder.kit.patches.yellowbrick_compat import patch_yellowbrick
from autograder.kit.protocol import AnswerCapturedEvent, Run
from autograder.kit.runtime.collector import AnswerCollector
from autograder.kit.student.data_setup import CLASS_ARCHIVE_NAME, compute_variant_hash, extract_student_data
from autograder.results import QuestionResult
from autograder.scoring.scorer import score_answers
from autograder.variants.generation import create_evaluator
from autograder.variants.models import Variant

_MANIFEST = read_bundle_manifest()
_HAS_ONE_VARIANT = len(_MANIFEST.variant_hashes) == 1
_WORKING_DIRECTORY = BUNDLE_ROOT.parent
_ASSIGNMENT = load_assignment(_MANIFEST.source)
_checked_answers: dict[str, Answer] = {}


def _store_checked_answer(event: AnswerCapturedEvent) -> None:
    _checked_answers[event.name] = event.answer


_collector = AnswerCollector(
    _ASSIGNMENT.scheme.generate_calls(0),
    InteractiveShell.instance().user_ns,
    _store_checked_answer,
    {spec.name: spec.kind for spec in _ASSIGNMENT.scheme.specs},
)
check = _collector.check


def start(student_id: object = None, name_or_email: str = "", *, handout: str | None = None) -> None:
    """Replace the kit's `start`: extract the student's data from the bundle."""
    variant_hash = _MANIFEST.variant_hashes[0] if _HAS_ONE_VARIANT else handout
    extract_student_data(BUNDLE_ROOT / CLASS_ARCHIVE_NAME, _WORKING_DIRECTORY, student_id, name_or_email, variant_hash)


def build_test_cases(test_case: Callable[..., Any], name: str) -> dict[str, Any]:
    """Return a question's otter cases. A case is all or nothing, so earned and lost points are separate cases."""
    result, (is_valid, format_message) = _score_notebook()[name]

    def assert_valid_format() -> None:
        assert is_valid, format_message

    def assert_full_score() -> None:
        assert result.score == result.max_score, result.feedback

    lost_points = float(result.max_score - result.score)
    return {
        "format_case": test_case(name=f"{name}: format", points=0)(assert_valid_format),
        "earned_case": test_case(name=f"{name}: points earned", points=float(result.score), hidden=True)(lambda: None),
        "lost_case": test_case(name=f"{name}: points lost", points=lost_points, hidden=True)(assert_full_score),
    }


def _identify_variant() -> Variant:
    """Return the variant whose data the notebook used, since `otter run` does not identify the student."""
    first_variant = read_bundle_variant(_MANIFEST.variant_hashes[0])
    if _HAS_ONE_VARIANT:
        return first_variant
    data_paths = (path for path in _WORKING_DIRECTORY.glob("data/*") if path.name in first_variant.files)
    variant_hash = compute_variant_hash({path.name: path.read_bytes() for path in data_paths})
    if variant_hash not in _MANIFEST.variant_hashes:
        raise LookupError(
            "This notebook does not say whose data it uses. Keep its first cell, with the call of start()."
        )
    return read_bundle_variant(variant_hash)


@cache
def _score_notebook() -> dict[str, tuple[QuestionResult, tuple[bool, str]]]:
    """Return each question's result and format check, by name."""
    variant, scheme = _identify_variant(), _ASSIGNMENT.scheme
    _collector.calls_by_name = scheme.generate_calls(variant.seed)
    final_answers: dict[str, Answer] = {}
    for name, capture_time, capture_answer in _collector.iterate_pending_captures():
        (final_answers if capture_time == "final" else _checked_answers)[name] = capture_answer()
    run = Run(checked=_checked_answers, final=final_answers)
    results = score_answers(create_evaluator(_ASSIGNMENT, variant), run)
    return {
        spec.name: (result, validate_run_answer(spec, run, variant.files))
        for spec, result in zip(scheme.specs, results, strict=True)
    }


patch_yellowbrick()
if _HAS_ONE_VARIANT:
    start()
install_data_path_redirects(_WORKING_DIRECTORY, lambda note: None)
install_colab_stubs(_WORKING_DIRECTORY)
# otter would fix a question's score at its `grader.check`. Here, as in goodfit's runner, that only saves the value.
otter.Notebook.check = lambda self, question, global_env=None: check(question)
