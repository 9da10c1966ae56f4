"""Finds an otter assignment's manually graded questions in its notebooks.

A master notebook gives their names and points. A student notebook only encloses them in comments.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from autograder.grading.otter.markup import find_section_end, list_checked_tests, split_at_markers
from autograder.kit.notebooks import Cell

_DEFAULT_POINTS = 1  # As otter documents for a question without `points`.
_BOUNDARY_PATTERN = re.compile(r"#\s+(BEGIN|END)\s+(QUESTION|SOLUTION|PROMPT|TESTS)\b", re.IGNORECASE)
_FENCE_PATTERN = re.compile(r"(?ms)^ *```otter *\n(.*?)^ *``` *$")
# Before otter 4, the settings were in the question's own cell, and stayed in the student notebook as a comment.
_INLINE_CONFIG_PATTERN = re.compile(r"(?s)(?:```|<!--)\s*BEGIN QUESTION *\n(.*?)(?:```|-->)")
_IGNORED_CELL_PATTERN = re.compile(r"(##\s*ignore\s*##|#\s*ignore\s*$)", re.IGNORECASE | re.MULTILINE)
_NUMBER = r"(\d+(?:\.\d+)?)"
_STATED_POINTS_PATTERNS = (
    re.compile(rf"(?m)^[_*]+Points:[_*]+ {_NUMBER}"),  # otter's `show_question_points`
    re.compile(rf"[(\[][ *_]*{_NUMBER} *(?:points?|pts?|marks?)[ .*_]*[)\]]", re.IGNORECASE),
)


@dataclass(frozen=True)
class ManualQuestion:
    """`prompt_cells` holds the source of the Markdown cells that ask the question. There is at least one."""

    name: str
    points: float
    prompt_cells: tuple[str, ...]

    @property
    def prompt(self) -> str:
        return "\n\n".join(self.prompt_cells).strip()


def list_manual_questions(
    notebooks: Sequence[Sequence[Cell]], test_scores: Mapping[str, float]
) -> list[ManualQuestion]:
    """Return the questions that staff score. `test_scores` has the maximum score of each test.

    Raise ValueError if a question's settings are invalid.
    """
    for cells in notebooks:
        if declarations := [*_iterate_block_declarations(cells), *_iterate_inline_declarations(cells)]:
            questions = [
                _build_declared_question(config, prompt_cells, test_scores)
                for config, prompt_cells in declarations
                if config.get("manual")
            ]
            break
    else:
        questions = max((list_marked_questions(cells, test_scores) for cells in notebooks), key=len, default=[])
    return [question for question in questions if question.points > 0]


def list_marked_questions(cells: Sequence[Cell], test_scores: Mapping[str, float]) -> list[ManualQuestion]:
    """Return a student notebook's exported questions, except those whose points come from a test."""
    blocks = split_at_markers(cells)
    questions: list[ManualQuestion] = []
    for start in (index for index, block in enumerate(blocks) if block.marker == "BEGIN"):
        section = [block.cell for block in blocks[start : find_section_end(blocks, start)]]
        if not any(test_scores.get(name) for cell in section for name in list_checked_tests(cell)):
            locked_cells = [cell for cell in section[1:] if not cell.is_code and cell.metadata.get("editable") is False]
            prompt_cells = tuple(remove_inline_config(cell.source) for cell in (section[0], *locked_cells))
            points = _parse_stated_points("\n".join(cell.source for cell in section if not cell.is_code))
            questions.append(ManualQuestion(f"manual_{len(questions) + 1}", points, prompt_cells))
    return questions


def remove_inline_config(source: str) -> str:
    return _INLINE_CONFIG_PATTERN.sub("", source).strip()


def _iterate_block_declarations(cells: Sequence[Cell]) -> Iterator[tuple[dict[str, Any], list[str]]]:
    """Yield the settings and the prompt cells of each `# BEGIN QUESTION` block of a master notebook."""
    config: dict[str, Any] | None = None
    prompt_cells: list[str] = []
    is_in_nested_block = False
    for cell in _split_fenced_cells(cells):
        boundary = None if cell.is_code else _BOUNDARY_PATTERN.match(cell.source)
        if boundary is None:
            if config is not None and not is_in_nested_block and not _IGNORED_CELL_PATTERN.match(cell.source):
                prompt_cells += [""] * (not prompt_cells) if cell.is_code else [cell.source]
        elif boundary[2].upper() != "QUESTION":
            is_in_nested_block = boundary[1].upper() == "BEGIN"
        elif boundary[1].upper() == "BEGIN":
            config, prompt_cells = _parse_config(cell.source), []
        elif config is not None:
            yield config, prompt_cells or [""]
            config = None


def _split_fenced_cells(cells: Sequence[Cell]) -> Iterator[Cell]:
    """Make a cell of each fenced `otter` block, which stands for a raw cell in editors that have none."""
    for cell in cells:
        sources = [cell.source] if cell.is_code else _FENCE_PATTERN.split(cell.source)
        yield from (replace(cell, source=source.strip()) for source in sources if source.strip())


def _iterate_inline_declarations(cells: Sequence[Cell]) -> Iterator[tuple[dict[str, Any], list[str]]]:
    for cell in (block.cell for block in split_at_markers(cells) if not block.cell.is_code):
        if match := _INLINE_CONFIG_PATTERN.search(cell.source):
            yield _parse_config(match[1]), [remove_inline_config(cell.source)]


def _parse_config(text: str) -> dict[str, Any]:
    import yaml  # Only an otter assignment with a master notebook needs it.

    try:
        config = yaml.safe_load(text)
    except yaml.YAMLError as error:
        raise ValueError(f"the question settings {text.strip()!r} are not valid YAML") from error
    if not isinstance(config, dict) or "name" not in config:
        raise ValueError(f"the question settings {text.strip()!r} have no name")
    return config


def _build_declared_question(
    config: Mapping[str, Any], prompt_cells: Sequence[str], test_scores: Mapping[str, float]
) -> ManualQuestion:
    name, points = str(config["name"]), config.get("points")
    test_score = test_scores.get(name, 0)
    if points is None:
        points, test_score = _parse_stated_points("\n".join(prompt_cells)), 0
    elif name in test_scores and isinstance(points, list | dict):  # These are the points of its test cases.
        points = test_score
    elif type(points) not in (int, float) or not 0 <= points < float("inf"):
        raise ValueError(f"the manual question {name} has points: {points!r}, which is not a number of 0 or more")
    if name in test_scores:  # otter awards the test's points automatically, so staff score only the rest.
        name, points = f"{name}_manual", round(points - test_score, 6)
    return ManualQuestion(name, points, tuple(prompt_cells))


def _parse_stated_points(text: str) -> float:
    """Return the points that a prompt states, as in `(4 points)`. The points of several parts are added."""
    for pattern in _STATED_POINTS_PATTERNS:
        if numbers := list(map(float, pattern.findall(text))):
            return numbers[0] if numbers[0] == sum(numbers[1:]) and len(numbers) > 2 else sum(numbers)
    return _DEFAULT_POINTS
