"""The reference pages agree with the source code."""

import re

import griffe
import pytest
import typer.main

from autograder import checks
from autograder.cli.main import app
from autograder.course.settings import Policy
from autograder.kit.protocol import Limits
from docs import generate_api
from shared import reference
from tests.helpers import PROJECT_ROOT

REFERENCE_DIRECTORY = PROJECT_ROOT / "docs" / "reference"
COMMANDS = typer.main.get_command(app).commands
parametrize_pages = pytest.mark.parametrize("page", generate_api.PAGES, ids=lambda page: page.file_name)


def read_page(relative_path):
    return (REFERENCE_DIRECTORY / relative_path).read_text("utf-8")


@parametrize_pages
def test_api_page_is_current(page):
    assert read_page(f"api/{page.file_name}") == generate_api.render_page(page), "Run `make docs`."


@parametrize_pages
def test_every_public_name_has_a_docstring(page):
    assert generate_api.list_undocumented_names(page) == []


def test_missing_docstrings_are_detected(monkeypatch):
    source = 'LIMIT = 1\ndef _helper(): ...\nclass Fit:\n    """A fit."""\n    def predict(self): ...\n'
    with griffe.temporary_visited_module(source, module_name="example") as module:
        monkeypatch.setattr(generate_api, "load_packages", lambda: {"example": module})
        page = generate_api.Page("example.md", "Example", "", ("example",))
        assert generate_api.list_undocumented_names(page) == ["example.Fit.predict", "example.LIMIT"]


@pytest.mark.parametrize(("module", "file_name"), [(checks, "checks.md"), (reference, "shared.md")])
def test_api_page_has_a_heading_for_every_export(module, file_name):
    headings = re.findall(r"^## `(\w+)`", read_page(f"api/{file_name}"), re.MULTILINE)
    assert set(module.__all__) - set(headings) == set()


@pytest.mark.parametrize("command_name", COMMANDS)
def test_command_table_lists_the_options_of_each_command(command_name):
    row = re.search(rf"^\| `{command_name}\b.*", read_page("commands.md"), re.MULTILINE)[0]
    options = {name for parameter in COMMANDS[command_name].params for name in parameter.opts if name.startswith("--")}
    assert set(re.findall(r"--[\w-]+", row)) == options


@pytest.mark.parametrize("setting_name", [*Policy.model_fields, *Limits.model_fields])
def test_settings_page_lists_each_setting(setting_name):
    assert f"| `{setting_name}` |" in read_page("settings.md")
