"""Authentication and authorization. A view that declares no access rule is closed to everyone."""

import secrets
from collections.abc import Callable
from typing import Any, TypeVar

from flask import abort, current_app, g, request, session

from autograder.course.datetimes import get_current_time
from autograder.course.login_tokens import authenticate_token
from autograder.course.permissions import Permission, has_permission
from autograder.gradebook.models import User
from autograder.web.context import get_course

View = TypeVar("View", bound=Callable[..., Any])
_TOKEN_HASH_KEY, _SESSION_ID_KEY = "link", "id"


def require_permission(permission: Permission) -> Callable[[View], View]:
    def decorate_view(view: View) -> View:
        vars(view)["required_permission"] = permission
        return view

    return decorate_view


def allow_anonymous(view: View) -> View:
    vars(view)["allows_anonymous"] = True
    return view


def start_session(token_hash: str) -> None:
    """Sign the token's user in. The session keeps the token's hash, so revoking the token ends the session."""
    if g.user is not None and session[_TOKEN_HASH_KEY] == token_hash:
        session.modified = True  # Signing the cookie again extends its lifetime.
        return
    end_session()
    session.update({_TOKEN_HASH_KEY: token_hash, _SESSION_ID_KEY: secrets.token_urlsafe(16)})
    # All sessions of one link share a CSRF secret, so an open form stays valid when its user signs in again.
    session[current_app.config["WTF_CSRF_FIELD_NAME"]] = get_course().derive_key("csrf", token_hash)


def end_session() -> None:
    """Sign out, so that any copy of the session's cookie is refused. The user's other sessions continue."""
    if g.user is not None:
        get_course().gradebook.sessions.end_session(session[_SESSION_ID_KEY], get_current_time())
    session.clear()


def authorize_request() -> None:
    """Set `g.user`, and abort unless that user may use the requested view."""
    g.user = _authenticate_session()
    view = current_app.view_functions.get(request.endpoint or "")
    if request.routing_exception or getattr(view, "allows_anonymous", False):
        return
    if g.user is None:
        abort(401, "You are not signed in. Open the personal link that the course staff sent you.")
    permission = getattr(view, "required_permission", None)
    if permission is None or not has_permission(g.user, permission):
        abort(403, "You do not have permission to open this page.")


def _authenticate_session() -> User | None:
    gradebook = get_course().gradebook
    if _SESSION_ID_KEY not in session or gradebook.sessions.is_ended(session[_SESSION_ID_KEY]):
        return None
    return authenticate_token(gradebook, session[_TOKEN_HASH_KEY])
