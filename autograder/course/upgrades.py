"""Plans how a course's copies of the built-in assignments are brought up to date. It changes nothing."""

import difflib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from autograder.catalog.originals import normalize_text, read_source_files
from autograder.catalog.paths import BUILT_IN_ROOT, AssignmentSource
from autograder.course.directory import Course
from autograder.utils.merging import merge_texts

NEW_VERSION_SUFFIX = ".new"
UpgradeAction = Literal["add", "replace", "merge", "conflict"]


@dataclass(frozen=True)
class FileUpgrade:
    """The upgrade of one file.

    Attributes:
        path: The path, relative to the course directory.
        action: What happens to the file. A conflict leaves it as it is, with `content` in a file beside it.
        content: The new built-in version, or the result of merging it with staff's edits.
        original: The built-in version that the course's copy came from.
    """

    path: str
    action: UpgradeAction
    content: bytes
    original: bytes = b""

    def format_diff(self) -> str:
        old_lines, new_lines = (text.decode(errors="replace").splitlines() for text in (self.original, self.content))
        names = self.path, self.path + NEW_VERSION_SUFFIX
        return "\n".join(difflib.unified_diff(old_lines, new_lines, *names, n=1, lineterm=""))


def list_target_files(course: Course, assignment_name: str, originals: Mapping[str, bytes]) -> dict[str, bytes]:
    """Return the built-in files that the course's copy of an assignment should follow, by relative path."""
    source, files = AssignmentSource(course.root, assignment_name), read_source_files(BUILT_IN_ROOT, assignment_name)
    is_released = course.gradebook.assignments.find_assignment(assignment_name) is not None
    if not files.keys() & originals.keys():  # It is a new built-in assignment, unless the course uses its name.
        return {} if is_released or read_source_files(course.root, assignment_name) else files
    if not source.starter_path.exists():  # Staff removed or renamed it.
        return {}
    if is_released:  # Late enrolments and make-ups must get data like the rest of the class.
        del files[source.generator_path.relative_to(course.root).as_posix()]
    return files


def plan_upgrade(course: Course, assignment_name: str, originals: Mapping[str, bytes]) -> list[FileUpgrade]:
    upgrades = []
    for path, built_in in list_target_files(course, assignment_name, originals).items():
        original, course_path = originals.get(path, b""), course.root / path
        if not course_path.exists():
            upgrades += [] if path in originals else [FileUpgrade(path, "add", built_in)]
            continue
        current = normalize_text(course_path.read_bytes())
        merged = current if built_in == original else merge_texts(original, current, built_in)
        if merged is None:
            upgrades.append(FileUpgrade(path, "conflict", built_in, original))
        elif merged != current:
            upgrades.append(FileUpgrade(path, "replace" if current == original else "merge", merged, original))
    return upgrades


def list_unmerged_paths(course: Course, assignment_name: str = "*") -> list[str]:
    """Return the new versions that an upgrade left beside files, and that staff have not yet deleted."""
    return [path for path in read_source_files(course.root, assignment_name) if path.endswith(NEW_VERSION_SUFFIX)]
