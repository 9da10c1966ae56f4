"""Builds the files that a student receives. They must contain no seed, check or expected value."""

from collections.abc import Iterable, Mapping

from autograder.catalog.loader import Assignment
from autograder.handouts.notebook import SETUP_CODE, build_handout_notebook, parse_percent_script
from autograder.handouts.requirements import format_requirements, list_handout_requirements
from autograder.kit.manifest import KIT_DIRECTORY, MANIFEST_FILE_NAME, Manifest
from autograder.kit.protocol import Limits
from autograder.kit.student.data_setup import CLASS_ARCHIVE_NAME, compute_variant_hash

_OTTER_SETUP_CODE = """
try:
    import otter
except ImportError:
    from goodfit.student import otter_substitute as otter

grader = otter.Notebook()
"""
_CLASS_START_CALL = """\
# Type your details between the quotes, as the class list has them, to get your own data.
start(student_id="", name_or_email="")"""
_OTTER_TEST_TEMPLATE = """\
from otter.test_files import test_case

OK_FORMAT = False
name = {name!r}


@test_case(points=0, success_message="This checks format only. It is not your grade.")
def check_format(env):
    from goodfit.student.api import assert_answer_format

    assert_answer_format(env, name)
"""


def read_kit_files() -> dict[str, bytes]:
    paths = sorted(KIT_DIRECTORY.rglob("*.py"))
    return {f"goodfit/{path.relative_to(KIT_DIRECTORY).as_posix()}": path.read_bytes() for path in paths}


class HandoutBuilder:
    """Builds one assignment's handouts. `shared_files` are the same in all of them, and are built once."""

    def __init__(
        self, assignment: Assignment, data_file_names: Iterable[str], limits: Limits, *, with_otter_tests: bool = False
    ) -> None:
        self._assignment = assignment
        self._setup_code = SETUP_CODE + _OTTER_SETUP_CODE * with_otter_tests
        starter, specs = assignment.source.read_starter(), assignment.scheme.specs
        self._starter_cells = parse_percent_script(starter)
        manifest = Manifest(
            name=assignment.name,
            questions=specs,
            data=list(data_file_names),
            limits=limits,
            starter=starter if any(spec.is_manual for spec in specs) else "",
        )
        self.shared_files = read_kit_files() | {
            f"goodfit/{MANIFEST_FILE_NAME}": manifest.model_dump_json(indent=1).encode(),
            "requirements.txt": format_requirements(list_handout_requirements() + ["otter-grader"] * with_otter_tests),
        }
        for spec in specs if with_otter_tests else ():
            self.shared_files[f"tests/{spec.name}.py"] = _OTTER_TEST_TEMPLATE.format(name=spec.name).encode()

    def build_personal_files(self, data_files: Mapping[str, bytes]) -> dict[str, bytes]:
        """Return the files that one student's handout adds to `shared_files`."""
        notebook = self._build_starter_files(_format_start_call(data_files))
        return notebook | {f"data/{name}": content for name, content in data_files.items()}

    def build_class_files(self, class_archive: bytes) -> dict[str, bytes]:
        """Return the files that the whole class's handout adds to `shared_files`."""
        return self._build_starter_files(_CLASS_START_CALL) | {f"goodfit/{CLASS_ARCHIVE_NAME}": class_archive}

    def build_solution_notebook(self, data_files: Mapping[str, bytes]) -> bytes:
        cells = parse_percent_script(self._assignment.source.read_solution())
        return build_handout_notebook(cells, f"{self._setup_code}\n{_format_start_call(data_files)}")

    def _build_starter_files(self, start_call: str) -> dict[str, bytes]:
        notebook = build_handout_notebook(self._starter_cells, f"{self._setup_code}\n{start_call}")
        return {f"{self._assignment.name}.ipynb": notebook}


def _format_start_call(data_files: Mapping[str, bytes]) -> str:
    return f'start(handout="{compute_variant_hash(data_files)}")'
