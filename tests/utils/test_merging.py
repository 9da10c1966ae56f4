import random
import subprocess

import pytest

from autograder.utils.merging import merge_texts

BASE = b"".join(b"line %d\n" % index for index in range(30))


def edit_randomly(rng, label):
    lines = BASE.splitlines(keepends=True)
    for edit_index in range(2):
        start = rng.randrange(len(lines))
        new_lines = [b"%s %d %d\n" % (label, edit_index, index) for index in range(rng.randrange(3))]
        lines[start : start + rng.randrange(3)] = new_lines
    return b"".join(lines)


@pytest.mark.parametrize("seed", range(40))
def test_merge_equals_gits_and_loses_no_added_line(tmp_path, seed):
    rng = random.Random(seed)
    versions = {"first": edit_randomly(rng, b"first"), "base": BASE, "second": edit_randomly(rng, b"second")}
    for name, content in versions.items():
        (tmp_path / name).write_bytes(content)
    git_merge = subprocess.run(["git", "merge-file", "-p", *versions], cwd=tmp_path, capture_output=True)
    merged = merge_texts(BASE, versions["first"], versions["second"])
    if git_merge.returncode == 0:
        assert merged == git_merge.stdout
    elif merged is not None:  # Unlike git, this merges changes to adjacent lines.
        added_lines = {*versions["first"].splitlines(), *versions["second"].splitlines()} - {*BASE.splitlines()}
        assert added_lines <= set(merged.splitlines())


@pytest.mark.parametrize("second", [b"a\nY\nc\n", b"a\nc\n", b"Y\n"])
def test_different_changes_to_one_line_conflict(second):
    assert merge_texts(b"a\nb\nc\n", b"a\nX\nc\n", second) is None
