"""Finds written answers that are in a notebook's cells but not in their variables. Imports no scientific library.

A cell that is wrongly included costs staff a moment, and one that is wrongly omitted costs the student the question.
"""

import re
from collections.abc import Iterable, Mapping, Sequence

from ..notebooks import Cell, parse_cells
from ..protocol import ExecutionRecord
from ..question_spec import QuestionSpec
from ..starter import Starter
from .formats.written import build_written_answer, get_answer_text
from .models import Answer, MissingAnswer

# Five words in a row, or ten letters of a script that has no spaces.
_PROSE_PATTERN = re.compile(r"(?:\b[^\W\d_]+[,.;:]? ){4}[^\W\d_]|[\u0e00-\u0e7f\u3040-\u9fff]{10}")
# Colab stores a pasted image in the cell's source, where it would use up the answer's length limit.
_IMAGE_URI_PATTERN = re.compile(r"data:image/[\w+]+;base64,[\w+/=]+")
_STUB_WORDS = {"check", "grader", "print", "display", "None", "r", "f"}


def add_written_cells(
    answers: Mapping[str, Answer], specs: Sequence[QuestionSpec], file_name: str, content: bytes, starter: Starter
) -> dict[str, Answer]:
    """Return `answers` with each written answer extended by the cells in which the student wrote it.

    Args:
        answers: The final value of each variable, by name.
        specs: All of the assignment's questions.
        file_name: The name of the notebook or script.
        content: Its content.
        starter: The assignment's starter, whose own text is never an answer.
    """
    cells, is_unsplit_script = parse_cells(file_name, content)
    if is_unsplit_script:
        names = "|".join(re.escape(spec.name) for spec in specs)
        cells = [Cell(source, is_code=True) for source in re.split(rf"(?m)^(?=(?:{names}) *=)", cells[0].source)]
    finder, updated_answers = _CellFinder(cells, specs, starter), dict(answers)
    for name in (spec.name for spec in specs if spec.is_manual):
        text = get_answer_text(answers.get(name, MissingAnswer()))
        indices = finder.list_adjacent_markdown(name) if text else finder.list_answer_cells(name)
        if indices:
            sources = [_IMAGE_URI_PATTERN.sub("embedded image", cells[index].source.strip()) for index in indices]
            updated_answers[name] = build_written_answer("\n\n".join(filter(None, [text, *sources])))
    return updated_answers


def add_written_cells_to_record(
    record: ExecutionRecord, specs: Sequence[QuestionSpec], file_name: str, content: bytes, starter: Starter
) -> ExecutionRecord:
    """Return a copy of `record` with `add_written_cells` applied to the final answers of its primary run."""
    answers = add_written_cells(record.first.final, specs, file_name, content, starter)
    return record.model_copy(update={"first": record.first.model_copy(update={"final": answers})})


class _CellFinder:
    """Assigns the cells that a student added or edited to written questions. Each method returns cell indices.

    A question's section surrounds the first cell that sets or checks it. It ends at a heading of the starter, or at
    the code of another question.
    """

    def __init__(self, cells: Sequence[Cell], specs: Sequence[QuestionSpec], starter: Starter) -> None:
        self._cells, self._starter = cells, starter
        self._names = {spec.name for spec in specs}
        self._added_lines = [starter.list_added_lines(cell) for cell in cells]
        self._cell_questions = [_find_question_names(cell.source) & self._names for cell in cells]
        self._markdown_indices = [
            index for index, cell in enumerate(cells) if not cell.is_code and self._added_lines[index]
        ]
        self._sections = {spec.name: self._find_section(spec.name) for spec in specs if spec.is_manual}

    def list_adjacent_markdown(self, name: str) -> list[int]:
        """Return the student's Markdown cells in the question's section."""
        return [index for index in self._markdown_indices if index in self._sections[name]]

    def list_answer_cells(self, name: str) -> list[int]:
        """Return the cells that may hold the answer to a question whose variable has no text."""
        code_indices = [
            index for index, cell in enumerate(self._cells) if cell.is_code and self._has_answer_code(index, name)
        ]
        return sorted(code_indices + self.list_adjacent_markdown(name)) or self._list_distant_markdown(name)

    def _find_section(self, name: str) -> range:
        """Return the question's section, which is empty if no cell sets, checks or quotes `name`."""
        anchors = [index for index, names in enumerate(self._cell_questions) if name in names]
        anchors += [index for index, cell in enumerate(self._cells) if f"`{name}`" in cell.source][-1:]
        if not anchors:
            return range(0)

        def is_other_question(index: int) -> bool:
            names = self._cell_questions[index]
            return self._cells[index].is_code and bool(names) and name not in names

        def has_heading(index: int) -> bool:
            return not self._cells[index].is_code and self._starter.has_heading(self._cells[index])

        start, stop = anchors[0], anchors[0] + 1
        while start > 0 and not has_heading(start) and not is_other_question(start - 1):
            start -= 1
        while stop < len(self._cells) and not has_heading(stop) and not is_other_question(stop):
            stop += 1
        return range(start, stop)

    def _has_answer_code(self, index: int, name: str) -> bool:
        """Return True if the student wrote in this code cell for `name`: a failed assignment, a comment or prose."""
        lines = [line for line in self._added_lines[index] if _split_words(line) - _STUB_WORDS - self._names]
        names, section = self._cell_questions[index], self._sections[name]
        if names == {name}:
            return bool(lines)
        if any(name in _split_words(line) for line in lines):
            return True
        is_setup_cell = "from goodfit import" in self._cells[index].source
        return index in section and not is_setup_cell and any(_PROSE_PATTERN.search(line) for line in lines)

    def _list_distant_markdown(self, name: str) -> list[int]:
        """Return the student's Markdown that names the question, or follows all questions and belongs to none.

        If the question has no section, all Markdown outside the other sections is returned.
        """
        question_indices = [index for index, names in enumerate(self._cell_questions) if names]
        first_index = max(question_indices, default=0) if self._sections[name] else 0
        name_pattern = re.compile(rf"\b{re.escape(name).replace('_', '[_ ]')}\b", re.IGNORECASE)
        return [
            index
            for index in self._markdown_indices
            if any(map(name_pattern.search, self._added_lines[index]))
            or (index >= first_index and not any(index in section for section in self._sections.values()))
        ]


def _split_words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text))


def _find_question_names(source: str) -> set[str]:
    """Return the names that `source` assigns, defines or passes to `check`."""
    matches: Iterable[tuple[str, ...]] = re.findall(r"(?m)^ *(\w+) *=(?!=)|^def (\w+)|\bcheck\((.*)", source)
    return {name for groups in matches for name in _split_words(" ".join(groups))}
