"""Authorization of every route."""

import re

from autograder.workflows.demo_data import convert_script_to_notebook
from tests.helpers import append_cell_to_solution, extract_zip
from tests.web.clients import STAFF_URL, STUDENT_URL, AppClient, add_written_question

# These are independent of the views' decorators, so that a wrong decorator fails the test.
PUBLIC_ENDPOINTS = {"static", "send_stylesheet", "auth.redirect_to_home", "auth.show_sign_in_form", "auth.sign_in"}
ROLE_BY_BLUEPRINT = {"student": "student", "staff": "staff", "manual_grading": "staff", "export": "staff"}
ROUTE_ARGUMENTS = {
    "name": "quadratic",
    "student_id": "s2",
    "submission_id": 1,
    "file_index": 0,
    "question_name": "reflection",
    "filename": "portal.js",
}
PRIVATE_TEXT = re.compile("private|Núñez".encode())


def create_clients(app):
    return {
        "anonymous": AppClient(app),
        "student": AppClient(app, "student", "s3"),
        "staff": AppClient(app, "staff", "TA"),
    }


def assert_route_is_protected(client, role, rule, path):
    response = client.post(path) if "POST" in rule.methods else client.get(path)
    if rule.endpoint not in PUBLIC_ENDPOINTS and ROLE_BY_BLUEPRINT[rule.endpoint.partition(".")[0]] != role:
        assert response.status_code == (401 if role == "anonymous" else 403), (role, path)
    elif rule.endpoint == "student.show_submission":  # The submission is another student's.
        assert response.status_code == 404
    elif "GET" in rule.methods:
        assert response.status_code in (200, 302), (role, path)
    if "POST" in rule.methods:
        assert client.test_client.post(path).status_code in (400, 401, 403), f"{path} needs no CSRF token"
    assert "default-src 'none'" in response.headers["Content-Security-Policy"], path
    if role != "staff" and response.mimetype == "text/html":
        assert not PRIVATE_TEXT.search(response.data), (role, path)
    if b"<script>private" in response.data:
        assert "attachment" in response.headers["Content-Disposition"], path


def test_every_route_is_restricted_to_its_role(released_course, app, student):
    add_written_question(released_course)
    code = append_cell_to_solution("quadratic", "reflection = '<script>private</script>'")
    student.upload_file(convert_script_to_notebook(code))
    clients = create_clients(app)
    rules = [rule for rule in app.url_map.iter_rules() if rule.endpoint != "auth.sign_out"]
    assert len(rules) > 18
    for rule in rules:
        path = app.url_map.bind("").build(rule.endpoint, {name: ROUTE_ARGUMENTS[name] for name in rule.arguments})
        for role, client in clients.items():
            assert_route_is_protected(client, role, rule, path)
    assert "&lt;script&gt;private" in clients["staff"].get(f"{STAFF_URL}/marking/reflection").text


def test_student_downloads_their_own_handout(released_course, app):
    content = AppClient(app, "student", "s3").get(f"{STUDENT_URL}/handout").data
    assert extract_zip(content) == extract_zip(released_course.course.get_handout_path("quadratic", "s3"))


def test_view_without_an_access_rule_is_refused_to_everyone(app):
    app.add_url_rule("/undeclared", "undeclared", lambda: "content")
    status_codes = {role: client.get("/undeclared").status_code for role, client in create_clients(app).items()}
    assert status_codes == {"anonymous": 401, "student": 403, "staff": 403}
