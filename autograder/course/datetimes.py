"""Parses dates and times as people and LMSs write them."""

import re
import warnings
from datetime import UTC, date, datetime, time, tzinfo

from dateutil import parser, tz

_END_OF_DAY = time(23, 59, 59)
_FORMAT_HINT = "Write it as 2027-02-01 23:59"


def get_current_time() -> datetime:
    return datetime.now(UTC)


def parse_datetime(value: object, zone: tzinfo | None) -> datetime:
    """Return `value` in UTC. A date alone means the end of that day. Raise ValueError if `value` is ambiguous."""
    if isinstance(value, datetime):
        parsed = value
    elif isinstance(value, date):
        parsed = datetime.combine(value, _END_OF_DAY)
    else:
        parsed = _parse_text(str(value).strip())
    if parsed.tzinfo is None:
        if zone is None:
            raise ValueError(f'"{value}" needs a time zone. Set time_zone in course.toml, such as "Europe/London"')
        parsed = parsed.replace(tzinfo=zone)
    return parsed.astimezone(UTC)


def format_datetime(value: datetime, zone: tzinfo | None) -> str:
    return f"{value.astimezone(zone or UTC):%a %d %b %Y, %H:%M %Z}"


def _parse_text(text: str) -> datetime:
    if re.search(r"(UTC|GMT)\s*[+-]\d", text):  # dateutil gives these offsets the POSIX sign, which is reversed.
        text = re.sub(r"\s*(UTC|GMT)\s*(?=[+-])", " ", text)
    is_year_first = re.match(r"\d{4}", text) is not None
    # Two defaults reveal the fields that the text omits, and two day-month orders reveal an ambiguous date.
    options = [(datetime(2000, 1, 1, 23, 59, 59), False), (datetime(2004, 3, 3), not is_year_first)]
    try:
        with warnings.catch_warnings(action="error", category=parser.UnknownTimezoneWarning):
            end_of_day, start_of_day = (
                parser.parse(text, default=default, dayfirst=is_day_first, tzinfos={"UTC": tz.UTC})
                for default, is_day_first in options
            )
    except (ValueError, OverflowError, parser.UnknownTimezoneWarning):
        raise ValueError(f'"{text}" is not a date and time that can be read. {_FORMAT_HINT}') from None
    if end_of_day.date() != start_of_day.date():
        raise ValueError(f'"{text}" could mean more than one day. {_FORMAT_HINT}')
    has_time = end_of_day.hour == start_of_day.hour
    return start_of_day if has_time else end_of_day
