"""The files that the otter and Gradescope bundles share: a copy of the grader, the checks and the variants."""

import importlib.metadata
from collections.abc import Iterable
from pathlib import Path

from packaging.requirements import Requirement

import shared
from autograder.catalog.paths import AssignmentSource
from autograder.course.settings import Settings
from autograder.errors import GoodfitError
from autograder.gradebook.models import Student
from autograder.handouts.requirements import format_requirements
from autograder.integrations.manifest import (
    BUNDLE_DIRECTORY_NAME,
    MANIFEST_PATH,
    BundleManifest,
    BundleStudent,
    VariantFile,
    get_variant_path,
)
from autograder.kit.requirements import KIT_REQUIREMENTS, PINNED_PACKAGES
from autograder.kit.student.data_setup import compute_variant_hash
from autograder.sandbox.readable_paths import PACKAGE_DIRECTORY
from autograder.variants.models import Variant
from autograder.workflows.grader_factory import AssignmentRef
from autograder.workflows.release import load_current_variants

_EXCLUDED_PACKAGES = {"builtin", "web", "cli", "authoring"}
# The grader runs IPython without a kernel, and decodes its settings and parses their dates.
_GRADER_PACKAGES = sorted(
    {Requirement(line).name for line in KIT_REQUIREMENTS} - {"ipykernel"}
    | {"charset-normalizer", "ipython", "python-dateutil"}
)


def load_class_variants(ref: AssignmentRef) -> dict[Student, Variant]:
    if ref.course is None:
        raise GoodfitError("Give --seed N for one variant, or go to a course directory to bundle the class's.")
    gradebook = ref.course.gradebook
    assignment = gradebook.assignments.get_assignment(ref.name)
    return load_current_variants(ref.course, assignment.name, set(gradebook.students.list_students()))


def build_grader_files(
    source: AssignmentSource,
    variants: Iterable[Variant],
    settings: Settings,
    students: dict[str, BundleStudent] | None = None,
) -> dict[str, bytes]:
    """Return the code that `goodfit grade` runs, with the checks and variants. No solution is included."""
    files = _read_package_files(PACKAGE_DIRECTORY) | _read_package_files(Path(shared.__file__).parent)
    files |= source.read_grading_files()
    variants_by_hash = {compute_variant_hash(variant.files): variant for variant in variants}
    for variant_hash, variant in variants_by_hash.items():
        files[get_variant_path(variant_hash)] = VariantFile(variant=variant).model_dump_json().encode()
    manifest = BundleManifest(
        assignment_name=source.name, variant_hashes=list(variants_by_hash), settings=settings, students=students
    )
    files[MANIFEST_PATH] = manifest.model_dump_json().encode()
    return {f"{BUNDLE_DIRECTORY_NAME}/{path}": content for path, content in files.items()}


def build_bundle_requirements(*extra_requirements: str) -> bytes:
    pins = [f"{name}=={importlib.metadata.version(name)}" for name in (*PINNED_PACKAGES, *_GRADER_PACKAGES)]
    return format_requirements([*pins, *extra_requirements])


def render_script_template(path: Path, **values: str) -> bytes:
    """Replace each `{{name}}` in a template with its value. `bundle_directory` is always defined."""
    text = path.read_text("utf-8")
    for name, value in {"bundle_directory": BUNDLE_DIRECTORY_NAME, **values}.items():
        text = text.replace("{{" + name + "}}", value)
    return text.encode()


def _read_package_files(directory: Path) -> dict[str, bytes]:
    paths = (path.relative_to(directory) for path in sorted(directory.rglob("*")) if path.is_file())
    return {
        f"{directory.name}/{path.as_posix()}": (directory / path).read_bytes()
        for path in paths
        if path.parts[0] not in _EXCLUDED_PACKAGES and "__pycache__" not in path.parts and path.suffix != ".zip"
    }
