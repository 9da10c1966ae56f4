"""Recognizes a submission that is not an attempt at an otter assignment, so that it replaces no earlier work.

Scores do not show this: a starter can pass some tests, and an attempt can fail them all.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from autograder.grading.otter.manual_answers import ManualAnswer
from autograder.grading.otter.markup import ANSWER_CELL_TAG, list_checked_tests
from autograder.kit.notebooks import Cell
from autograder.results import QuestionResult

# Another assignment's notebook can pass a few tests by chance.
_MAX_CHANCE_CREDIT = 0.25
_MIN_SHARED_TEXT = 0.75  # A course's assignments share their instructions.
_STRING_OR_COMMENT = re.compile(r"""(?s)\"\"\".*?\"\"\"|'''.*?'''|"[^"\n]*"|'[^'\n]*'|#[^\n]*""")
_BINDING = re.compile(
    r"\s*(?:(?:(?:async +)?def|class) +(?P<definition>\w+)"
    r"|(?P<targets>(?:[\w\s,.*]|\[[^\[\]]*+(?:\[[^\[\]]*+\][^\[\]]*+)*+\]|\([\w\s,]+\))++)(?::[^=]+|[-+/@&|]+)?=(?!=))"
)
_ATTRIBUTE_OR_SUBSCRIPT = re.compile(r"\.\w+|(?<=\w)\[.*\]")
_ELLIPSIS_VALUE = re.compile(
    r"(?:[=({:]|\b(?:return|in|if|while))\s*\.\.\.(?!\.)|\[\.\.\.\]\s*$|,\s*\.\.\.\s*[)}]|=\s*None$"
)
_EMPTY_STATEMENT = re.compile(r"\s*(\.\.\.|pass|return None|raise NotImplementedError.*)\s*$")
_MARKDOWN_PLACEHOLDER = re.compile(
    r"(?i)\W*(.{0,30}\b(answers?|response|solution|explanation)\b.{0,30}\bhere\b(, replacing this text)?|_*)[\W_]*"
)


@dataclass(frozen=True)
class BlankDetector:
    """What is known about an assignment's notebook.

    Attributes:
        tested_names: The variables that each test reads.
        empty_scores: Each test's score on an empty program.
        starter: The notebook that students received, if the archive has it.
        assignment_name: The name that `otter assign` wrote in the notebook's metadata, if any.
    """

    tested_names: Mapping[str, set[str]]
    empty_scores: Mapping[str, float]
    starter: Sequence[Cell] | None
    assignment_name: str | None

    def find_blank_reason(
        self,
        cells: Sequence[Cell],
        modules: Sequence[str],
        claimed_name: str | None,
        results: Sequence[QuestionResult],
        manual_answers: Sequence[ManualAnswer],
    ) -> str | None:
        """Return the end of a sentence about the submission if it is blank, or None if it is an attempt.

        Args:
            cells: The submitted notebook.
            modules: The source of the student's own modules.
            claimed_name: The assignment name in the notebook's metadata, if any.
            results: The result of each test.
            manual_answers: The answer to each manual question.
        """
        if (
            self.starter is not None
            and not any(map(self._sets_tested_name, modules))
            and _list_sources(cells) == _list_sources(self.starter)
        ):
            return "is the unedited starter"
        gains = {result.name: result.score - self.empty_scores[result.name] for result in results}
        max_gain = sum(result.max_score - self.empty_scores[result.name] for result in results)
        code_cells = [*(Cell(source, is_code=True) for source in modules), *(cell for cell in cells if cell.is_code)]
        bound_names = {name for cell in code_cells for name in _find_bindings(cell.source)}
        is_edited_starter = self._has_starter_text(cells)
        if sum(gains.values()) <= _MAX_CHANCE_CREDIT * max_gain:
            is_misnamed = bool(self.assignment_name and claimed_name) and claimed_name != self.assignment_name
            if is_misnamed or (not is_edited_starter and self._checks_other_tests(cells, bound_names)):
                return "seems to be the notebook of another assignment"
        if is_edited_starter or any(map(self._is_answered, manual_answers)):
            return None
        all_tested_names = set[str]().union(*self.tested_names.values())
        if all_tested_names and not all_tested_names & bound_names and not any(gains.values()):
            return "contains none of this assignment's answers"
        if self.starter is None and self._has_only_placeholders(code_cells, results):
            return "is the unedited starter"
        return None

    def _sets_tested_name(self, source: str) -> bool:
        bindings = _find_bindings(source)
        return any(bindings.keys() & names for names in self.tested_names.values())

    def _has_starter_text(self, cells: Sequence[Cell]) -> bool:
        """Return True if `cells` have most of the starter's Markdown, which another assignment does not."""
        sources = {cell.source for cell in cells}
        texts = [cell.source for cell in self.starter or [] if not cell.is_code]
        return sum(len(text) for text in texts if text in sources) > _MIN_SHARED_TEXT * sum(map(len, texts))

    def _checks_other_tests(self, cells: Sequence[Cell], bound_names: set[str]) -> bool:
        """Return True if most checks are of unknown tests, or of tests whose variables no cell sets or shows."""
        checked_tests = {name for cell in cells for name in list_checked_tests(cell)}
        displayed_names = {line for cell in cells if cell.is_code for line in cell.source.splitlines()}
        own_tests = {
            name
            for name in checked_tests & self.tested_names.keys()
            if not self.tested_names[name] or self.tested_names[name] & (bound_names | displayed_names)
        }
        return len(own_tests) < len(checked_tests) / 2

    def _is_answered(self, answer: ManualAnswer) -> bool:
        if not answer.is_located or answer.is_unedited:
            return False
        return self.starter is not None or not all(map(_is_given_or_placeholder, answer.cells))

    def _has_only_placeholders(self, code_cells: Sequence[Cell], results: Sequence[QuestionResult]) -> bool:
        """Return True if each test that needs an answer still reads a placeholder, such as `...`."""
        states = list(self._iterate_test_states(code_cells, results))
        if not states or not any(result.is_penalized for result in results):
            return False
        # A starter's own code can look like an answer to a few tests. Recent versions of otter tag the answer cells.
        answer_cells = [cell for cell in code_cells if ANSWER_CELL_TAG in cell.metadata.get("tags", [])]
        return all(states) or (
            bool(answer_cells)
            and all(map(_is_given_or_placeholder, answer_cells))
            and all(result.is_penalized for result in results)
            and sum(states) > len(states) / 2
        )

    def _iterate_test_states(self, code_cells: Sequence[Cell], results: Sequence[QuestionResult]) -> Iterator[bool]:
        """Yield, for each test whose variables are set, whether its answer is still a placeholder."""
        bindings = [_find_bindings(cell.source) for cell in code_cells]
        check_indices = {name: index for index, cell in enumerate(code_cells) for name in list_checked_tests(cell)}
        all_tested_names = set[str]().union(*self.tested_names.values())
        for result in results:
            names, end = self.tested_names[result.name], check_indices.get(result.name, len(code_cells)) + 1
            last_bindings = next((cell for cell in reversed(bindings[:end]) if cell.keys() & names), None)
            if last_bindings is None:
                if result.score > self.empty_scores[result.name] and not names:
                    yield False
            elif any(last_bindings.get(name) for name in names):
                yield True
            elif result.is_penalized and result.name in check_indices:
                # The starter's own code may compute the tested variables from a placeholder in an earlier cell.
                start = max((index + 1 for index in check_indices.values() if index < end - 1), default=0)
                question_bindings = _find_bindings("\n".join(cell.source for cell in code_cells[start:end]))
                yield any(question_bindings[name] for name in question_bindings.keys() - (all_tested_names - names))
            else:
                yield False


