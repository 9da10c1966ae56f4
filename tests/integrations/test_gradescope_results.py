"""The results.json that the Gradescope bundle writes.

The formats are from docs/specs.md and docs/submission_metadata.md in github.com/gradescope/autograder_samples
(af5dee4). `users[].assignment` is not in those pages: it is from third-party parsers of the metadata.
"""

import contextlib
import json
import shutil

import pytest

from autograder.integrations import manifest
from autograder.integrations.gradescope import runtime
from tests.helpers import CORRECT_NOTEBOOK, PARTLY_CORRECT_NOTEBOOK, extract_zip

CLASS_DUE = "2027-02-01T20:59:00.000000-08:00"
ON_TIME = "2027-02-01T14:22:32.365935-08:00"
THREE_DAYS_LATE = "2027-02-04T07:00:00.365935-08:00"


def build_metadata(created_at, user_due=CLASS_DUE, previous_results=None):
    previous = {"submission_time": ON_TIME, "score": 10.0, "autograder_error": False, "results": previous_results}
    dates = {"release_date": "2027-01-02T00:00:00.000000-08:00", "due_date": CLASS_DUE, "late_due_date": None}
    user = {"email": "ann@example.org", "id": 1234, "name": "Ann Lee", "assignment": dates | {"due_date": user_due}}
    return {
        "id": 123456,
        "created_at": created_at,
        "assignment": dates | {"group_submission": False, "id": 25828, "title": "Quadratic", "total_points": "10.0"},
        "submission_method": "upload",
        "users": [user],
        "previous_submissions": [previous] if previous_results else [],
    }


@pytest.fixture
def run_autograder(released_course, tmp_path, monkeypatch, sandbox):
    """Return a function that runs the bundle's entry point in this process, and returns results.json."""
    released_course.write_assignment_settings("due = 2027-02-01\nlate_percent_per_day = 10")
    released_course.run_command("bundle", "quadratic", "--for", "gradescope", "--out", "bundle.zip")
    root = tmp_path / "autograder"
    extract_zip(released_course.root / "bundle.zip", root / "source")
    (root / "results").mkdir()
    monkeypatch.setattr(manifest, "BUNDLE_ROOT", root / "source" / manifest.BUNDLE_DIRECTORY_NAME)
    monkeypatch.setattr(runtime, "Sandbox", lambda **options: contextlib.nullcontext(sandbox))

    def write_and_read_results(metadata, notebook=CORRECT_NOTEBOOK, other_files=None):
        shutil.rmtree(root / "submission", ignore_errors=True)
        for path, content in ({"work.ipynb": notebook} | (other_files or {})).items():
            (root / "submission" / path).parent.mkdir(parents=True, exist_ok=True)
            (root / "submission" / path).write_bytes(content)
        (root / "submission_metadata.json").write_text(json.dumps(metadata))
        runtime.write_results(root)
        return json.loads((root / "results" / "results.json").read_text())

    return write_and_read_results


@pytest.mark.parametrize(
    ("user_due", "expected_score"),
    [("2027-02-08T20:59:00.000000-08:00", 10), ("2027-02-03T20:59:00.000000-08:00", 9), (CLASS_DUE, 7), (None, 7)],
)
def test_penalty_counts_from_the_students_own_due_date(run_autograder, user_due, expected_score):
    assert run_autograder(build_metadata(THREE_DAYS_LATE, user_due))["score"] == expected_score


def test_flagged_student_sees_the_same_results_as_any_other(run_autograder, released_course, capsys):
    handout = extract_zip(released_course.root / "release" / "quadratic" / "s2.zip")
    classmate_data = {f"data/{path.rpartition('/')[2]}": handout[path] for path in handout if "data/" in path}
    unflagged = run_autograder(build_metadata(ON_TIME))
    flagged = run_autograder(build_metadata(ON_TIME), other_files=classmate_data)
    assert flagged | {"extra_data": None} == unflagged | {"extra_data": None}
    assert flagged["stdout_visibility"] == "hidden"
    assert "For staff: It comes from s2's handout" in capsys.readouterr().out


def test_only_changed_work_is_late_when_it_is_uploaded_again(run_autograder):
    metadata = build_metadata(THREE_DAYS_LATE, previous_results=run_autograder(build_metadata(ON_TIME)))
    assert run_autograder(metadata)["score"] == 10
    assert run_autograder(metadata, PARTLY_CORRECT_NOTEBOOK)["score"] == 5


def test_starter_or_unreadable_file_keeps_the_earlier_score(run_autograder, released_course):
    handout = extract_zip(released_course.root / "release" / "quadratic" / "0012.zip")
    starter = next(content for path, content in handout.items() if path.endswith(".ipynb"))
    results = run_autograder(build_metadata(ON_TIME))
    for content, cause in ((starter, "is the unedited starter"), (b"%PDF", "could not be read")):
        results = run_autograder(build_metadata(THREE_DAYS_LATE, previous_results=results), content)
        assert results["score"] == 10
        assert cause in results["output"]
