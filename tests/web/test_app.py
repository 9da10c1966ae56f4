"""Settings, forms and templates that all the portal's pages share."""

import pytest
from flask import render_template_string
from jinja2 import UndefinedError

from tests.web.clients import STAFF_URL


def test_settings_edit_is_visible_to_the_next_request(released_course, student):
    assert "Regression" in student.get("/assignments/").text
    released_course.edit_file("course.toml", 'title = "Regression"', 'title = "Linear Models"')
    assert "Linear Models" in student.get("/assignments/").text


@pytest.mark.parametrize(
    ("path", "form", "field_name"),
    [
        ("publish", {"published": "maybe"}, "published"),
        ("export", {"to": "pdf"}, "to"),
        ("students/s2", {"kind": "bonus", "value": "1", "reason": "Test"}, "kind"),
        ("students/s2", {"kind": "override", "value": "1", "reason": "Test", "submission_id": "x"}, "submission_id"),
    ],
)
def test_invalid_form_gets_status_400(staff, path, form, field_name):
    response = staff.post(f"{STAFF_URL}/{path}", **form)
    assert response.status_code == 400
    assert f"The form has an invalid {field_name}." in response.text


def test_undefined_template_variable_raises_an_error(app):
    with app.test_request_context(), pytest.raises(UndefinedError):
        render_template_string("{{ undefined_name }}")
