"""Parses course.toml."""

import difflib
import re
import tomllib
from datetime import datetime
from functools import lru_cache
from typing import Annotated, Any, Literal
from zoneinfo import ZoneInfo, available_timezones

from pydantic import BeforeValidator, Field, ValidationError

from autograder.course.datetimes import parse_datetime
from autograder.errors import GoodfitError
from autograder.kit.base import FrozenModel
from autograder.kit.notebooks import UnreadableFileError
from autograder.kit.protocol import Limits
from autograder.utils.encoding import decode_text

_FORMAT_VERSION = 1
Percent = Annotated[
    float, BeforeValidator(lambda value: value.strip(" %") if isinstance(value, str) else value), Field(ge=0, le=100)
]
AttemptRule = Annotated[Literal["last", "first", "best"], BeforeValidator(lambda value: str(value).strip().lower())]

SETTINGS_TEMPLATE = """\
format = 1
title = "Regression"
# time_zone = "Europe/London"   # Required once there are due dates.

[policy]
attempt = "last"           # Which submission counts: "last", "first" or "best".
late_percent_per_day = 0   # Of the assignment's points, for each day or part of one.
grace_minutes = 0
canvas_late_percent = 0    # For submissions that Canvas labels LATE. Canvas may apply its own penalty too.
typed_in_percent = 0       # Of an answer's points, when it is correct but hardcoded.
marked_attempts = 0        # On the portal, how many uploads get early feedback, before it is published.

# An assignment can have a due date, and its own value for anything under [policy].
# [assignments.penguins]
# due = 2027-02-01 23:59:00

[limits]
cell_seconds = 10
submission_seconds = 60
memory_mb = 2048
written_mb = 100
file_mb = 50
"""


class Policy(FrozenModel):
    """The `[policy]` table, or one `[assignments.NAME]` table. The field names are the file's keys."""

    due: datetime | None = None
    attempt: AttemptRule = "last"
    late_percent_per_day: Percent = 0
    grace_minutes: Annotated[float, Field(ge=0, le=100_000)] = 0
    canvas_late_percent: Percent = 0
    typed_in_percent: Percent = 0
    marked_attempts: Annotated[int, Field(ge=0)] = 0


class Settings(FrozenModel):
    format: Literal[1] = 1
    title: str = "Regression"
    time_zone: str | None = None
    limits: Limits = Limits()
    policy: Policy = Policy()
    assignments: dict[str, Policy] = Field(default_factory=dict)

    @property
    def zone(self) -> ZoneInfo | None:
        return ZoneInfo(self.time_zone) if self.time_zone else None

    def get_policy(self, assignment_name: str) -> Policy:
        """Return the course's policy with the assignment's own settings applied."""
        overrides = self.assignments.get(normalize_key(assignment_name))
        return self.policy.model_copy(update=overrides.model_dump(exclude_unset=True)) if overrides else self.policy


def normalize_key(text: str) -> str:
    return re.sub(r"[\s-]+", "_", text.strip().lower())


@lru_cache(maxsize=4)
def parse_settings(content: bytes) -> Settings:
    try:
        table = _normalize_keys(tomllib.loads(decode_text(content).replace("\r\n", "\n").replace("\r", "\n")))
        if not table:
            raise ValueError("it is empty. Restore it, since it holds the deadlines, or write `format = 1` in it")
        if isinstance(table.get("format"), int) and table["format"] > _FORMAT_VERSION:
            raise ValueError(f"it has format {table['format']}, from a newer goodfit. Upgrade goodfit")
        zone = _resolve_time_zone(table["time_zone"]) if "time_zone" in table else None
        if zone is not None:
            table["time_zone"] = zone.key
        assignments = table.get("assignments")
        for policy in (table.get("policy"), *(assignments.values() if isinstance(assignments, dict) else ())):
            if isinstance(policy, dict) and "due" in policy:
                policy["due"] = parse_datetime(policy["due"], zone)
        return Settings.model_validate(table)
    except ValidationError as error:
        raise GoodfitError(f"course.toml: {_describe_validation_error(error.errors()[0])}.") from None
    except tomllib.TOMLDecodeError as error:
        raise GoodfitError(
            f'course.toml: {error}. Text and dates go in straight quotes, as in due = "2027-02-01 23:59".'
        ) from None
    except (UnreadableFileError, ValueError) as error:
        raise GoodfitError(f"course.toml: {error}.") from None


def _normalize_keys(table: dict[str, Any]) -> dict[str, Any]:
    normalized = {
        normalize_key(key): _normalize_keys(value) if isinstance(value, dict) else value for key, value in table.items()
    }
    if len(normalized) < len(table):
        raise ValueError(f"one of {', '.join(table)} is given twice, in different spellings. Remove one")
    return normalized


def _resolve_time_zone(name: Any) -> ZoneInfo:
    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, TypeError, OSError):
        known_names = {normalize_key(known_name): known_name for known_name in available_timezones()}
    if normalize_key(str(name)) not in known_names:
        raise ValueError(f'time_zone "{name}" is not known. Use a name such as "America/New_York"')
    return ZoneInfo(known_names[normalize_key(name)])


def _describe_validation_error(error: Any) -> str:
    key_path = ".".join(map(str, error["loc"]))
    if error["type"] != "extra_forbidden":
        return f"{key_path} is {error['input']!r}. {error['msg']}"
    headings = dict.fromkeys(Settings.model_fields, "no heading") | dict.fromkeys(Policy.model_fields, "[policy]")
    headings |= dict.fromkeys(Limits.model_fields, "[limits]")
    suggestions = difflib.get_close_matches(str(error["loc"][-1]), headings, 1)
    hint = f". Did you mean {suggestions[0]}, which goes under {headings[suggestions[0]]}" if suggestions else ""
    return f"{key_path} is not a setting{hint}"
