"""How a handout's kit responds to libraries that are not the pinned versions."""

import re
import sys

import pytest

from tests.helpers import run_process

# Each function warns from a frame of the library that it is defined for.
WARNING_LIBRARY_CODE = """\
import warnings

def define(module_name, body):
    namespace = {"__name__": module_name, "warnings": warnings, **FUNCTIONS}
    exec(f"def function(): {body}", namespace)
    return namespace["function"]

FUNCTIONS = {}
FUNCTIONS["removed"] = removed = define("scipy.stats", "warnings.warn('removed in SciPy 98.0', DeprecationWarning, 2)")
postponed = define("scipy.stats", "warnings.warn('will be removed in SciPy 100.0', DeprecationWarning, 2)")
indirect = define("seaborn", "removed()")
newer = define("sklearn", "warnings.warn('deprecated', FutureWarning)")
"""


@pytest.fixture
def run_in_handout(empty_course):
    """Return a function that runs a script in a handout that pins a future SciPy and a past scikit-learn."""
    empty_course.run_command("variant", "quadratic", "--seed", 1, "--out", "handout")
    requirements = (empty_course.root / "handout/requirements.txt").read_text()
    requirements = re.sub(r"scikit-learn==.*", 'scikit-learn==0.1; python_version >= "9.0"', requirements)
    empty_course.write_file(
        "handout/requirements.txt", "# A comment\n" + re.sub("scipy==.*", "scipy==99.0", requirements)
    )

    def run_script(code):
        path = empty_course.write_file("handout/script.py", code)
        return run_process(sys.executable, path, cwd="handout", env={"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": ""}).stdout

    return run_script


def test_check_reports_only_deprecations_that_the_grader_may_enforce(run_in_handout):
    calls = "removed()\nremoved()\npostponed()\nindirect()\nnewer()\nr_squared = 0.5"
    output = run_in_handout(f"from goodfit import check\n{WARNING_LIBRARY_CODE}{calls}\ncheck('r_squared')")
    assert re.findall(r"\[FIX] `(.*?)`", output) == ["removed()"]
    assert "the grader has 0.1. That version needs a newer Python." in output


def test_failed_installation_in_colab_does_not_stop_the_notebook(run_in_handout):
    output = run_in_handout(
        "import sys\nfrom goodfit import check, start\nsys.modules['google.colab'] = sys\nstart()\ncheck('r_squared')"
    )
    assert "The installation failed" in output
    assert "the grader has 99.0. Run `pip install -r requirements.txt`" in output
