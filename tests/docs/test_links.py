"""Every relative link in the manual leads to a file, and every anchor to a heading."""

import re
from collections import Counter

import pytest

from tests.helpers import PROJECT_ROOT

PAGE_PATHS = sorted([*PROJECT_ROOT.glob("*.md"), *PROJECT_ROOT.glob("docs/**/*.md")])


def read_prose(path):
    return re.sub(r"^```.*?^```", "", path.read_text("utf-8"), flags=re.DOTALL | re.MULTILINE)


def list_anchors(path):
    """Return the anchors that GitHub generates for the headings. Repeated ones end in -1, -2 and so on."""
    headings = re.findall(r"^#+ (.*)", read_prose(path), re.MULTILINE)
    counts = Counter(re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings)
    return [f"{anchor}-{index}" if index else anchor for anchor, count in counts.items() for index in range(count)]


def list_relative_links(path):
    return [link for link in re.findall(r"\]\(([^)\s]+)\)", read_prose(path)) if "://" not in link]


def list_broken_links(path):
    broken_links = []
    for link in list_relative_links(path):
        relative_path, _, anchor = link.partition("#")
        target_path = path.parent / relative_path if relative_path else path
        if not target_path.exists() or (anchor and anchor not in list_anchors(target_path)):
            broken_links.append(link)
    return broken_links


@pytest.mark.parametrize("path", PAGE_PATHS, ids=lambda path: path.relative_to(PROJECT_ROOT).as_posix())
def test_relative_links_and_anchors_resolve(path):
    assert list_broken_links(path) == []


def test_missing_file_and_missing_anchor_are_detected(tmp_path):
    path = tmp_path / "page.md"
    path.write_text("# A `title`\n[a](#a-title) [b](#other) [c](page.md#a-title) [d](absent.md)\n")
    assert list_broken_links(path) == ["#other", "absent.md"]


def test_readme_links_to_every_page():
    readme_path = PROJECT_ROOT / "README.md"
    linked_paths = {PROJECT_ROOT / link.partition("#")[0] for link in list_relative_links(readme_path)}
    assert set(PROJECT_ROOT.glob("docs/**/*.md")) - linked_paths == set()
