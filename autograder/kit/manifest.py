"""The manifest: the file that tells a handout's kit which assignment it belongs to."""

from pathlib import Path
from typing import Literal

from .base import FrozenModel
from .protocol import Limits
from .question_spec import QuestionSpec

KIT_DIRECTORY = Path(__file__).resolve().parent
HANDOUT_DIRECTORY = KIT_DIRECTORY.parent
MANIFEST_FILE_NAME = "assignment.json"


class Manifest(FrozenModel):
    """The public description of an assignment.

    Attributes:
        data: The names of its data files.
        starter: The starter's source, if there is a written question.
    """

    format: Literal[1] = 1
    name: str
    questions: list[QuestionSpec]
    data: list[str]
    limits: Limits
    starter: str = ""


def read_manifest() -> Manifest:
    """Return the manifest of the handout that contains this kit."""
    return Manifest.model_validate_json((KIT_DIRECTORY / MANIFEST_FILE_NAME).read_bytes())


def read_data_files() -> dict[str, bytes]:
    """Return the manifest's data files that exist in the handout's data directory, by file name."""
    paths = (HANDOUT_DIRECTORY / "data" / name for name in read_manifest().data)
    return {path.name: path.read_bytes() for path in paths if path.is_file()}


def list_student_notebooks() -> list[Path]:
    """Return the notebooks in the handout's directory, other than the solution that staff can add to it."""
    return sorted(path for path in HANDOUT_DIRECTORY.glob("*.ipynb") if path.name != "solution.ipynb")
