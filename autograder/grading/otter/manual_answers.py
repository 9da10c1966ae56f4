"""Finds the cells in which a student answered each manually graded question."""

import difflib
import re
from collections.abc import Sequence
from dataclasses import dataclass

from autograder.grading.otter.manual_questions import ManualQuestion, remove_inline_config
from autograder.grading.otter.markup import ANSWER_CELL_TAG, Block, find_section_end, split_at_markers
from autograder.kit.answers.models import MAX_WRITTEN_LENGTH
from autograder.kit.notebooks import Cell

_MIN_PROMPT_SIMILARITY = 0.6
_MAX_COMPARED_WORD_COUNT = 300
_EMBEDDED_IMAGE_PATTERN = re.compile(r"data:image/[\w+.-]+;base64,[\w+/=]+")
_TRUNCATION_NOTICE = "[The submission has the rest of this answer.]"
_NOT_FOUND_NOTICE = "[The question's cell is not in this submission. These are all the cells that may answer it.]"


@dataclass(frozen=True)
class ManualAnswer:
    """`cells` are those that may hold the answer. `is_unedited` is True only if they are known to be the starter's."""

    cells: list[Cell]
    is_located: bool
    is_unedited: bool

    @property
    def text(self) -> str:
        notices = [] if self.is_located else [_NOT_FOUND_NOTICE]
        text = "\n\n".join([*notices, *(cell.source.strip() for cell in self.cells)])
        text = _EMBEDDED_IMAGE_PATTERN.sub("[an image, which is in the submitted notebook]", text)
        return text if len(text) <= MAX_WRITTEN_LENGTH else f"{text[:MAX_WRITTEN_LENGTH]}\n\n{_TRUNCATION_NOTICE}"


def list_manual_answers(
    questions: Sequence[ManualQuestion], cells: Sequence[Cell], starter: Sequence[Cell] | None
) -> list[ManualAnswer]:
    """Return the answer to each question in the notebook `cells`. `starter` is the released notebook, if known."""
    blocks, starter_blocks = split_at_markers(cells), split_at_markers(starter or [])
    starter_sources = {block.cell.source.strip() for block in starter_blocks}
    given_texts = [block.cell.source for block in starter_blocks if not block.cell.is_code]
    given_texts += [question.prompt for question in questions]
    given_lines = {line.strip() for text in given_texts for line in remove_inline_config(text).splitlines()} - {""}
    starts, starter_starts = _locate_questions(questions, blocks), _locate_questions(questions, starter_blocks)

    def list_own_cells(section: Sequence[Block]) -> list[Cell]:
        own_cells = (_remove_given_lines(block.cell, given_lines) for block in section)
        return [cell for cell in own_cells if cell.source.strip()]

    answers = []
    for index in range(len(questions)):
        if index not in starts:
            added_cells = list_own_cells(
                [block for block in blocks if block.cell.source.strip() not in starter_sources]
            )
            answers.append(ManualAnswer(added_cells, is_located=False, is_unedited=False))
            continue
        section, following = _split_section(blocks, starts[index], set(starts.values()))
        answer_cells, is_unedited = list_own_cells(section), False
        if index in starter_starts:
            released, _ = _split_section(starter_blocks, starter_starts[index], set(starter_starts.values()))
            # The marker that ends a question is invisible, so students also answer just after it.
            added_cells = list_own_cells(_list_stray_blocks(following, starter_sources))
            is_unedited = not added_cells and _list_sources(section) == _list_sources(released)
            answer_cells += added_cells
            if not is_unedited and not answer_cells:  # The answer repeats a line of the starter, such as an option.
                answer_cells = [block.cell for block in section]
        answers.append(ManualAnswer(answer_cells, is_located=True, is_unedited=is_unedited))
    return answers


def _locate_questions(questions: Sequence[ManualQuestion], blocks: Sequence[Block]) -> dict[int, int]:
    """Return the index of the block at which each question starts, by question index. A missing one is omitted."""
    marked_indices = [index for index, block in enumerate(blocks) if block.marker == "BEGIN"]
    words = {
        index: _split_words(remove_inline_config(block.cell.source))
        for index, block in enumerate(blocks)
        if not block.cell.is_code
    }
    prompts = [_split_words(question.prompt_cells[0]) for question in questions]
    starts: dict[int, int] = {}

    def list_unused(indices: Sequence[int]) -> list[int]:
        return [index for index in indices if index not in starts.values()]

    for question_index, prompt in enumerate(prompts):
        candidates = list_unused([*marked_indices, *(words if prompt else [])])
        matches = [index for index in candidates if words[index] == prompt]
        if matches:
            starts[question_index] = matches[0]
    similarities = [
        (-_measure_similarity(prompt, words[index]), question_index, index)
        for question_index, prompt in enumerate(prompts)
        if question_index not in starts
        for index in list_unused(marked_indices)
    ]
    for negated_similarity, question_index, index in sorted(similarities):
        if -negated_similarity >= _MIN_PROMPT_SIMILARITY and question_index not in starts and list_unused([index]):
            starts[question_index] = index
    missing_questions = [index for index in range(len(questions)) if index not in starts]
    if len(missing_questions) == len(list_unused(marked_indices)):  # Their prompts were overwritten or reworded.
        starts |= dict(zip(missing_questions, list_unused(marked_indices), strict=True))
    return starts


def _split_words(text: str) -> list[str]:
    return re.findall(r"\w+", text)[:_MAX_COMPARED_WORD_COUNT]


def _measure_similarity(prompt: Sequence[str], words: Sequence[str]) -> float:
    """Return the fraction of `prompt` that occurs in `words`, in order. An answer may follow in the same cell."""
    matches = difflib.SequenceMatcher(None, prompt, words, autojunk=False).get_matching_blocks()
    return sum(match.size for match in matches) / max(len(prompt), 1)


def _split_section(blocks: Sequence[Block], start: int, all_starts: set[int]) -> tuple[list[Block], list[Block]]:
    """Return the blocks of the question at `start`, and those between it and the next manual question."""
    next_start = min((index for index in all_starts if index > start), default=len(blocks))
    end = min(find_section_end(blocks, start), next_start)
    return list(blocks[start:end]), list(blocks[end:next_start])


def _list_stray_blocks(following: Sequence[Block], starter_sources: set[str]) -> list[Block]:
    """Return the student's Markdown after a question, and the code cells that they inserted directly after it."""
    stray_blocks, is_adjacent = [], True
    for block in following:
        is_given = block.cell.source.strip() in starter_sources
        if block.marker != "END" and (is_given or ANSWER_CELL_TAG in block.cell.metadata.get("tags", [])):
            is_adjacent = False
        if not is_given and (is_adjacent or not block.cell.is_code):
            stray_blocks.append(block)
    return stray_blocks


def _list_sources(section: Sequence[Block]) -> list[str]:
    return [block.cell.source.strip() for block in section]


def _remove_given_lines(cell: Cell, given_lines: set[str]) -> Cell:
    if cell.is_code:
        return cell
    lines = [line for line in remove_inline_config(cell.source).splitlines() if line.strip() not in given_lines]
    return Cell("\n".join(lines), False, cell.metadata)
