"""Compares the versions of the libraries that can change a result."""

import importlib.metadata
from collections.abc import Mapping

from autograder.kit.requirements import PINNED_PACKAGES


def get_installed_versions() -> dict[str, str]:
    return {name: importlib.metadata.version(name) for name in PINNED_PACKAGES}


def describe_version_differences(expected: Mapping[str, str], actual: Mapping[str, str] | None = None) -> str:
    """List the packages whose `actual` version (default: installed) is not the `expected` one, or return ""."""
    actual = get_installed_versions() if actual is None else actual
    return ", ".join(
        f"{name} is {actual.get(name)}, not {version}"
        for name, version in expected.items()
        if actual.get(name) != version
    )
