"""The template environment and its filters. All text is escaped unless it is Markup."""

import re
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from autograder.utils.text import format_score

TEMPLATE_DIRECTORY = Path(__file__).with_name("templates")


def format_inline_code(text: str) -> Markup:
    """Escape `text`, and convert each span in backticks to a <code> element."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(text))))


TEMPLATE_FILTERS = {"inline_code": format_inline_code, "score": format_score}


def render_report_template(template_name: str, **values: object) -> Markup:
    return Markup(_get_environment().get_template(template_name).render(values))


@cache
def _get_environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(TEMPLATE_DIRECTORY),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(TEMPLATE_FILTERS)
    return environment
