"""Generates the pages in docs/reference/api from the Google-style docstrings of the public API.

Run it with `make docs`. It parses the source files, and imports none of them.
"""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import griffe

PROJECT_ROOT = Path(__file__).parents[1]
OUTPUT_DIRECTORY = PROJECT_ROOT / "docs" / "reference" / "api"
_HEADER = "<!-- Generated from the docstrings by `make docs`. Do not edit. -->"
_MAX_SIGNATURE_LENGTH = 100
# The other members of these classes, and of the plot layers, are internal to the grader.
_DOCUMENTED_MEMBERS = {
    "autograder.checks.scheme.Step": ("mistake", "watch_for", "also_right", "follow_through"),
    "autograder.checks.scheme.Mistake": ("about",),
}

Definition = griffe.Object | griffe.Alias


@dataclass(frozen=True)
class Page:
    """One output file. Each of `paths` is a module, which stands for all its public names, or one object."""

    file_name: str
    title: str
    introduction: str
    paths: tuple[str, ...]


PAGES = (
    Page(
        "checks.md",
        "autograder.checks",
        "The decorators and plot layers that an assignment's `checks.py` imports. `Step` and `Mistake` are the objects "
        "that the decorators return. [Write an assignment](../../how-to/write-an-assignment.md) has a full example.\n\n"
        "A decorated function returns an expected value. Each of its parameters names an input: a data file "
        "(`points.csv` is `points_csv`), a step, an earlier question, or one of the generator's facts. The first "
        "paragraph of a question's docstring is its prompt, and any other paragraphs are a hint that is shown with a "
        "wrong answer. Students read both, so never put an expected value in them.",
        ("autograder.checks", "autograder.checks.scheme.Step", "autograder.checks.scheme.Mistake"),
    ),
    Page(
        "common.md",
        "autograder.checks.common",
        "Mistakes and plots that many regression assignments share. Add a mistake to a step or question with "
        "[`watch_for`](checks.md#stepwatch_for). A mistake's parameter `right` receives the expected value of that "
        "step. A parameter `fit` requires a step named `fit`, unless [`about`](checks.md#mistakeabout) rebinds it.",
        ("autograder.checks.common",),
    ),
    Page(
        "variants.md",
        "autograder.variants",
        "What an assignment's `variant.py` imports. `Draw` is in `autograder.variants`, and the functions are in "
        "`autograder.variants.noise`.",
        ("autograder.variants", "autograder.variants.noise"),
    ),
    Page(
        "shared.md",
        "shared.reference and shared.penguins",
        "The fits and diagnostics from which checks compute expected values. `load_penguins` is in `shared.penguins`, "
        "and every other name is in `shared.reference`.\n\n"
        "The Palmer penguins data are CC0. They were collected by Gorman, Williams and Fraser (2014), "
        "doi:10.1371/journal.pone.0090081, and packaged by Horst, Hill and Gorman (2020), doi:10.5281/zenodo.3960218.",
        ("shared.reference", "shared.penguins"),
    ),
)


@cache
def load_packages() -> griffe.ModulesCollection:
    loader = griffe.GriffeLoader(search_paths=[PROJECT_ROOT], docstring_parser="google", allow_inspection=False)
    for package_name in ("autograder", "shared"):
        loader.load(package_name)
    return loader.modules_collection


def list_definitions(page: Page) -> list[Definition]:
    """Return the page's top-level objects: each module's `__all__`, or else its own names without an underscore."""
    definitions: list[Definition] = []
    for path in page.paths:
        target = load_packages()[path]
        if not target.is_module:
            definitions.append(target)
        elif target.exports:
            definitions += [target[str(name)] for name in target.exports]
        else:
            definitions += [member for member in _list_public_members(target) if not member.is_module]
    return sorted(definitions, key=lambda definition: definition.name.lower())


def list_class_members(definition: Definition) -> list[Definition]:
    """Return the public methods and properties of a class. Its own docstring describes its fields."""
    if not definition.is_class:
        return []
    path = definition.canonical_path
    if path.startswith("autograder.checks."):
        return [definition[name] for name in _DOCUMENTED_MEMBERS.get(path, ())]
    return [member for member in _list_public_members(definition) if member.is_function or "property" in member.labels]


def _list_public_members(parent: Definition) -> list[Definition]:
    members = _resolve_alias(parent).members.values()
    return [member for member in members if not member.is_alias and not member.name.startswith("_")]


def _resolve_alias(definition: Definition) -> griffe.Object:
    return definition.final_target if isinstance(definition, griffe.Alias) else definition


def list_undocumented_names(page: Page) -> list[str]:
    return [
        item.path
        for definition in list_definitions(page)
        for item in (definition, *list_class_members(definition))
        if not item.docstring
    ]


