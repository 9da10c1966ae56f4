"""Compares the student's libraries with the grader's, which the handout's requirements.txt pins."""

import importlib.metadata
import re
import sys
from dataclasses import dataclass

from packaging.markers import Marker

from ..manifest import HANDOUT_DIRECTORY
from ..requirements import PINNED_PACKAGES, get_module_name

_PIN_PATTERN = re.compile(r'^([\w-]+)==([\w.+]+)(?:; (python_version >= "[\d.]+"))?', re.MULTILINE)


@dataclass(frozen=True)
class VersionDifference:
    """A pinned distribution whose version here is not the grader's.

    Attributes:
        name: The distribution's name.
        version: The version that this process has imported, or else the installed one. None if there is neither.
        grader_version: The pinned version.
        is_installable: False if this Python is too old for `grader_version`.
    """

    name: str
    version: str | None
    grader_version: str
    is_installable: bool

    def format_message(self) -> str:
        """Return a message that gives both versions, and says how to get the grader's."""
        if not self.is_installable:
            remedy = "That version needs a newer Python."
        elif find_installed_version(self.name) == self.grader_version:
            remedy = "That version is now installed. Restart the kernel to use it."
        else:
            remedy = "Run `pip install -r requirements.txt`, and restart the kernel."
        if self.version is None:
            return f"{self.name} is not installed. {remedy}"
        return f"You have {self.name} {self.version}, and the grader has {self.grader_version}. {remedy}"


def find_installed_version(distribution_name: str) -> str | None:
    """Return the version that a new process would import."""
    try:
        return importlib.metadata.version(distribution_name)
    except importlib.metadata.PackageNotFoundError:
        return None


def list_version_differences() -> list[VersionDifference]:
    """Return the differences from the handout's pins. The grader's own kit has no handout, and so has none."""
    path = HANDOUT_DIRECTORY / "requirements.txt"
    pins = _PIN_PATTERN.findall(path.read_text("utf-8", errors="replace")) if path.is_file() else []
    differences = []
    for name, grader_version, marker in (pin for pin in pins if pin[0] in PINNED_PACKAGES):
        module = sys.modules.get(get_module_name(name))
        version = getattr(module, "__version__", None) or find_installed_version(name)
        if version != grader_version:
            is_installable = not marker or Marker(marker).evaluate()
            differences.append(VersionDifference(name, version, grader_version, is_installable))
    return differences
