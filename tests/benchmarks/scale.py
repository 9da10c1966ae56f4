"""Measures how each command's time and memory grow with the class size."""

import argparse
import shutil
import tempfile
from pathlib import Path

from autograder.catalog.paths import BUILT_IN_ROOT, list_assignment_names
from tests.benchmarks.harness import ALL_CORES, create_benchmark_course, measure_command, print_row, write_submissions
from tests.sandbox.dask_cluster import start_cluster


def measure_class_commands(root, name, class_size):
    course_root = create_benchmark_course(root / f"course-{class_size}", class_size)

    def print_measurement(label, *arguments, cwd=course_root, **options):
        measurement = measure_command("goodfit", *arguments, cwd=cwd, **options)
        print_row(label, class_size, measurement.seconds, round(measurement.peak_mb) or "")

    print_measurement("release", "release", name)
    grade_command = ("grade", name, write_submissions(course_root, name, class_size))
    if class_size <= 300:
        course_copy = shutil.copytree(course_root, root / f"single-core-{class_size}")
        print_measurement("grade, on one core", *grade_command, cwd=course_copy, cores=ALL_CORES[:1])
    if class_size <= 1000:
        course_copy = shutil.copytree(course_root, root / f"cluster-{class_size}")
        with start_cluster(*[course_copy] * len(ALL_CORES)) as (address, _):
            label = "grade --cluster, with a worker for each core"
            print_measurement(label, *grade_command, "--cluster", address, cwd=course_copy)
    print_measurement("grade", *grade_command, measure_memory=True)
    print_measurement("grade, with nothing new", *grade_command)
    checks_path = course_root / "solutions" / name / "checks.py"
    checks_path.write_text(checks_path.read_text().replace("points=1", "points=3", 1))
    print_measurement("regrade, after a change of points", "regrade", name)
    checks_path.write_text(
        checks_path.read_text().replace("@number(points=1,", "@number(points=1, tolerance=0.001,", 1)
    )
    print_measurement("regrade, after a change of tolerance", "regrade", name)
    print_measurement("report", "report", name, measure_memory=True)
    print_measurement("roster", "roster", "roster.csv")
    print_measurement("adjust", "adjust", name, "s001", "--score", 5, "--reason", "benchmark")
    print_measurement("export", "export", name, "--to", "csv", "--out", "grades.csv")
    print_measurement("export --feedback", "export", name, "--feedback", "--out", "feedback.zip")
    print_measurement("bundle --for gradescope", "bundle", name, "--for", "gradescope", "--out", "bundle.zip")
    print_measurement("links", "links")
    print_measurement("variant", "variant", name, "--student", "s001", "--out", "handout")
    print_measurement("assign", "assign", name, 1, "s002")


def measure_commands_without_class(root, name):
    course_root = root / "empty"
    course_root.mkdir()
    for arguments in (
        ["init", "."],
        ["--help"],
        ["list"],
        ["new", "mine"],
        ["variant", name, "--seed", 1, "--out", "handout"],
        ["bundle", name, "--for", "otter", "--seed", 1, "--out", "bundle.zip"],
        ["try", name, f"solutions/{name}/solution.py", "--seed", 1],
        ["audit", name, "--seeds", 2],
        ["audit", name, "--seeds", 20],
        ["demo", "demo"],
    ):
        seconds = measure_command("goodfit", *arguments, cwd=course_root).seconds
        print_row(" ".join(map(str, arguments)), "", seconds, "")


def measure_releases(root, class_size):
    course_root = create_benchmark_course(root / "releases", class_size)
    for name in list_assignment_names(BUILT_IN_ROOT):
        seconds = measure_command("goodfit", "release", name, cwd=course_root).seconds
        print_row(f"release {name}", class_size, seconds, "")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", nargs="*", type=int, default=[300, 1000, 3000])
    parser.add_argument("--name", default="house_prices")
    arguments = parser.parse_args()
    print_row("Command", "Students", "Seconds", "Peak MB")
    with tempfile.TemporaryDirectory() as temporary_directory:
        root = Path(temporary_directory)
        measure_commands_without_class(root, arguments.name)
        for class_size in arguments.sizes:
            measure_class_commands(root, arguments.name, class_size)
        if 1000 in arguments.sizes:
            measure_releases(root, 1000)


if __name__ == "__main__":
    main()
