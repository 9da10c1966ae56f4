"""The installed command, without a checkout."""

import pytest

pytestmark = pytest.mark.parametrize("kind", ["wheel", "git"])


def test_demo_runs_outside_the_checkout(get_environment, public_directory, kind):
    course_root = public_directory / f"demo-{kind}"
    output = get_environment(kind).run_program("goodfit", "demo", course_root, "--assignment", "quadratic").stdout
    assert "simulated" in output
    assert "30 graded, 1" in output
    assert len(list(course_root.glob("feedback/quadratic/*.html"))) == 31
    assert (course_root / "reports/quadratic.html").exists()


def test_installation_adds_no_course_or_test_package(get_environment, kind):
    installed_names = {path.name for path in get_environment(kind).package_parent.iterdir()}
    assert "autograder" in installed_names
    assert not {"assignments", "solutions", "tests"} & installed_names
