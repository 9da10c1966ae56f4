"""Measures the true positives, false positives and run time of the code similarity analysis."""

import time

from autograder.catalog.examples import load_correct_examples
from autograder.catalog.paths import BUILT_IN_ROOT, get_assignment_source
from autograder.reports.code_similarity import find_similar_code
from tests.benchmarks.harness import print_row
from tests.reports.simulated_code import generate_class

COPY_COUNT = 10


def measure_detection(class_size, seed):
    source = get_assignment_source(BUILT_IN_ROOT, "penguins")
    code_by_student, copied_pairs = generate_class(class_size, COPY_COUNT, seed)
    start_time = time.perf_counter()
    matches = find_similar_code(code_by_student, source.read_starter(), load_correct_examples(source))
    flagged_pairs = {frozenset((match.student_id, match.other_name)) for match in matches}
    seconds = time.perf_counter() - start_time
    print_row(class_size, seed, len(flagged_pairs & copied_pairs), len(flagged_pairs - copied_pairs), seconds)


def main():
    print_row("Students", "Seed", f"Copies found, of {COPY_COUNT}", "False positives", "Seconds")
    for class_size, seed in [*((300, seed) for seed in range(100, 105)), (1000, 100), (3000, 100)]:
        measure_detection(class_size, seed)


if __name__ == "__main__":
    main()
