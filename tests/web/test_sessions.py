"""Signing in again, signing out, and repeated requests for links."""

import csv
import io
from concurrent.futures import ThreadPoolExecutor

from autograder.workflows import login_links
from tests.helpers import CORRECT_NOTEBOOK
from tests.web.clients import STUDENT_URL, AppClient, parse_csrf_token


def copy_session(app, client):
    cookie_name, copy = app.config["SESSION_COOKIE_NAME"], AppClient(app)
    copy.test_client.set_cookie(cookie_name, client.test_client.get_cookie(cookie_name).value)
    return copy


def submit_open_form(client, page):
    form = {"csrf_token": parse_csrf_token(page), "file": (io.BytesIO(CORRECT_NOTEBOOK), "submission.ipynb")}
    return client.test_client.post(STUDENT_URL, data=form)


def parse_links(response):
    return {row["student_id"]: row["link"] for row in csv.DictReader(response.text.splitlines())}


def test_open_form_works_after_the_link_is_opened_again(student):
    page = student.get(STUDENT_URL).text
    student.post("/sign-in", link=student.link)
    assert submit_open_form(student, page).status_code == 303


def test_open_form_works_after_signing_out_and_in(student):
    page = student.get(STUDENT_URL).text
    student.post("/sign-out")
    student.post("/sign-in", link=student.link)
    assert submit_open_form(student, page).status_code == 303


def test_open_form_is_refused_after_another_student_signs_in(app, student):
    page = student.get(STUDENT_URL).text
    student.post("/sign-in", link=AppClient(app, "student", "s3").link)
    assert submit_open_form(student, page).status_code == 400


def test_copied_cookie_is_refused_after_sign_out(app, student):
    copy = copy_session(app, student)
    assert copy.get(STUDENT_URL).status_code == 200
    student.post("/sign-in", link=student.link)
    student.post("/sign-out")
    assert copy.get(STUDENT_URL).status_code == 401


def test_sign_out_does_not_end_the_session_on_another_device(app, student):
    other_device = AppClient(app)
    other_device.post("/sign-in", link=student.link)
    student.post("/sign-out")
    assert other_device.get(STUDENT_URL).status_code == 200


def test_double_click_on_create_links_returns_working_links_twice(app, staff):
    with ThreadPoolExecutor() as pool:
        clients = [staff, copy_session(app, staff)]
        first, second = map(parse_links, pool.map(lambda client: client.post("/staff/links"), clients))
    assert first == second
    assert [AppClient(app).post("/sign-in", link=link).status_code for link in second.values()] == [303] * 3


def test_double_click_for_one_student_does_not_revoke_the_first_link(staff, monkeypatch):
    monkeypatch.setattr(login_links, "_STUDENT_TABLE_SECONDS", 3600)
    assert staff.post("/staff/links", student="s2").text == staff.post("/staff/links", student="s2").text


def test_later_request_for_one_student_replaces_their_link(app, staff, monkeypatch):
    monkeypatch.setattr(login_links, "_STUDENT_TABLE_SECONDS", 0)
    first_link = parse_links(staff.post("/staff/links", student="s2"))["s2"]
    staff.post("/staff/links", student="s2")
    assert AppClient(app).post("/sign-in", link=first_link).status_code == 401


def test_revoked_link_is_not_returned_again(app, staff):
    staff.post("/staff/links", student="s2")
    staff.post("/staff/links", student="s2", revoke="")
    link = parse_links(staff.post("/staff/links", student="s2"))["s2"]
    assert AppClient(app).post("/sign-in", link=link).status_code == 303


def test_other_staff_get_the_reason_and_not_an_empty_table(app, staff):
    staff.post("/staff/links")
    assert "No student is without a link" in AppClient(app, "staff", "Other TA").post("/staff/links").text
