import os
import stat
from concurrent.futures import ThreadPoolExecutor

import pytest

from autograder.utils.files import write_file_atomically


def test_existing_file_keeps_its_mode(tmp_path):
    path = tmp_path / "grades.csv"
    path.touch(mode=0o600)
    write_file_atomically(path, b"new")
    assert (path.read_bytes(), stat.S_IMODE(path.stat().st_mode)) == (b"new", 0o600)


@pytest.mark.parametrize("target_exists", [True, False])
def test_symbolic_link_is_written_through(tmp_path, target_exists):
    link, target = tmp_path / "link.csv", tmp_path / "target.csv"
    if target_exists:
        target.write_text("old and longer")
    link.symlink_to(target)
    write_file_atomically(link, b"new")
    assert (link.is_symlink(), target.read_bytes()) == (True, b"new")


def test_pipe_is_written_through(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with ThreadPoolExecutor() as executor:
        received = executor.submit((tmp_path / "pipe").read_bytes)
        write_file_atomically(tmp_path / "pipe", b"new")
    assert received.result() == b"new"


def test_error_names_the_read_only_directory(public_directory):
    directory = public_directory / "read-only"
    directory.mkdir(mode=0o555)
    user_id = os.geteuid()
    os.seteuid(user_id or 65534)  # root ignores the mode
    try:
        with pytest.raises(PermissionError) as raised:
            write_file_atomically(directory / "grades.csv", b"new")
    finally:
        os.seteuid(user_id)
    assert raised.value.filename == str(directory)
