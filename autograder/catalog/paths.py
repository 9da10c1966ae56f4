"""Locates assignments. It imports no scientific library and runs no checks."""

import hashlib
import re
from dataclasses import dataclass
from pathlib import Path

from autograder.errors import GoodfitError

_PACKAGE_DIRECTORY = Path(__file__).resolve().parents[1]
_WHEEL_DATA_DIRECTORY = _PACKAGE_DIRECTORY / "builtin"
BUILT_IN_ROOT = _WHEEL_DATA_DIRECTORY if _WHEEL_DATA_DIRECTORY.is_dir() else _PACKAGE_DIRECTORY.parent
"""The directory that contains the built-in `assignments/` and `solutions/`, in a wheel or in a checkout."""
SOURCE_DIRECTORY_NAMES = ("assignments", "solutions")
_ENCODING = "utf-8-sig"


@dataclass(frozen=True)
class AssignmentSource:
    """The files of the assignment `name` under `root`, which is a course directory or BUILT_IN_ROOT."""

    root: Path
    name: str

    @property
    def public_directory(self) -> Path:
        return self.root / "assignments" / self.name

    @property
    def private_directory(self) -> Path:
        return self.root / "solutions" / self.name

    @property
    def starter_path(self) -> Path:
        return self.public_directory / "starter.py"

    @property
    def solution_path(self) -> Path:
        return self.private_directory / "solution.py"

    @property
    def generator_path(self) -> Path:
        return self.private_directory / "variant.py"

    @property
    def checks_path(self) -> Path:
        return self.private_directory / "checks.py"

    @property
    def wrong_examples_path(self) -> Path:
        return self.private_directory / "wrong.toml"

    def read_starter(self) -> str:
        return self.starter_path.read_text(_ENCODING)

    def read_solution(self) -> str:
        return self.solution_path.read_text(_ENCODING)

    def read_all_solutions(self) -> dict[str, str]:
        """Return the code of each correct solution by relative path, starting with the main one."""
        paths = [self.solution_path, *sorted(self.private_directory.glob("also_right/*.py"))]
        return {path.relative_to(self.private_directory).as_posix(): path.read_text(_ENCODING) for path in paths}

    def read_wrong_examples(self) -> str:
        return self.wrong_examples_path.read_text(_ENCODING) if self.wrong_examples_path.exists() else ""

    def read_grading_files(self) -> dict[str, bytes]:
        """Return the files that grading needs, by path relative to `root`. No solution is among them."""
        paths = (self.checks_path, self.generator_path, self.starter_path)
        return {path.relative_to(self.root).as_posix(): path.read_bytes() for path in paths}

    def compute_scoring_hash(self) -> str:
        """Return a hash of all the source that affects scores. The generator does not, since variants are stored."""
        return hashlib.sha256(self.checks_path.read_bytes()).hexdigest()


def list_assignment_names(root: Path) -> list[str]:
    pattern = AssignmentSource(Path(), "*").starter_path.as_posix()
    return sorted(path.parent.name for path in root.glob(pattern))


def get_assignment_source(root: Path, name: str) -> AssignmentSource:
    names = list_assignment_names(root)
    if name not in names:
        raise GoodfitError(f'There is no assignment "{name}". The assignments are: {", ".join(names)}.')
    return AssignmentSource(root, name)


def find_source_of_checks(path: Path) -> AssignmentSource | None:
    """Return the assignment whose checks file is `path`, if there is one."""
    source = AssignmentSource(path.parent.parent.parent, path.parent.name)
    return source if path == source.checks_path and source.starter_path.is_file() else None


def is_otter_path(argument: str) -> bool:
    """Return True if a command's NAME argument is the path of an otter autograder zip or notebook."""
    return argument.lower().endswith((".zip", ".ipynb"))


def parse_assignment_name(argument: str) -> str:
    """Return the name for a NAME argument: hw01 for `hw01-autograder_2027.zip` and `hw01/dist/autograder.zip`."""
    if not is_otter_path(argument):
        return argument
    path = Path(argument)
    parts = [re.sub(r"[-_]?autograder.*", "", part) for part in (path.stem, *reversed(path.resolve().parent.parts))]
    return next((re.sub(r"[^\w-]+", "_", part) for part in parts if part not in ("", "dist", "/")), "otter")