def _list_sources(cells: Sequence[Cell]) -> list[list[str]]:
    return [cell.source.split() for cell in cells if cell.source.strip()]


def _is_given_or_placeholder(cell: Cell) -> bool:
    if cell.metadata.get("editable") is False:
        return True
    if not cell.is_code:
        return _MARKDOWN_PLACEHOLDER.fullmatch(cell.source.strip()) is not None
    lines = _list_code_lines(cell.source)
    return not lines or any(_ELLIPSIS_VALUE.search(line) or _EMPTY_STATEMENT.match(line) for line in lines)


def _list_code_lines(source: str) -> list[str]:
    """Return the lines that have code, without comments or the content of strings."""
    return [line.rstrip() for line in _STRING_OR_COMMENT.sub(_mask_text, source).splitlines() if line.strip()]


def _mask_text(match: re.Match[str]) -> str:
    if match[0].startswith("#"):
        return ""
    return "..." if match[0].strip("\"' \n") == "..." else "''"


def _find_bindings(source: str) -> dict[str, bool]:
    """Return each name that a cell sets, and whether its last value there depends on a placeholder.

    It reads lines, since an attempt may have a syntax error.
    """
    bindings: dict[str, bool] = {}
    for statement in re.split(r"\n(?=[^\s)\]}])", "\n".join(_list_code_lines(source))):
        lines = statement.split("\n")
        matches = [match for line in lines if (match := _BINDING.match(line))]
        if matches and matches[0]["definition"]:
            names, values = [matches[0]["definition"]], "\n".join(lines[1:])
        else:
            targets = [_ATTRIBUTE_OR_SUBSCRIPT.sub("", match["definition"] or match["targets"]) for match in matches]
            names = re.findall(r"\w+", " ".join(targets))
            values = "\n".join(_BINDING.sub("", line, count=1) for line in lines)
        is_placeholder = (
            any(_ELLIPSIS_VALUE.search(line) for line in lines)
            or _EMPTY_STATEMENT.match(lines[-1].rpartition(":")[2]) is not None
            or any(bindings.get(word) for word in re.findall(r"\w+", values))
        )
        if is_placeholder and not matches:  # It stands for code that changes the variables above it.
            bindings = dict.fromkeys([*bindings, "..."], True)
        bindings |= dict.fromkeys(names, is_placeholder)
    return bindings
