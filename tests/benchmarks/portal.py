"""Measures the portal: uploads when it is idle, uploads at a deadline, and each page."""

import argparse
import csv
import json
import math
import random
import re
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from autograder.workflows.demo_data import convert_script_to_notebook
from tests.benchmarks.harness import (
    LOG_FILE_NAME,
    create_benchmark_course,
    load_notebooks,
    measure_command,
    print_row,
    write_submissions,
)
from tests.helpers import WRITTEN_QUESTION
from tests.web.clients import HttpClient, start_portal

ASSIGNMENT_NAME = "penguins"
REFLECTION_CELL = "reflection = 'Longer flippers go with heavier birds.'"


def build_uploads(upload_count):
    """Return notebooks that differ, by a comment, from the ones that are already graded."""
    notebooks = [json.loads(content) for content in load_notebooks(ASSIGNMENT_NAME, REFLECTION_CELL)]
    for notebook in notebooks:
        notebook["cells"][0]["source"].insert(0, "# Second attempt\n")
    return [json.dumps(notebooks[index % len(notebooks)]).encode() for index in range(upload_count)]


def measure_upload(client, content, scheduled_time=0):
    """Return the seconds from the start of the upload until the page shows the self-check."""
    time.sleep(max(0, scheduled_time - time.perf_counter()))
    start_time = time.perf_counter()
    response = client.upload_file(ASSIGNMENT_NAME, content)
    while response.ok and "Self-check" not in response.text:
        time.sleep(1)
        response = client.get(response.url.removeprefix(client.portal_url))
    response.raise_for_status()
    return time.perf_counter() - start_time


def measure_idle_uploads(clients):
    latencies = list(map(measure_upload, clients, build_uploads(len(clients))))
    print(f"Idle, {len(clients)} uploads: median {statistics.median(latencies):.2f} s, slowest {max(latencies):.2f} s.")


def measure_deadline_uploads(clients, loop_count, window_seconds):
    """Each client uploads at a random time in the window. The last `loop_count` of them upload an infinite loop."""
    upload_count, rng = len(clients) - loop_count, random.Random(0)
    files = build_uploads(upload_count) + [convert_script_to_notebook("# %%\nwhile True: pass")] * loop_count
    scheduled_times = [time.perf_counter() + rng.uniform(0, window_seconds) for _ in clients]
    with ThreadPoolExecutor(len(clients)) as executor:
        latencies = sorted(list(executor.map(measure_upload, clients, files, scheduled_times))[:upload_count])
    print(
        f"{upload_count} uploads and {loop_count} infinite loops in {window_seconds:g} s, none lost: "
        f"median {latencies[upload_count // 2]:.2f} s, "
        f"95% within {latencies[math.ceil(0.95 * upload_count) - 1]:.2f} s."
    )


def measure_pages(student, staff, class_size):
    student_url, staff_url = f"/assignments/{ASSIGNMENT_NAME}", f"/staff/assignments/{ASSIGNMENT_NAME}"
    submission_url = re.search(rf"{student_url}/attempts/\d+", student.get(student_url).text)[0]
    manual_grading_page = staff.get(f"{staff_url}/marking/reflection").text
    score_form = dict(re.findall(r'name="(cards-0-\w+)" value="(\w*)"', manual_grading_page)) | {"cards-0-value": 1}
    print_row("Page", "Students", "Seconds")
    for client, path, form in [
        *((student, path, None) for path in ("/assignments/", student_url, f"{student_url}/handout", submission_url)),
        *((staff, path, None) for path in ("/staff/", staff_url, f"{staff_url}/students/s001")),
        (staff, "/staff/submissions/1/0", None),
        *((staff, f"{staff_url}/{path}", None) for path in ("marking/reflection", "report")),
        (staff, f"{staff_url}/marking/reflection", score_form),
        (staff, f"{staff_url}/publish", {"published": "yes"}),
        (staff, f"{staff_url}/export", {"to": "csv"}),
        (staff, f"{staff_url}/export", {"feedback": "yes"}),
        (staff, "/staff/links", {}),
    ]:
        start_time = time.perf_counter()
        (client.get(path) if form is None else client.post(path, **form)).raise_for_status()
        label = path if form is None else f"{path}, posting {', '.join(form)}"
        print_row(label, class_size, time.perf_counter() - start_time)


def prepare_course(course_root, class_size):
    """Create and grade a course, and return the students' sign-in links and a staff link."""
    create_benchmark_course(course_root, class_size)
    with (course_root / "solutions" / ASSIGNMENT_NAME / "checks.py").open("a") as checks_file:
        checks_file.write(WRITTEN_QUESTION)
    measure_command("goodfit", "release", ASSIGNMENT_NAME, cwd=course_root)
    directory = write_submissions(course_root, ASSIGNMENT_NAME, class_size, REFLECTION_CELL)
    measure_command("goodfit", "grade", ASSIGNMENT_NAME, directory, cwd=course_root)
    measure_command("goodfit", "links", "--out", "links.csv", cwd=course_root)
    measure_command("goodfit", "links", "--staff", "TA", cwd=course_root)
    student_links = [row["link"] for row in csv.DictReader((course_root / "links.csv").read_text().splitlines())]
    return student_links, (course_root / LOG_FILE_NAME).read_text()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=300)
    parser.add_argument("--idle-uploads", type=int, default=20)
    parser.add_argument("--deadline-uploads", type=int, default=200)
    parser.add_argument("--infinite-loops", type=int, default=5)
    parser.add_argument("--window-seconds", type=float, default=60)
    arguments = parser.parse_args()
    deadline_client_count = arguments.deadline_uploads + arguments.infinite_loops
    client_count = deadline_client_count + arguments.idle_uploads
    if arguments.size < client_count:
        parser.error(f"--size must be at least {client_count}, since each upload is from a different student")
    with tempfile.TemporaryDirectory() as temporary_directory:
        course_root = Path(temporary_directory, "course")
        student_links, staff_link = prepare_course(course_root, arguments.size)
        with start_portal(course_root) as (_, portal_url):
            staff = HttpClient(portal_url, staff_link)
            students = [HttpClient(portal_url, link) for link in student_links[:client_count]]
            measure_idle_uploads(students[deadline_client_count:])
            measure_deadline_uploads(
                students[:deadline_client_count], arguments.infinite_loops, arguments.window_seconds
            )
            measure_pages(students[0], staff, arguments.size)


if __name__ == "__main__":
    main()
