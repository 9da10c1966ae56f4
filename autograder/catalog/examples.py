"""An assignment's example submissions: its correct solutions, and wrong ones that edit the main solution."""

import tomllib
from dataclasses import dataclass

from autograder.catalog.loader import wrap_author_errors
from autograder.catalog.paths import AssignmentSource

_FORMAT_VERSION = 1


@dataclass(frozen=True)
class WrongExample:
    """Code with one mistake. The result for the question must name it, and its feedback must contain the text."""

    question_name: str
    mistake_name: str
    expected_feedback: str
    code: str


def load_correct_examples(source: AssignmentSource) -> dict[str, str]:
    """Return the code of each correct solution by relative path, starting with the main one."""
    with wrap_author_errors(source):
        return source.read_all_solutions()


def load_wrong_examples(source: AssignmentSource) -> list[WrongExample]:
    """Apply each [question.mistake] entry of wrong.toml, which has pairs of old and new text, to the solution."""
    examples = []
    with wrap_author_errors(source):
        table = tomllib.loads(source.read_wrong_examples())
        if table.pop("format", _FORMAT_VERSION) != _FORMAT_VERSION:
            raise ValueError("wrong.toml is from a newer goodfit")
        for question_name, entries in table.items():
            for mistake_name, entry in entries.items():
                code = source.read_solution()
                for old_text, new_text in entry["edits"]:
                    if old_text not in code:
                        raise ValueError(
                            f"wrong.toml, [{question_name}.{mistake_name}]: solution.py does not contain {old_text!r}"
                        )
                    code = code.replace(old_text, new_text)
                examples.append(WrongExample(question_name, mistake_name, entry.get("says", ""), code))
    return examples
