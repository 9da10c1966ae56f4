"""Large assignments are graded, and those that exceed a limit are refused before any student can lose points."""

import pytest

from autograder.errors import AuthorError
from autograder.workflows.demo_data import convert_script_to_notebook
from tests.helpers import ROSTER_CSV

GENERATOR = """
import pandas as pd
from autograder.variants import Draw

def generate(plan, rng):
    x = rng.uniform(0, 10, {row_count}).round(4)
    return Draw({{"points.csv": pd.DataFrame({{"x": x, "y": (2 * x + rng.normal(size=len(x))).round(4)}})}})
"""
IMPORTS = """
import numpy as np
from autograder.checks import Plot, Points, choice, common, function, plot, step, vector
from shared.reference import ols
"""
RESIDUAL_CHECKS = '''
@step
def fit(points_csv):
    return ols(points_csv["x"], points_csv["y"])

@vector(rows="points.csv")
def residuals(fit):
    """The residuals."""
    return fit.residuals

residuals.watch_for(common.residual_sign, common.broadcast)
'''
RESIDUAL_CODE = """# %%
import numpy as np, pandas as pd
df = pd.read_csv("data/points.csv")
residuals = df.y - np.polyval(np.polyfit(df.x, df.y, 1), df.x)
"""


def build_vector_check(name, size):
    return f'@vector()\ndef {name}():\n    """Ones."""\n    return np.ones({size})\n'


@pytest.fixture
def create_assignment(empty_course):
    def write_assignment(checks, row_count=10):
        empty_course.run_command("roster", empty_course.write_file("roster.csv", ROSTER_CSV.split("s2")[0]))
        empty_course.run_command("new", "large")
        empty_course.write_file("solutions/large/variant.py", GENERATOR.format(row_count=row_count))
        empty_course.write_file("solutions/large/checks.py", IMPORTS + checks)
        return empty_course

    return write_assignment


def grade_script(course, code):
    course.grade_files({"0012.ipynb": convert_script_to_notebook(code)}, "large")
    return course.export_grades("large")["0012"]


@pytest.mark.parametrize(
    "code",
    [
        RESIDUAL_CODE,
        pytest.param(RESIDUAL_CODE + "residuals = residuals.tolist()", marks=pytest.mark.slow),
        pytest.param(RESIDUAL_CODE.replace('csv")', 'csv").sort_values("x")'), marks=pytest.mark.slow),
        pytest.param(RESIDUAL_CODE + "for _ in range(20): check('residuals')", marks=pytest.mark.slow),
    ],
    ids=["series", "list", "sorted", "checked-often"],
)
def test_correct_vector_of_200000_rows_gets_full_points(create_assignment, code):
    course = create_assignment(RESIDUAL_CHECKS, row_count=200_000)
    course.run_command("release", "large")
    assert grade_script(course, code) == 1


@pytest.mark.parametrize(
    ("checks", "message"),
    [
        (build_vector_check("ones", 1_000_001), "ones has 1,000,001 numbers, and the limit .* is 1,000,000"),
        ("".join(build_vector_check(name, 800_000) for name in "abcd"), "limit for one assignment is 3,000,000"),
        ('@function(inputs=lambda rng: [(1.5,)] * 51)\ndef f(x):\n    """Copy."""\n    return x', "51 calls.* is 50"),
        (
            '@choice(options="AB", keys=map(str, range(201)))\ndef c():\n    """Choose."""\n    return {}',
            "201 keys.* is 200",
        ),
        (
            '@plot()\ndef p():\n    """Draw."""\n    return Plot(Points("all", *np.ones((2, 1_000_001))))',
            "1,000,001 points.* is 1,000,000",
        ),
    ],
    ids=["numbers", "total", "calls", "keys", "vertices"],
)
def test_release_refuses_an_answer_over_a_limit(create_assignment, checks, message):
    with pytest.raises(AuthorError, match=message):
        create_assignment(checks).run_command("release", "large")


def test_release_refuses_data_that_a_submission_could_not_hold(create_assignment):
    course = create_assignment(RESIDUAL_CHECKS, row_count=2_000)
    course.write_file("course.toml", "format = 1\n[limits]\nfile_mb = 0.02\n")
    with pytest.raises(AuthorError, match=r"file_mb = 0\.02"):
        course.run_command("release", "large")


def test_check_that_exceeds_a_limit_after_the_release_is_not_a_zero(create_assignment):
    course = create_assignment(build_vector_check("ones", 5))
    course.run_command("release", "large")
    course.edit_file("solutions/large/checks.py", "ones(5)", "ones(1_000_001)")
    course.write_file("inbox/0012.py", "import numpy as np\nones = np.ones(1_000_001)")
    course.run_command("grade", "large", "inbox")
    assert course.export_grades("large")["0012"] == "error"
