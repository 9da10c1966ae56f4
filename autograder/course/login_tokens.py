"""Sign-in links for the portal. Only a token's hash is stored, so a link can be shown only when it is created."""

import hashlib
import secrets

from autograder.course.datetimes import get_current_time
from autograder.gradebook.models import User
from autograder.gradebook.repository import Gradebook


def hash_login_link(link: str) -> str:
    """Return the stored hash for a sign-in link, or for its token alone."""
    return hashlib.sha256(link.strip().rpartition("#")[2].encode()).hexdigest()


def create_login_link(gradebook: Gradebook, user: User, portal_url: str) -> str:
    """Revoke the user's link, and return a new one. The token is in the URL fragment, so no server log records it."""
    token = secrets.token_urlsafe(24)
    with gradebook.begin_transaction():
        gradebook.tokens.delete_tokens(user)
        gradebook.tokens.add_token(hash_login_link(token), user, get_current_time())
    return f"{portal_url.rstrip('/')}/sign-in#{token}"


def authenticate_token(gradebook: Gradebook, token_hash: str) -> User | None:
    """Return the token's user, or None if the token is revoked or its student is dropped."""
    user = gradebook.tokens.find_user(token_hash)
    is_dropped = user is not None and user.role == "student" and not gradebook.students.get_student(user.name).is_active
    return None if is_dropped else user
