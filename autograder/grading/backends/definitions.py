"""Assignments that are located but not loaded. This module imports no scientific library.

A command starts the sandbox from a definition, and creates the backend while the fork server is warming up.
"""

from dataclasses import dataclass
from typing import ClassVar

from autograder.catalog.paths import AssignmentSource
from autograder.errors import GoodfitError
from autograder.grading.backends.base import GradingBackend, RequestRunner
from autograder.grading.backends.otter import OtterBackend
from autograder.kit.protocol import Limits


@dataclass(frozen=True)
class NativeDefinition:
    """An assignment with goodfit's source files. It is graded only after its handouts are released."""

    source: AssignmentSource
    preload_modules: ClassVar[tuple[str, ...]] = ()
    archive: ClassVar[None] = None
    has_source: ClassVar[bool] = True

    @property
    def name(self) -> str:
        return self.source.name

    def create_backend(self, run_request: RequestRunner, limits: Limits) -> GradingBackend:
        from autograder.grading.backends.native import NativeBackend  # It imports the scientific libraries.

        return NativeBackend(self.source)


@dataclass(frozen=True)
class OtterDefinition:
    """An otter autograder zip or instructor notebook. The gradebook stores `archive`."""

    name: str
    archive: bytes
    preload_modules: ClassVar[tuple[str, ...]] = ("otter", "otter.test_files")
    has_source: ClassVar[bool] = False

    @property
    def source(self) -> AssignmentSource:
        raise GoodfitError(f"{self.name} is an otter assignment, which has no goodfit variants or checks.")

    def create_backend(self, run_request: RequestRunner, limits: Limits) -> GradingBackend:
        return OtterBackend(self.name, self.archive, run_request, limits)


AssignmentDefinition = NativeDefinition | OtterDefinition
