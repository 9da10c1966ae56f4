"""Parsing course.toml."""

from datetime import UTC, datetime

import pytest

from autograder.course.settings import parse_settings
from autograder.errors import GoodfitError


@pytest.mark.parametrize(
    "toml_value",
    [
        "2027-02-01 23:59:00",
        "2027-02-01",
        "2027-02-02T04:59:00Z",
        '"2027-02-01 23:59"',
        '"2027/02/01"',
        '"1 Feb 2027, 11:59 pm"',
        '"Monday, February 1st 2027"',
        '"2027-02-01 23:59 UTC-5"',
    ],
)
def test_due_date_is_parsed_from_common_formats(toml_value):
    settings = parse_settings(f'time_zone = "America/New_York"\n[assignments.a]\ndue = {toml_value}'.encode())
    assert settings.get_policy("a").due.replace(second=0) == datetime(2027, 2, 2, 4, 59, tzinfo=UTC)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_settings_accept_any_letter_case_and_common_encodings(encoding):
    text = (
        'Title = "Régression"\r\nTime-Zone = "europe/london"\r\n[Policy]\r\nAttempt = "Best"\r\n[Assignments.A]\r\n'
        'Late_Percent_Per_Day = "10%"\r\n'
    )
    settings = parse_settings(text.encode(encoding))
    assert settings.title == "Régression"
    assert settings.time_zone == "Europe/London"
    assert settings.get_policy("a").attempt == "best"
    assert settings.get_policy("a").late_percent_per_day == 10


@pytest.mark.parametrize(
    ("text", "expected_message"),
    [
        ('time_zone = "UTC"\n[assignments.a]\ndue = "01/02/2027"', "more than one day"),
        ('time_zone = "UTC"\n[assignments.a]\ndue = "1 Feb"', "more than one day"),
        ('time_zone = "UTC"\n[assignments.a]\ndue = "soon"', "not a date"),
        ("[assignments.a]\ndue = 2027-02-01", "needs a time zone"),
        ('time_zone = "Mars"', "is not known"),
        ("[limits]\ncell_second = 3", "Did you mean cell_seconds"),
        ("[policy]\nlate_percent_per_day = 200", "late_percent_per_day is 200"),
        ("title = Regression", "line 1"),
        ("format = 2", "newer goodfit"),
    ],
)
def test_invalid_setting_raises_error_with_the_cause(text, expected_message):
    with pytest.raises(GoodfitError, match=expected_message):
        parse_settings(text.encode())


def test_empty_settings_file_is_refused(released_course):
    released_course.write_file("course.toml", "\n")
    with pytest.raises(GoodfitError, match="it is empty"):
        released_course.run_command("grade", "quadratic")
