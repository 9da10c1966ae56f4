"""Clients for the portal, in this process or over HTTP, and a real server for the latter."""

import contextlib
import io
import re
import subprocess

import requests

from autograder.course.login_tokens import create_login_link
from autograder.gradebook.models import User
from tests.helpers import BIN_DIRECTORY, WRITTEN_QUESTION

STUDENT_URL = "/assignments/quadratic"
STAFF_URL = "/staff/assignments/quadratic"


def add_written_question(course):
    """Add `reflection`, worth 2 points, to the released `quadratic`."""
    course.append_to_file("solutions/quadratic/checks.py", WRITTEN_QUESTION)
    course.run_command("regrade", "quadratic")


def parse_csrf_token(page):
    return re.search(r'name="csrf_token" value="([^"]+)"', page)[1]


class AppClient:
    """A user of the Flask application, who is anonymous unless `role` is given."""

    def __init__(self, app, role=None, name=None):
        self.test_client, self._upload_queue = app.test_client(), app.extensions["upload_queue"]
        if role:
            self.link = create_login_link(app.extensions["course"].gradebook, User(role, name), "http://localhost")
            assert self.post("/sign-in", link=self.link).status_code == 303

    def get(self, path):
        return self.test_client.get(path)

    def post(self, path, **form):
        return self.test_client.post(path, data={"csrf_token": parse_csrf_token(self.get("/sign-in").text), **form})

    def upload_file(self, content, **form):
        """Return the receipt page once the upload is graded, or the error response."""
        response = self.post(STUDENT_URL, file=(io.BytesIO(content), "submission.ipynb"), **form)
        if response.status_code != 303:
            return response
        self._upload_queue.wait_for_result(int(response.location.rpartition("/")[2]), 120)
        return self.get(response.location)


@contextlib.contextmanager
def start_portal(course_root):
    """Run `goodfit serve`, and yield its process and its URL. Its stderr is appended to portal.log."""
    with (course_root / "portal.log").open("ab") as log_file:
        command = [BIN_DIRECTORY / "goodfit", "serve", "--port", "0"]
        server = subprocess.Popen(command, cwd=course_root, stdout=subprocess.PIPE, stderr=log_file, text=True)
    with server:
        try:
            matches = (re.search(r"http://127\.0\.0\.1:\d+", line) for line in server.stdout)
            yield server, next(filter(None, matches))[0]
        finally:
            server.terminate()


class HttpClient:
    """A signed-in user of a running server."""

    def __init__(self, portal_url, link):
        self.portal_url, self._session = portal_url, requests.Session()
        self._session.trust_env = False
        self._csrf_token = parse_csrf_token(self.get("/sign-in").text)
        self._csrf_token = parse_csrf_token(self.post("/sign-in", link=link).text)

    def get(self, path):
        return self._session.get(self.portal_url + path, timeout=60)

    def post(self, path, files=None, allow_redirects=True, **form):
        data = {"csrf_token": self._csrf_token, **form}
        return self._session.post(
            self.portal_url + path, data, files=files, allow_redirects=allow_redirects, timeout=60
        )

    def upload_file(self, assignment_name, content, **options):
        return self.post(f"/assignments/{assignment_name}", {"file": ("submission.ipynb", content)}, **options)
