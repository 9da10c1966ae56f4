"""The description of a bundle's contents, and the code that reads them inside the bundle."""

from datetime import datetime
from typing import Literal

from autograder.catalog.paths import AssignmentSource
from autograder.course.settings import Settings
from autograder.kit.base import FrozenModel
from autograder.sandbox.readable_paths import PACKAGE_DIRECTORY
from autograder.variants.models import Variant

BUNDLE_DIRECTORY_NAME = "goodfit_grader"
MANIFEST_PATH = "bundle.json"
BUNDLE_ROOT = PACKAGE_DIRECTORY.parent
"""The bundle's directory, when this module is imported from the copy of goodfit in a bundle."""


class BundleStudent(FrozenModel):
    student_id: str | None
    variant_hash: str
    extension: datetime | None = None


class BundleManifest(FrozenModel):
    """`students` is keyed by case-folded email. It is None if the bundle does not identify students."""

    format: Literal[1] = 1
    assignment_name: str
    variant_hashes: list[str]
    settings: Settings = Settings()
    students: dict[str, BundleStudent] | None = None

    @property
    def source(self) -> AssignmentSource:
        return AssignmentSource(BUNDLE_ROOT, self.assignment_name)


class VariantFile(FrozenModel):
    variant: Variant


def get_variant_path(variant_hash: str) -> str:
    return f"variants/{variant_hash}.json"


def read_bundle_manifest() -> BundleManifest:
    return BundleManifest.model_validate_json((BUNDLE_ROOT / MANIFEST_PATH).read_bytes())


def read_bundle_variant(variant_hash: str) -> Variant:
    return VariantFile.model_validate_json((BUNDLE_ROOT / get_variant_path(variant_hash)).read_bytes()).variant