def render_page(page: Page) -> str:
    definitions = list_definitions(page)
    index = ", ".join(f"[`{definition.name}`](#{definition.name.lower()})" for definition in definitions)
    # A function and a class can differ only in case, as `plot` and `Plot` do. The second anchor then ends in -1.
    index = re.sub(r"\(#(\w+)\), (\[`\w+`\])\(#\1\)", r"(#\1), \2(#\1-1)", index)
    blocks = [_HEADER, f"# {page.title}", page.introduction, index]
    for definition in definitions:
        blocks += [f"## `{definition.name}`", *_render_definition(_resolve_alias(definition))]
        members = list_class_members(definition)
        if properties := [member for member in members if not member.is_function]:
            rows = [(member.name, member.docstring.value if member.docstring else "") for member in properties]
            blocks.append(_render_table("Property", rows))
        for method in (member for member in members if member.is_function):
            blocks += [f"### `{definition.name}.{method.name}`", *_render_definition(_resolve_alias(method))]
    return "\n\n".join(blocks) + "\n"


def _render_definition(definition: griffe.Object) -> Iterator[str]:
    if isinstance(definition, griffe.Function) and (credit := _find_mistake_credit(definition)):
        parameter_names = ", ".join(f"`{parameter.name}`" for parameter in definition.parameters)
        yield f"A mistake with credit {credit}. It reads {parameter_names}. Its feedback is:"
        yield f"> {_join_lines(definition.docstring.value if definition.docstring else '')}"
        return
    sections = definition.docstring.parsed if definition.docstring else []
    if isinstance(definition, griffe.Function):
        yield _render_signature(definition.name, definition.parameters, definition.returns)
    elif isinstance(definition, griffe.Class) and any(section.kind == "parameters" for section in sections):
        # Only a class that authors construct has an Args section.
        yield _render_signature(definition.name, definition.parameters, None)
    elif isinstance(definition, griffe.Attribute) and isinstance(definition.value, griffe.ExprTuple):
        yield "Contains " + ", ".join(f"[`{name}`](#{name})" for name in definition.value.elements) + "."
    for section in sections:
        yield _render_section(section)


def _find_mistake_credit(function: griffe.Function) -> str | None:
    """Return the credit of a function that is decorated with `@mistake(...)`."""
    for decorator in function.decorators:
        if isinstance(call := decorator.value, griffe.ExprCall) and str(call.function) == "mistake":
            default = load_packages()["autograder.checks.mistake"].parameters["credit"].default
            return str(call.arguments[0]).removeprefix("credit=") if call.arguments else str(default)
    return None


def _render_signature(name: str, parameters: griffe.Parameters, return_type: object) -> str:
    parts: list[str] = []
    for parameter in parameters:
        if parameter.name == "self":
            continue
        if parameter.kind == griffe.ParameterKind.keyword_only and not any(part[0] == "*" for part in parts):
            parts.append("*")
        prefix = {griffe.ParameterKind.var_positional: "*", griffe.ParameterKind.var_keyword: "**"}.get(
            parameter.kind or griffe.ParameterKind.positional_or_keyword, ""
        )
        default = "" if prefix or parameter.default is None else f" = {_format_default(parameter.default)}"
        parts.append(f"{prefix}{parameter.name}: {parameter.annotation}{default}")
    suffix = f" -> {return_type}" if return_type else ""
    signature = f"{name}({', '.join(parts)}){suffix}"
    if len(signature) > _MAX_SIGNATURE_LENGTH:
        signature = "\n".join([f"{name}(", *(f"    {part}," for part in parts), f"){suffix}"])
    return f"```text\n{signature}\n```"


def _format_default(default: str | griffe.Expr) -> str:
    """Return a default value as source text, with a module constant replaced by its value."""
    if isinstance(default, griffe.ExprName) and default.name.isupper():
        return str(load_packages()[default.canonical_path].value)
    return str(default)


def _render_section(section: griffe.DocstringSection) -> str:
    match section:
        case griffe.DocstringSectionText():
            return section.value
        case griffe.DocstringSectionParameters():
            return _render_table("Parameter", [(item.name, item.description) for item in section.value])
        case griffe.DocstringSectionAttributes():
            return _render_table("Attribute", [(item.name, item.description) for item in section.value])
        case griffe.DocstringSectionReturns():
            return "**Returns:** " + _join_lines(" ".join(item.description for item in section.value))
        case griffe.DocstringSectionRaises():
            return "\n\n".join(
                f"**Raises `{item.annotation}`:** {_join_lines(item.description)}" for item in section.value
            )
        case griffe.DocstringSectionAdmonition() if section.title == "Example":
            return f"```text\n{section.value.description}\n```"
    raise ValueError(f"the docstring section {section.title or section.kind.value!r} is not supported")


def _render_table(heading: str, rows: list[tuple[str, str]]) -> str:
    lines = (f"| `{name}` | " + _join_lines(description).replace("|", r"\|") + " |" for name, description in rows)
    return "\n".join([f"| {heading} | Description |", "|---|---|", *lines])


def _join_lines(text: str) -> str:
    return " ".join(text.split())


def write_pages() -> None:
    if undocumented_names := [name for page in PAGES for name in list_undocumented_names(page)]:
        sys.exit(f"Add a docstring to: {', '.join(undocumented_names)}")
    for page in PAGES:
        (OUTPUT_DIRECTORY / page.file_name).write_text(render_page(page), "utf-8")


if __name__ == "__main__":
    write_pages()
