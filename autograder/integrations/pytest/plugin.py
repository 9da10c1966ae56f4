"""`pytest solutions/NAME`: collects the hidden checks as one test item for each question.

pytest loads this in every run, so it imports the grader only when it finds an assignment.
"""

from pathlib import Path

import pytest

from autograder.catalog.paths import find_source_of_checks


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("goodfit")
    group.addoption("--submission", type=Path, metavar="FILE", help="the submission to grade (default: the solution)")
    group.addoption("--variant", type=int, default=0, metavar="N", help="the seed of the variant (default: 0)")
    group.addoption("--goodfit-no-sandbox", action="store_true", help="run the submission with all your privileges")


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    source = find_source_of_checks(file_path)
    if source is None:
        return None
    from autograder.integrations.pytest.items import ChecksFile

    return ChecksFile.from_parent(parent, path=file_path, source=source)
