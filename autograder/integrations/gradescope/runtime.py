"""Grades one submission in Gradescope's container, and writes results.json. Only a bundle runs this."""

import json
import sys
from datetime import datetime
from pathlib import Path
from typing import Any

from autograder.course.deadlines import Deadline
from autograder.errors import GoodfitError
from autograder.grading.backends.definitions import NativeDefinition
from autograder.integrations.gradescope.metadata import SubmissionMetadata
from autograder.integrations.manifest import BundleManifest, BundleStudent, read_bundle_manifest, read_bundle_variant
from autograder.results import SubmissionResult
from autograder.sandbox.client import Sandbox
from autograder.utils.files import write_file_atomically
from autograder.utils.text import format_count
from autograder.workflows.grader_factory import configure_grader

_AFTER_PUBLISHED = "after_published"
_TEXT_OUTPUT_OPTIONS = {"output_format": "text", "stdout_visibility": "hidden"}


def write_results(root: Path) -> None:
    """Grade `root`/submission, and write `root`/results/results.json even if grading fails."""
    try:
        results = _grade_submission(root)
    except Exception as error:
        results = _build_ungraded_results(f"{type(error).__name__}: {error}")
    # Staff see stdout. A hidden test would hide the student's total, and so reveal that they are flagged.
    for flag in results.get("extra_data", {}).get("flags", []):
        print(f"For staff: {flag}")
    write_file_atomically(root / "results" / "results.json", json.dumps(results, indent=1).encode())


def _grade_submission(root: Path) -> dict[str, Any]:
    manifest = read_bundle_manifest()
    metadata = SubmissionMetadata.model_validate_json((root / "submission_metadata.json").read_bytes())
    student = _identify_student(manifest, metadata)
    variant_owners = {other.variant_hash: other.student_id or "" for other in (manifest.students or {}).values()}
    with Sandbox(private_directories=[root / "source", root / "results", root / "submission"]) as sandbox:
        grader = configure_grader(NativeDefinition(manifest.source), manifest.settings, variant_owners, sandbox)
        result = grader.grade_path(root / "submission", read_bundle_variant(student.variant_hash), student.student_id)
    previous_results = metadata.get_previous_results()
    if previous_results.get("score") and (result.blank_reason or result.status == "unreadable"):
        return _repeat_previous_results(previous_results, result)
    if result.score is None:
        student_message = f"Your file could not be read. {result.message}" if result.status == "unreadable" else ""
        return _build_ungraded_results(str(result.message), student_message)
    # The same work that is sent again keeps the time of its first copy. Each result passes those times on.
    first_times = dict((previous_results.get("extra_data") or {}).get("first_times", {}))
    submitted_at = metadata.created_at
    if submitted_at is not None and result.work_hash is not None:
        key = f"{student.variant_hash}:{result.work_hash}"
        submitted_at = min(submitted_at, datetime.fromisoformat(first_times.setdefault(key, submitted_at.isoformat())))
    deadline = Deadline(manifest.settings.policy, manifest.settings.zone, student.extension, metadata.find_due_date())
    penalty = deadline.compute_late_penalty(result.score, result.max_score, submitted_at)
    results = _build_results(result, penalty, deadline.count_late_days(submitted_at))
    return results | {"extra_data": {"flags": result.flags, "first_times": first_times}}


def _repeat_previous_results(previous_results: dict[str, Any], result: SubmissionResult) -> dict[str, Any]:
    """Gradescope counts the last submission, so one that is not an attempt must carry the earlier score."""
    cause = (
        f"This submission {result.blank_reason}."
        if result.blank_reason
        else f"Your file could not be read. {result.message}"
    )
    message = (
        f"{cause} Your earlier submission's results stand. Activate that one in Submission History, so that staff "
        "see its files."
    )
    return previous_results | {"output": message}


def _identify_student(manifest: BundleManifest, metadata: SubmissionMetadata) -> BundleStudent:
    if manifest.students is None:
        return BundleStudent(student_id=None, variant_hash=manifest.variant_hashes[0])
    emails = [str(user.email).strip().casefold() for user in metadata.users]
    if len(emails) != 1:
        raise GoodfitError("Each student has their own data, so a submission must be from exactly one student.")
    if emails[0] not in manifest.students:
        raise GoodfitError(
            f"{emails[0]} was not on the roster when this autograder was built, so their data are unknown."
        )
    return manifest.students[emails[0]]


def _build_results(submission_result: SubmissionResult, late_penalty: float, late_day_count: int) -> dict[str, Any]:
    tests: list[dict[str, Any]] = [
        {
            "name": result.name,
            "score": result.score,
            "max_score": result.max_score,
            "status": "passed" if result.score == result.max_score else "failed",
            "output": result.feedback,
            "visibility": _AFTER_PUBLISHED,
        }
        for result in submission_result.questions
        if not result.needs_staff
    ]
    if late_penalty:  # Its size could reveal the score, so it is hidden until publication too.
        message = f"{format_count(late_day_count, 'day')} late, which costs {late_penalty:g} points."
        tests.append({"name": "Late penalty", "status": "failed", "output": message, "visibility": _AFTER_PUBLISHED})
    messages = [*(error.format_message() for error in submission_result.cell_errors), *submission_result.notes]
    return _TEXT_OUTPUT_OPTIONS | {
        "score": round((submission_result.score or 0) - late_penalty, 6),
        "output": "\n".join(["Your submission was run. Scores appear when grades are published.", *messages]),
        "test_output_format": "text",
        "tests": tests,
    }


def _build_ungraded_results(staff_message: str, student_message: str = "") -> dict[str, Any]:
    """Gradescope requires a score, so the output must say that the 0 is not a grade."""
    message = (
        student_message or "The autograder could not grade this. That is not your fault: please tell the course staff."
    )
    return _TEXT_OUTPUT_OPTIONS | {
        "score": 0,
        "output": f"NOT GRADED. {message}",
        "tests": [{"name": "For staff", "status": "failed", "output": staff_message, "visibility": "hidden"}],
    }


if __name__ == "__main__":
    write_results(Path(sys.argv[1]))
