"""Builds the Flask application."""

from datetime import timedelta
from pathlib import Path

from flask import Flask, Response, current_app, g, request
from flask_wtf.csrf import CSRFProtect
from jinja2 import ChoiceLoader, FileSystemLoader, PackageLoader, StrictUndefined

from autograder.course.datetimes import format_datetime
from autograder.course.directory import Course
from autograder.kit.base import MEGABYTE
from autograder.reports.rendering import TEMPLATE_DIRECTORY, TEMPLATE_FILTERS
from autograder.web.access import allow_anonymous, authorize_request
from autograder.web.context import get_course, list_settings_warnings
from autograder.web.errors import register_error_handlers
from autograder.web.views import auth, export, manual_grading, staff, student
from autograder.workflows.login_links import RecentLinkTables
from autograder.workflows.upload_queue import UploadQueue

# These are defaults. A view, or a blueprint's `after_request` function, may set its own value.
_SECURITY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'self'; script-src 'self'; form-action 'self'; frame-ancestors 'none'; "
        "base-uri 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_FORM_OVERHEAD_BYTES = 64 * 1024


def create_app(course: Course, upload_queue: UploadQueue, *, use_https: bool = False) -> Flask:
    app = Flask(__name__)
    app.extensions.update(course=course, upload_queue=upload_queue, recent_link_tables=RecentLinkTables())
    app.config.update(
        SECRET_KEY=course.derive_key("portal"),
        SESSION_COOKIE_NAME=f"{'__Host-' * use_https}goodfit-{course.derive_key('cookie')[:8]}",
        SESSION_COOKIE_SECURE=use_https,
        SESSION_COOKIE_SAMESITE="Lax",
        PERMANENT_SESSION_LIFETIME=timedelta(days=14),
        WTF_CSRF_TIME_LIMIT=None,  # A page that was left open must still upload at the deadline.
    )
    app.jinja_env.loader = ChoiceLoader([PackageLoader("autograder.web"), FileSystemLoader(TEMPLATE_DIRECTORY)])
    app.jinja_env.undefined = StrictUndefined
    app.jinja_env.filters.update(
        TEMPLATE_FILTERS, datetime=lambda value: format_datetime(value, get_course().settings.zone)
    )
    app.context_processor(_build_template_context)
    app.before_request(authorize_request)
    app.before_request(_limit_request_size)
    app.after_request(_add_security_headers)
    app.add_url_rule("/styles.css", view_func=send_stylesheet)
    allow_anonymous(app.view_functions["static"])
    CSRFProtect(app)
    for module in (auth, student, staff, manual_grading, export):
        app.register_blueprint(module.blueprint)
    register_error_handlers(app)
    return app


def get_max_request_bytes(course: Course) -> int:
    return int(course.settings.limits.file_mb * MEGABYTE) + _FORM_OVERHEAD_BYTES


@allow_anonymous
def send_stylesheet() -> Response:
    paths = (TEMPLATE_DIRECTORY / "style.css", Path(current_app.root_path) / "static" / "portal.css")
    content = b"".join(path.read_bytes() for path in paths)
    return Response(content, mimetype="text/css", headers={"Cache-Control": "max-age=600"})


def _is_staff_request() -> bool:
    return g.get("user") is not None and g.user.role == "staff"


def _build_template_context() -> dict[str, object]:
    return {
        "course_title": get_course().settings.title,
        "user": g.get("user"),
        "settings_warnings": list_settings_warnings() if _is_staff_request() else [],
    }


def _limit_request_size() -> None:
    request.max_content_length = get_max_request_bytes(get_course())
    if _is_staff_request():  # The export's second step has the LMS's sheet in a hidden field.
        request.max_form_memory_size = request.max_content_length


def _add_security_headers(response: Response) -> Response:
    for name, value in _SECURITY_HEADERS.items():
        response.headers.setdefault(name, value)
    if current_app.config["SESSION_COOKIE_SECURE"]:
        response.headers["Strict-Transport-Security"] = "max-age=31536000"
    return response
