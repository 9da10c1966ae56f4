"""Builds the autograder zip for Gradescope."""

import sys
from collections.abc import Mapping
from pathlib import Path

from autograder.course.directory import Course
from autograder.course.grades import list_grades
from autograder.course.settings import Settings
from autograder.errors import GoodfitError
from autograder.gradebook.models import Student
from autograder.integrations.bundle import (
    build_bundle_requirements,
    build_grader_files,
    load_class_variants,
    render_script_template,
)
from autograder.integrations.manifest import BundleStudent
from autograder.kit.student.data_setup import compute_variant_hash
from autograder.utils.archives import build_zip
from autograder.variants.models import Variant
from autograder.workflows.grader_factory import AssignmentRef, get_variant

_TEMPLATE_DIRECTORY = Path(__file__).with_name("templates")
_MAX_MEMORY_MB = 400  # The grader and the fork server need the rest of Gradescope's default 768 MB.


def build_gradescope_bundle(ref: AssignmentRef, seed: int | None) -> bytes:
    """Bundle the variant of `seed` or, without one, the variants of the class."""
    assignment, limits = ref.load_assignment(), ref.settings.limits
    if seed is None:
        class_variants = load_class_variants(ref)
        assert ref.course is not None
        variants, students = list(class_variants.values()), _index_students(ref.course, ref.name, class_variants)
    else:
        variants, students = [get_variant(ref, seed=seed)], None
    settings = Settings(
        time_zone=ref.settings.time_zone,
        limits=limits.model_copy(update={"memory_mb": min(limits.memory_mb, _MAX_MEMORY_MB)}),
        policy=ref.settings.get_policy(ref.name),
    )
    python_version = "{}.{}".format(*sys.version_info)
    scripts = {
        "setup.sh": render_script_template(_TEMPLATE_DIRECTORY / "setup.sh", python_version=python_version),
        "run_autograder": render_script_template(_TEMPLATE_DIRECTORY / "run_autograder"),
        "requirements.txt": build_bundle_requirements("landlock>=1.0.0.dev5", "pyseccomp"),
    }
    return build_zip(scripts | build_grader_files(assignment.source, variants, settings, students))


def _index_students(
    course: Course, assignment_name: str, variants: Mapping[Student, Variant]
) -> dict[str, BundleStudent]:
    students: dict[str, BundleStudent] = {}
    for grade in list_grades(course, assignment_name):
        student, email = grade.student, grade.student.email.casefold()
        if student not in variants:
            continue
        if not email or email in students:
            raise GoodfitError(
                f"Gradescope identifies students by email, and {student.id} has none of their own. "
                "Add it with `goodfit roster`."
            )
        variant_hash = compute_variant_hash(variants[student].files)
        students[email] = BundleStudent(
            student_id=student.id, variant_hash=variant_hash, extension=grade.deadline.extension
        )
    return students
