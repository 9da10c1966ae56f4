"""The portal as a real server process."""

import csv
import os
import shutil

import pytest

from autograder.workflows.demo_data import build_simulated_students, convert_script_to_notebook
from tests.helpers import CORRECT_NOTEBOOK, append_cell_to_solution, extract_zip, wait_until
from tests.web.clients import HttpClient, add_written_question, start_portal

CHROMIUM_PATH = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
OFFLINE_FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


def download_file(page, role, name):
    with page.expect_download() as download:
        page.get_by_role(role, name=name).press("Enter")
    return download.value.path()


@pytest.mark.skipif(CHROMIUM_PATH is None and not os.environ.get("CI"), reason="Chromium is not installed")
def test_upload_manual_grading_and_publication_work_by_keyboard(released_course):
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=60_000)
    add_written_question(released_course)
    code = append_cell_to_solution("quadratic", "reflection = 'It bends.'; r_squared **= 0.5")
    notebook_path = released_course.write_file("submission.ipynb", convert_script_to_notebook(code))
    with start_portal(released_course.root) as (_, portal_url), sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM_PATH, args=OFFLINE_FLAGS)
        student_page, staff_page, console_messages = browser.new_page(), browser.new_page(), []
        for page in (student_page, staff_page):
            page.on("console", lambda message: console_messages.append(message.text))

        link = released_course.run_command("links", "--url", portal_url, "--student", "s2").split(",")[-1].strip()
        student_page.goto(link)
        student_page.get_by_role("link", name="quadratic").press("Enter")
        assert "data/curve.csv" in extract_zip(download_file(student_page, "link", "Download your handout"))
        student_page.get_by_label("Your notebook or zip").set_input_files(notebook_path)
        student_page.get_by_role("button", name="Upload").press("Enter")
        expect(student_page.get_by_role("heading", name="Self-check")).to_be_visible()

        staff_page.goto(released_course.run_command("links", "--url", portal_url, "--staff", "TA").strip())
        staff_page.get_by_role("link", name="quadratic").press("Enter")
        staff_page.get_by_role("link", name="Score reflection").press("Enter")
        expect(staff_page.get_by_text("It bends.")).to_be_visible()
        expect(staff_page.get_by_label("Points, of 2")).to_be_focused()
        staff_page.keyboard.type("1.5")
        staff_page.keyboard.press("Tab")
        staff_page.keyboard.type("Say how much.\n")
        expect(staff_page.get_by_text("0 to score")).to_be_visible()

        staff_page.get_by_role("link", name="quadratic").press("Enter")
        staff_page.get_by_role("button", name="Publish feedback").press("Enter")
        staff_page.get_by_role("button", name="Confirm").press("Enter")
        expect(staff_page.get_by_role("button", name="Hide feedback")).to_be_visible()
        staff_page.get_by_role("button", name="Export grades").press("Enter")
        rows = csv.DictReader(
            download_file(staff_page, "button", "Download quadratic-csv.csv").read_text().splitlines()
        )
        assert [row["score"] for row in rows] == ["", "11", ""]
        staff_page.get_by_role("link", name="quadratic").press("Enter")
        staff_page.get_by_role("link", name="Class report").press("Enter")
        expect(staff_page.get_by_text("correlation not squared")).to_be_visible()

        student_page.get_by_role("link", name="quadratic").press("Enter")
        for text in ("11 out of 12", "R² is its square", "Say how much."):
            expect(student_page.get_by_text(text)).to_be_visible()
        browser.close()
    assert [message for message in console_messages if "Content Security" in message] == []
    assert link.partition("#")[2] not in (released_course.root / "portal.log").read_text()


def test_acknowledged_uploads_are_graded_after_the_server_is_killed(empty_course):
    students, gradebook = build_simulated_students(12), empty_course.course.gradebook
    for student in students:
        gradebook.students.save_student(student)
    empty_course.run_command("release", "quadratic")
    slow_notebook = convert_script_to_notebook(append_cell_to_solution("quadratic", "import time; time.sleep(1)"))
    with start_portal(empty_course.root) as (server, portal_url):
        rows = csv.DictReader(empty_course.run_command("links").splitlines())
        clients = [HttpClient(portal_url, row["link"]) for row in rows]
        responses = [
            client.upload_file("quadratic", slow_notebook if index % 2 else CORRECT_NOTEBOOK, allow_redirects=False)
            for index, client in enumerate(clients)
        ]
        server.kill()
    assert {response.status_code for response in responses} == {303}
    assert gradebook.submissions.list_ungraded_uploads()
    with start_portal(empty_course.root):
        wait_until(lambda: not gradebook.submissions.list_ungraded_uploads())
    assert empty_course.export_grades() == {student.id: 10 for student in students}
