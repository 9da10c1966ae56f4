"""Runs a course with a simulated class."""

import itertools
from collections.abc import Iterator, Sequence
from pathlib import Path

from autograder.catalog.paths import BUILT_IN_ROOT, get_assignment_source, list_assignment_names
from autograder.course.directory import Course, create_course
from autograder.course.settings import SETTINGS_TEMPLATE
from autograder.lms.tables import build_csv
from autograder.utils.files import write_file_atomically
from autograder.utils.progress import SILENT_REPORTER, ProgressReporter
from autograder.workflows.export import export_grades
from autograder.workflows.grade import GradingSummary, grade_in_sandbox
from autograder.workflows.grader_factory import create_sandbox, resolve_assignment, warn_if_unconfined


def select_demo_assignments(assignment_names: Sequence[str]) -> list[str]:
    """Return the given names after checking that they exist or, if none is given, all the built-in ones."""
    names = assignment_names or list_assignment_names(BUILT_IN_ROOT)
    return [get_assignment_source(BUILT_IN_ROOT, name).name for name in names]


def create_demo_course(directory: Path | None = None) -> Course:
    """Create the course in `directory`, or else in the first of goodfit-demo, goodfit-demo-2, ... that is unused."""
    candidates = (Path("goodfit-demo" + (f"-{number}" if number > 1 else "")) for number in itertools.count(1))
    settings_text = SETTINGS_TEMPLATE.replace('"Regression"', '"Demo course, with a simulated class"')
    return create_course(directory or next(path for path in candidates if not path.exists()), settings_text)


def run_demo(
    course: Course, assignment_names: Sequence[str], reporter: ProgressReporter = SILENT_REPORTER
) -> Iterator[GradingSummary]:
    """Enroll a simulated class. Then release, grade, report and export each assignment, and yield its summary."""
    with create_sandbox(course, "preferred") as sandbox:
        # The scientific libraries load while the sandbox warms up.
        from autograder.workflows.demo_data import build_simulated_students, build_simulated_submissions
        from autograder.workflows.release import release_assignment
        from autograder.workflows.report import write_class_report

        students = build_simulated_students()
        rows = [(student.id, student.name, student.email) for student in students]
        write_file_atomically(course.root / "roster.csv", build_csv([("student_id", "name", "email"), *rows]))
        for student in students:
            course.gradebook.students.save_student(student)
        warn_if_unconfined(sandbox, reporter)
        for name in assignment_names:
            ref, submission_directory = resolve_assignment(name, course), course.root / "submissions" / name
            release_assignment(course, name)
            for student, notebook in zip(students, build_simulated_submissions(ref.definition.source), strict=True):
                if notebook is not None:
                    write_file_atomically(submission_directory / f"{student.id}.ipynb", notebook)
            summary = grade_in_sandbox(course, ref, sandbox, [submission_directory], reporter=reporter)
            report_path = write_class_report(course, ref)
            write_file_atomically(report_path.with_suffix(".csv"), export_grades(course, name).content)
            yield summary
