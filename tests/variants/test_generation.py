import hashlib

import pytest

from autograder.errors import GoodfitError
from autograder.kit.student.data_setup import compute_variant_hash
from tests.helpers import ASSIGNMENT_NAMES, get_built_in_variant

# Hashes of the data for seeds 0 to 4, recorded on Python 3.11 and 3.13 with NumPy 2.4 and 2.6.
# Only an edit to an assignment may change these.
EXPECTED_DATA_HASHES = {
    "assumptions": "7396d6fa68d2",
    "bias_variance": "16d4156022a3",
    "house_prices": "08386dcd2484",
    "logistic": "d206290b56d5",
    "penguins": "bd51747b871f",
    "quadratic": "0250435dbd1f",
    "residual_plots": "ffb0fc1cb895",
    "salaries": "08f78489ec6c",
}


@pytest.mark.parametrize("assignment_name", ASSIGNMENT_NAMES)
def test_seed_generates_the_recorded_data(assignment_name):
    variants = [get_built_in_variant(assignment_name, seed) for seed in range(5)]
    hashes = [compute_variant_hash(files) for variant in variants for files in (variant.files, variant.holdout_files)]
    assert hashlib.sha256("".join(hashes).encode()).hexdigest()[:12] == EXPECTED_DATA_HASHES[assignment_name]


@pytest.mark.parametrize("assignment_name", ASSIGNMENT_NAMES)
def test_different_seeds_generate_different_data(assignment_name):
    assert len({compute_variant_hash(get_built_in_variant(assignment_name, seed).files) for seed in range(20)}) == 20


@pytest.mark.parametrize(
    ("file_name", "old_text", "new_text", "expected_message"),
    [
        ("checks.py", "fit.slopes[0]", "fit.slop", r"checks.py, line \d+: AttributeError"),
        ("checks.py", "def slope(fit", "def slope(fitt", "the parameter fitt is not a data file"),
        ("checks.py", "points=2", "points=0", "must be worth more than 0"),
        ("checks.py", "fit.r_squared > 0.4", "False", "has_clear_trend"),
        ("checks.py", "points=2", "points=2, tolerance=10", "axes_swapped is too close to the expected value"),
        ("variant.py", "plan.randint", "rng.randint", "from `plan`, not from `rng`"),
        ("variant.py", "def generate", "def generate def", r"variant.py, line \d+: SyntaxError"),
    ],
)
def test_invalid_assignment_source_raises_error_with_the_cause(
    empty_course, file_name, old_text, new_text, expected_message
):
    empty_course.run_command("new", "custom")
    empty_course.edit_file(f"solutions/custom/{file_name}", old_text, new_text)
    with pytest.raises(GoodfitError, match=expected_message):
        empty_course.run_command("variant", "custom", "--seed", 1, "--out", "output")
