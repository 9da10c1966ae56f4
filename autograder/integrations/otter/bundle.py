"""Builds the autograder zip for otter."""

import json
from pathlib import Path

from autograder.course.settings import Settings
from autograder.handouts.builder import HandoutBuilder
from autograder.handouts.class_archive import ClassMember, build_class_archive
from autograder.integrations.bundle import (
    build_bundle_requirements,
    build_grader_files,
    load_class_variants,
    render_script_template,
)
from autograder.integrations.manifest import BUNDLE_DIRECTORY_NAME
from autograder.kit.student.data_setup import CLASS_ARCHIVE_NAME
from autograder.utils.archives import build_zip
from autograder.workflows.grader_factory import AssignmentRef, get_variant
from autograder.workflows.release import build_course_class_archive

_TEMPLATE_DIRECTORY = Path(__file__).with_name("templates")


def build_otter_bundle(ref: AssignmentRef, seed: int | None) -> bytes:
    """Bundle the variant of `seed` or, without one, the variants of the class."""
    assignment = ref.load_assignment()
    if seed is None:
        class_variants = load_class_variants(ref)
        assert ref.course is not None
        variants, data_files = list(class_variants.values()), {}
        class_archive = build_course_class_archive(ref.course, ref.name, class_variants)
    else:
        variants = [get_variant(ref, seed=seed)]
        data_files = {f"data/{name}": content for name, content in variants[0].files.items()}
        class_archive = build_class_archive("", [ClassMember(variants[0].files)])
    support_files = {
        **HandoutBuilder(assignment, variants[0].files, ref.settings.limits).shared_files,
        "goodfit/__init__.py": render_script_template(_TEMPLATE_DIRECTORY / "kit_init.py.txt"),
        **data_files,
        **build_grader_files(assignment.source, variants, Settings()),
        f"{BUNDLE_DIRECTORY_NAME}/{CLASS_ARCHIVE_NAME}": class_archive,
    }
    tests = {
        f"tests/{spec.name}.py": render_script_template(_TEMPLATE_DIRECTORY / "test.py.txt", question_name=spec.name)
        for spec in assignment.scheme.specs
        if not spec.is_manual
    }
    config_files = {
        "otter_config.json": json.dumps({"lang": "python"}).encode(),
        "requirements.txt": build_bundle_requirements("otter-grader", "ipykernel"),
    }
    return build_zip(config_files | tests | {f"files/{path}": content for path, content in support_files.items()})
