"""Runs a bundle as otter and Gradescope do."""

import json
import shutil

import pytest

from tests.helpers import extract_zip, run_process


def get_approximate_scores(results):
    return {test["name"]: pytest.approx(test["score"]) for test in results["tests"] if "score" in test}


def run_otter(bundle_path, submission_path):
    """Return the results.json of `otter run`."""
    run_process("otter", "run", submission_path, "-a", bundle_path, "-o", bundle_path.parent, "--no-logo")
    return json.loads((bundle_path.parent / "results.json").read_text())


def run_gradescope(bundle_path, root, files, email="any@example.org", **process_options):
    """Create Gradescope's /autograder directory at `root`, run the bundle, and return its results.json."""
    shutil.rmtree(root, ignore_errors=True)
    extract_zip(bundle_path, root / "source")
    for directory_name in ("submission", "results"):
        (root / directory_name).mkdir()
    for file_name, content in files.items():
        (root / "submission" / file_name).write_bytes(content)
    metadata = {"created_at": "2027-01-01T10:00:00.000000-08:00", "users": [{"email": email, "id": 1, "name": "A"}]}
    (root / "submission_metadata.json").write_text(json.dumps(metadata))
    shutil.copy(root / "source/run_autograder", root)
    run_process("bash", root / "run_autograder", **process_options)
    return json.loads((root / "results/results.json").read_text())
