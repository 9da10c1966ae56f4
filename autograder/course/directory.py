"""The course directory."""

import hashlib
import hmac
import secrets
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from autograder.catalog.originals import read_source_files, save_originals
from autograder.catalog.paths import BUILT_IN_ROOT, SOURCE_DIRECTORY_NAMES, AssignmentSource, list_assignment_names
from autograder.course.settings import SETTINGS_TEMPLATE, Settings, normalize_key, parse_settings
from autograder.errors import GoodfitError
from autograder.gradebook.backups import describe_recovery, get_backup_path, refresh_backup
from autograder.gradebook.repository import Gradebook
from autograder.results import combine_scoring_inputs
from autograder.utils.files import create_private_file, write_file_atomically

SETTINGS_FILE_NAME = "course.toml"
_SECRET_FILE_NAME = "secret"
_GRADEBOOK_FILE_NAME = "gradebook.sqlite"
_MIN_SECRET_LENGTH = 32
_GITIGNORE = """\
# These contain the secret or students' records.
secret
gradebook.sqlite*
release/
feedback/
reports/
backups/
__pycache__/
"""


@dataclass(frozen=True)
class Course:
    """A course directory. Its settings are read once, so that one operation uses one version of them."""

    root: Path

    @cached_property
    def settings(self) -> Settings:
        return parse_settings((self.root / SETTINGS_FILE_NAME).read_bytes())

    @cached_property
    def gradebook(self) -> Gradebook:
        path = self.root / _GRADEBOOK_FILE_NAME
        # These exist only after a gradebook has been used. They are checked first, in case it is being created.
        traces = [trace for trace in (get_backup_path(path), self.root / "release") if trace.exists()]
        if traces and not (path.exists() and path.stat().st_size):
            raise GoodfitError(
                f"{path} is missing or empty. {describe_recovery(path)} "
                f"To start again with no students instead, move {' and '.join(trace.name for trace in traces)} away."
            )
        return Gradebook(path, self.compute_scoring_hash)

    @cached_property
    def _secret(self) -> bytes:
        path = self.root / _SECRET_FILE_NAME
        secret = path.read_bytes().strip() if path.exists() else b""
        if len(secret) < _MIN_SECRET_LENGTH:
            raise GoodfitError(f"{path} is missing or damaged. Restore it from a backup: every seed comes from it.")
        return secret

    def reload_settings(self) -> "Course":
        """Return a Course that reads the settings again, and shares this one's database connections."""
        course = Course(self.root)
        vars(course)["gradebook"] = self.gradebook
        return course

    def refresh_backup(self) -> None:
        refresh_backup(self.root / _GRADEBOOK_FILE_NAME)

    def derive_key(self, *labels: object) -> str:
        """Return the HMAC of `labels` with the course's secret. Released data depend on the labels in use."""
        return hmac.new(self._secret, "\0".join(map(str, labels)).encode(), hashlib.sha256).hexdigest()

    def derive_seed(self, assignment_name: str, student_id: str, revision: int) -> int:
        return int(self.derive_key("seed", assignment_name, student_id, revision)[:15], 16)

    def compute_scoring_hash(self, assignment_name: str, archive_hash: str | None) -> str | None:
        """Return the hash of an assignment's current checks and scoring settings, or None if it has no checks."""
        source = AssignmentSource(self.root, assignment_name)
        if archive_hash is None and not source.checks_path.is_file():
            return None
        hardcoded_percent = self.settings.get_policy(assignment_name).typed_in_percent
        return combine_scoring_inputs(archive_hash or source.compute_scoring_hash(), hardcoded_percent)

    def get_handout_path(self, assignment_name: str, student_id: str) -> Path:
        return self.root / "release" / assignment_name / f"{student_id}.zip"

    def get_class_handout_path(self, assignment_name: str) -> Path:
        return self.root / "release" / f"{assignment_name}.zip"

    def get_feedback_directory(self, assignment_name: str) -> Path:
        return self.root / "feedback" / assignment_name

    def get_feedback_path(self, assignment_name: str, student_id: str) -> Path:
        return self.get_feedback_directory(assignment_name) / f"{student_id}.html"

    def get_report_path(self, assignment_name: str) -> Path:
        return self.root / "reports" / f"{assignment_name}.html"

    def list_unknown_assignment_settings(self) -> list[str]:
        """Return each NAME in `[assignments.NAME]` that is not an assignment of this course."""
        names = (*list_assignment_names(self.root), *self.gradebook.assignments.list_names())
        known_keys = set(map(normalize_key, names))
        return [key for key in self.settings.assignments if key not in known_keys]


def find_course_at(directory: Path) -> Course | None:
    return Course(directory) if (directory / SETTINGS_FILE_NAME).is_file() else None


def find_current_course() -> Course | None:
    """Return the course that contains the working directory."""
    working_directory = Path.cwd()
    return next(filter(None, map(find_course_at, (working_directory, *working_directory.parents))), None)


def get_current_course() -> Course:
    course = find_current_course()
    if course is None:
        raise GoodfitError(
            f"There is no {SETTINGS_FILE_NAME} here. Go to a course directory, or create one with `goodfit init DIR`."
        )
    return course


def create_course(root: Path, settings_text: str = SETTINGS_TEMPLATE) -> Course:
    """Create a course directory with a new secret and a copy of the built-in assignments."""
    for name in (SETTINGS_FILE_NAME, _SECRET_FILE_NAME, *SOURCE_DIRECTORY_NAMES):
        if (root / name).exists():
            raise GoodfitError(f"{root} already has {name}. Choose a new directory, so that nothing is overwritten.")
    root.mkdir(parents=True, exist_ok=True)
    built_in_files = read_source_files(BUILT_IN_ROOT)
    for path, content in built_in_files.items():
        write_file_atomically(root / path, content)
    save_originals(root, built_in_files)
    with create_private_file(root / _SECRET_FILE_NAME) as secret_file:
        secret_file.write(f"{secrets.token_hex(32)}\n".encode())
    with (root / ".gitignore").open("a") as gitignore_file:
        gitignore_file.write(_GITIGNORE)
    (root / SETTINGS_FILE_NAME).write_text(settings_text)
    return Course(root.resolve())
