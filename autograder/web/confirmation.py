"""Asks staff to confirm a consequence before a form takes effect."""

import hashlib
from collections.abc import Callable
from typing import TypeVar

from flask import abort, make_response, render_template, request

from autograder.errors import ConfirmationRequiredError

Result = TypeVar("Result")
_DIGEST_FIELD = "confirmed_digest"


def run_with_confirmation(operation: Callable[..., Result], cancel_url: str) -> Result:
    """Return `operation(is_confirmed=...)`, or abort with a page that submits the same form again to confirm it."""
    try:
        return operation(is_confirmed=False)
    except ConfirmationRequiredError as error:
        messages = [str(error)]
    if not has_confirmed(messages):
        fields = request.form.to_dict() | build_confirmation_fields(messages)
        page = render_template("staff/confirmation.html", message=messages[0], fields=fields, cancel_url=cancel_url)
        abort(make_response(page))
    return operation(is_confirmed=True)


def build_confirmation_fields(messages: list[str]) -> dict[str, str]:
    """Return the hidden fields with which a form confirms exactly these messages."""
    return {_DIGEST_FIELD: hashlib.sha256(repr(messages).encode()).hexdigest()}


def has_confirmed(messages: list[str]) -> bool:
    """Return True if the request confirms `messages`. It does not if they changed while its page was open."""
    return request.form.get(_DIGEST_FIELD) == build_confirmation_fields(messages)[_DIGEST_FIELD]
