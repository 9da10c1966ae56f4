"""Builds the class report."""

from pathlib import Path

from autograder.course.directory import Course
from autograder.reports.class_report import render_class_report
from autograder.utils.files import write_file_atomically
from autograder.workflows.grader_factory import AssignmentRef


def build_class_report(course: Course, ref: AssignmentRef) -> str:
    return render_class_report(course, ref.name, ref.load_assignment() if ref.definition.has_source else None)


def write_class_report(course: Course, ref: AssignmentRef) -> Path:
    path = course.get_report_path(ref.name)
    write_file_atomically(path, build_class_report(course, ref).encode())
    return path
