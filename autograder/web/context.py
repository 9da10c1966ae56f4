"""The course, the upload queue and the user of the current request."""

import io

from flask import Response, current_app, g, send_file

from autograder.course.directory import Course
from autograder.gradebook.models import User
from autograder.workflows.upload_queue import UploadQueue


def get_course() -> Course:
    """Return the course with its last valid settings, which stay the same for the rest of the request."""
    if "course" not in g:
        g.course = get_upload_queue().course_reloader.load_course()
    return g.course


def list_settings_warnings() -> list[str]:
    """Return what is wrong with course.toml, for staff."""
    warnings = [
        f"course.toml: [assignments.{key}] names no assignment of this course, so its settings have no effect."
        for key in get_course().list_unknown_assignment_settings()
    ]
    if message := get_upload_queue().course_reloader.error_message:
        warnings.append(f"{message} The portal uses the last valid settings until this is fixed.")
    return warnings


def get_upload_queue() -> UploadQueue:
    return current_app.extensions["upload_queue"]


def get_current_user() -> User:
    return g.user


def send_download(content: bytes, file_name: str) -> Response:
    """Send an attachment, so that a browser never renders the content in the portal's origin."""
    return send_file(io.BytesIO(content), "application/octet-stream", as_attachment=True, download_name=file_name)
