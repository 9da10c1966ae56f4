"""The grader runs the kit, so pyproject.toml must install what the kit requires."""

import tomllib

import pytest
from packaging.requirements import Requirement

from autograder.kit.requirements import KIT_REQUIREMENTS, PINNED_PACKAGES
from tests.helpers import PROJECT_ROOT


@pytest.mark.parametrize("line", sorted({*PINNED_PACKAGES, *KIT_REQUIREMENTS}))
def test_project_dependencies_cover_the_kit_requirement(line):
    dependency_lines = tomllib.loads((PROJECT_ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    dependencies = {dependency.name: dependency for dependency in map(Requirement, dependency_lines)}
    requirement = Requirement(line)
    assert requirement.name in dependencies
    dependency = dependencies[requirement.name]
    assert dependency.marker is None
    min_version = next((clause.version for clause in dependency.specifier if clause.operator == ">="), "0")
    assert requirement.specifier.contains(min_version)
