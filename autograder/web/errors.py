"""The portal's error pages."""

from flask import Flask, render_template
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from autograder.course.student_access import MIN_UPLOAD_INTERVAL, RateLimitError
from autograder.errors import GoodfitError
from autograder.web.context import get_course


def register_error_handlers(app: Flask) -> None:
    app.register_error_handler(HTTPException, _handle_http_error)
    app.register_error_handler(RequestEntityTooLarge, _handle_oversized_request)
    app.register_error_handler(CSRFError, _handle_csrf_error)
    app.register_error_handler(GoodfitError, _handle_goodfit_error)
    app.register_error_handler(RateLimitError, _handle_rate_limit_error)


def _render_message(heading: str, message: str | None) -> str:
    return render_template("message.html", heading=heading, message=message)


def _handle_http_error(error: HTTPException) -> ResponseReturnValue:
    return _render_message(error.name, error.description), error.code or 500


def _handle_oversized_request(error: RequestEntityTooLarge) -> ResponseReturnValue:
    limit_mb = get_course().settings.limits.file_mb
    message = (
        f"The file was not accepted: the limit is {limit_mb:g} MB. Clear the notebook's outputs, and save it again."
    )
    return _render_message("Too large", message), 413


def _handle_csrf_error(error: CSRFError) -> ResponseReturnValue:
    return _render_message("Not done", "That form was out of date. Go back, reload the page and try again."), 400


def _handle_goodfit_error(error: GoodfitError) -> ResponseReturnValue:
    return _render_message("Not done", str(error)), 400


def _handle_rate_limit_error(error: RateLimitError) -> ResponseReturnValue:
    return _render_message("Not done", str(error)), 429, {"Retry-After": str(MIN_UPLOAD_INTERVAL.seconds)}
