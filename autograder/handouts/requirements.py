"""The contents of a handout's requirements.txt."""

import importlib.metadata

from packaging.specifiers import SpecifierSet

from autograder.kit.requirements import KIT_REQUIREMENTS, PINNED_PACKAGES

_MIN_PYTHON_VERSION = "3.11"


def list_handout_requirements() -> list[str]:
    """Pin the installed libraries. A Python that is too old for a pinned version gets the newest that supports it."""
    lines = []
    for name in PINNED_PACKAGES:
        metadata = importlib.metadata.metadata(name)
        pin = f"{name}=={metadata['Version']}"
        bounds = [spec.version for spec in SpecifierSet(metadata["Requires-Python"] or "") if spec.operator == ">="]
        min_python = ".".join(bounds[0].split(".")[:2]) if bounds else _MIN_PYTHON_VERSION
        if SpecifierSet(f">={min_python}").contains(_MIN_PYTHON_VERSION):
            lines.append(pin)
        else:
            lines += [f'{pin}; python_version >= "{min_python}"', f'{name}; python_version < "{min_python}"']
    return [*lines, *KIT_REQUIREMENTS]


def format_requirements(lines: list[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode()
