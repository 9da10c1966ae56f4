from datetime import timedelta

import pytest

from autograder.course import student_access
from autograder.web.app import create_app
from autograder.workflows.upload_queue import UploadQueue
from tests.web.clients import AppClient


@pytest.fixture
def app(released_course, sandbox, monkeypatch):
    """The portal of `released_course`, with no rate limit on uploads."""
    monkeypatch.setattr(student_access, "MIN_UPLOAD_INTERVAL", timedelta(0))
    course = released_course.course
    with UploadQueue(course, sandbox, 2) as upload_queue:
        yield create_app(course, upload_queue)


@pytest.fixture
def student(app):
    return AppClient(app, "student", "s2")


@pytest.fixture
def staff(app):
    return AppClient(app, "staff", "TA")
