"""Generates each student's variant, and writes the handouts."""

from collections.abc import Mapping, Sequence
from functools import partial

from autograder.catalog.loader import Assignment, wrap_author_errors
from autograder.course.directory import Course
from autograder.errors import GoodfitError
from autograder.gradebook.models import Student
from autograder.handouts.builder import HandoutBuilder
from autograder.handouts.class_archive import ClassMember, build_class_archive
from autograder.scoring.answer_limits import validate_answer_sizes
from autograder.utils.archives import build_zip
from autograder.utils.files import write_file_atomically
from autograder.utils.parallel import map_in_forks
from autograder.utils.progress import SILENT_REPORTER, ProgressReporter
from autograder.utils.versions import get_installed_versions
from autograder.variants.generation import create_evaluator, generate_variant
from autograder.variants.limits import validate_data_size
from autograder.variants.models import Variant
from autograder.workflows.grader_factory import resolve_assignment


def release_assignment(
    course: Course,
    assignment_name: str,
    *,
    student_id: str | None = None,
    reseed: bool = False,
    with_otter_tests: bool = False,
    reporter: ProgressReporter = SILENT_REPORTER,
) -> int:
    """Release to the class or to `student_id`, and return the number of new variants.

    A student keeps their released variant unless `reseed` issues a make-up.
    """
    if reseed and student_id is None:
        raise GoodfitError("--reseed issues one student's make-up. Say whose with --student ID.")
    assignment, student_table = resolve_assignment(assignment_name, course).load_assignment(), course.gradebook.students
    roster = student_table.list_students()
    students = roster if student_id is None else [student_table.get_student(student_id)]
    if not students:
        raise GoodfitError("The roster is empty. Import one with `goodfit roster FILE`.")
    # Variants are stored before any handout is written, so that no student has data that the gradebook lacks.
    new_count = _store_new_variants(course, assignment, students, reseed, reporter)
    variants = load_current_variants(course, assignment.name, {*roster, *students})
    # The checks or the limits may have changed since these variants were generated.
    validate_data_size(assignment.name, variants[students[0]], course.settings.limits)
    with wrap_author_errors(assignment.source):
        validate_answer_sizes(create_evaluator(assignment, variants[students[0]]))
    builder = HandoutBuilder(
        assignment, variants[students[0]].files, course.settings.limits, with_otter_tests=with_otter_tests
    )
    shared_zip = build_zip(builder.shared_files)
    for student in students:
        handout = build_zip(builder.build_personal_files(variants[student].files), shared_zip)
        write_file_atomically(course.get_handout_path(assignment.name, student.id), handout)
    class_files = builder.build_class_files(build_course_class_archive(course, assignment.name, variants))
    write_file_atomically(course.get_class_handout_path(assignment.name), build_zip(class_files, shared_zip))
    return new_count


def load_current_variants(course: Course, assignment_name: str, students: set[Student]) -> dict[Student, Variant]:
    """Return the latest variant of each of these students who has one, in order of student id."""
    variant_table = course.gradebook.variants
    variant_ids = variant_table.get_current_ids(assignment_name)
    return {
        student: variant_table.get_variant(variant_ids[student.id])
        for student in sorted(students, key=lambda student: student.id)
        if student.id in variant_ids
    }


def build_course_class_archive(course: Course, assignment_name: str, variants: Mapping[Student, Variant]) -> bytes:
    members = [
        ClassMember(variant.files, student.id, student.name, student.email)
        for student, variant in variants.items()
        if student.is_active
    ]
    return build_class_archive(course.derive_key("salt", assignment_name)[:16], members)


def _store_new_variants(
    course: Course, assignment: Assignment, students: Sequence[Student], reseed: bool, reporter: ProgressReporter
) -> int:
    gradebook, name = course.gradebook, assignment.name
    latest_revisions = {record.student_id: record.revision for record in gradebook.variants.list_records(name)}
    revisions = {
        student.id: latest_revisions.get(student.id, -1) + 1
        for student in students
        if reseed or student.id not in latest_revisions
    }
    seeds = [course.derive_seed(name, student_id, revision) for student_id, revision in revisions.items()]
    variants = list(
        reporter.track_progress(map_in_forks(partial(generate_variant, assignment), seeds), len(seeds), name)
    )
    for variant in variants:
        validate_data_size(name, variant, course.settings.limits)
    with wrap_author_errors(assignment.source):
        specs = assignment.scheme.specs
    with gradebook.begin_transaction():
        # After the first release, only grading changes the recorded questions.
        gradebook.assignments.add_assignment(name, specs, get_installed_versions())
        for (student_id, revision), variant in zip(revisions.items(), variants, strict=True):
            gradebook.variants.add_variant(name, student_id, revision, variant)
        gradebook.submissions.fill_missing_variants(name)
    return len(variants)
