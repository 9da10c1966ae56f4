import pytest

from tests.helpers import CORRECT_NOTEBOOK, create_zip


@pytest.mark.parametrize(
    ("content", "expected_cause"),
    [
        (create_zip({"../hw.ipynb": CORRECT_NOTEBOOK}), "leads outside"),
        (create_zip({"hw.ipynb": bytes(60 * 2**20)}), "extracts to more than 50 MB"),
        (create_zip({"hw.ipynb": CORRECT_NOTEBOOK})[:200], "damaged zip"),
    ],
    ids=["path traversal", "oversized", "truncated"],
)
def test_unsafe_or_damaged_zip_gets_a_cause_and_no_score(grade_code, content, expected_cause):
    result = grade_code("quadratic", {"hw.ipynb": content})
    assert result.status == "unreadable"
    assert result.score is None
    assert expected_cause in result.message
