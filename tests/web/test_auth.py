"""Sign-in links and session cookies."""

from autograder.web.app import create_app


def test_login_token_is_not_stored_in_plain_text(released_course, student):
    database_content = b"".join(path.read_bytes() for path in released_course.root.glob("gradebook.sqlite*"))
    assert b"bo@example.org" in database_content
    assert student.link.partition("#")[2].encode() not in database_content


def test_session_cookie_is_http_only_and_same_site(student):
    cookie = student.post("/sign-in", link=student.link).headers["Set-Cookie"]
    assert "HttpOnly" in cookie
    assert "SameSite=Lax" in cookie


def test_session_cookie_is_secure_with_https(released_course, app):
    https_app = create_app(released_course.course, app.extensions["upload_queue"], use_https=True)
    assert "Secure" in https_app.test_client().get("/sign-in").headers["Set-Cookie"]


def test_links_command_skips_students_who_have_a_link(released_course, student):
    lines = released_course.run_command("links").splitlines()
    assert [line.split(",")[0] for line in lines] == ["student_id", "0012", "s3"]


def test_revoking_a_link_ends_its_session_and_prevents_sign_in(released_course, student):
    released_course.run_command("links", "--student", "s2", "--revoke")
    assert student.get("/assignments/").status_code == 401
    assert student.post("/sign-in", link=student.link).status_code == 401
