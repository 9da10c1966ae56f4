"""Signing in and out."""

from flask import Blueprint, abort, g, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from autograder.course.login_tokens import authenticate_token, hash_login_link
from autograder.web.access import allow_anonymous, end_session, start_session
from autograder.web.context import get_course
from autograder.web.forms import SignInForm, parse_form

blueprint = Blueprint("auth", __name__)


@blueprint.get("/")
@allow_anonymous
def redirect_to_home() -> ResponseReturnValue:
    return redirect(url_for(f"{g.user.role}.show_home" if g.user else ".show_sign_in_form"))


@blueprint.get("/sign-in")
@allow_anonymous
def show_sign_in_form() -> str:
    return render_template("auth/sign_in.html")


@blueprint.post("/sign-in")
@allow_anonymous
def sign_in() -> ResponseReturnValue:
    token_hash = hash_login_link(parse_form(SignInForm).link.data or "")
    if authenticate_token(get_course().gradebook, token_hash) is None:
        abort(401, "That link does not work. It may have been replaced: ask the course staff for a new one.")
    start_session(token_hash)
    return redirect(url_for(".redirect_to_home"), 303)


@blueprint.post("/sign-out")
@allow_anonymous
def sign_out() -> ResponseReturnValue:
    end_session()
    return redirect(url_for(".show_sign_in_form"), 303)
