"""The emulated commands are compared with bash, and IPython's forms that give a value are run in the sandbox."""

import os
import subprocess

import pytest

from autograder.kit.protocol import Limits
from autograder.kit.runtime.shell_commands import CommandEmulator
from tests.helpers import create_zip
from tests.kit.execution import get_final_numbers, run_cells

FILES = {"data/a.csv": b"x\n1\n2\n3\n", "data/b c.csv": b"y\n4\n", "notes.txt": b"one\ntwo\n"}


def create_files(directory):
    for name, content in FILES.items():
        (directory / name).parent.mkdir(parents=True, exist_ok=True)
        (directory / name).write_bytes(content)
    return directory


def read_tree(directory):
    return {path.relative_to(directory): path.is_file() and path.read_bytes() for path in directory.rglob("*")}


@pytest.fixture
def scratch_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(create_files(tmp_path / "scratch"))
    return tmp_path / "scratch"


@pytest.mark.parametrize(
    "script",
    [
        "ls",
        "ls data/*.csv  # the data",
        "ls data | wc -l",
        "ls missing 2>/dev/null || echo absent",
        "ls missing && mkdir out; touch made",
        "mkdir -p out/figures results && cp data/a.csv 'data/b c.csv' out",
        "cp -r data copy\nmv notes.txt copy/n.txt\nrm -rf data missing",
        "head -n 2 data/a.csv > top.csv; tail -1 data/a.csv >> top.csv; cat top.csv notes.txt",
        "tail -n +2 data/a.csv",
        "wc -l notes.txt",
        "cd data && ls",
        "rm data",
        "true && echo 'a  b' \"(c)\"",
    ],
)
def test_output_and_files_are_those_of_bash(scratch_directory, tmp_path, script):
    bash_directory = create_files(tmp_path / "bash")
    environment = {"PATH": os.environ["PATH"], "LC_ALL": "C"}
    expected = subprocess.run(["bash", "-c", script], cwd=bash_directory, env=environment, capture_output=True)
    result = CommandEmulator(scratch_directory, []).run_script(script)
    assert result.output == expected.stdout.decode()
    assert bool(result.exit_code) == bool(expected.returncode)
    assert read_tree(scratch_directory) == read_tree(bash_directory)


def test_provided_files_are_never_deleted_or_replaced(scratch_directory):
    (scratch_directory / "a.zip").write_bytes(create_zip({"data/a.csv": "other"}))
    script = "unzip -o a.zip; cp notes.txt data/a.csv; echo > data/a.csv; mv data/a.csv moved; rm -rf data"
    CommandEmulator(scratch_directory, [scratch_directory / "data/a.csv"]).run_script(script)
    assert (scratch_directory / "data/a.csv").read_bytes() == FILES["data/a.csv"]


def test_commands_do_not_reach_outside_the_scratch_directory(scratch_directory, tmp_path):
    expected_tree = read_tree(create_files(tmp_path / "other"))
    script = "cat ../other/notes.txt; rm -rf ../other/*; cp notes.txt ../other/new; cd ../other && touch new"
    assert CommandEmulator(scratch_directory, []).run_script(script).output == ""
    assert read_tree(tmp_path / "other") == expected_tree


@pytest.mark.parametrize(
    "cells",
    [
        ["names = !ls data\nafter = len(names.grep('csv'))"],
        ["directory = 'data'\nnames = %sx ls {directory}\nafter = len(names)"],
        ["def count(directory):\n    names = !ls $directory\n    return len(names)\nafter = count('data')"],
        ["!!ls data", "after = len(_)"],
        ["%%bash --out text\nls data", "after = text.count('csv')"],
        ["import os\n!mkdir -p out/a\nos.system('mkdir out/b')\nafter = len(os.listdir('out'))"],
        ["import os\n%mkdir out\n!unzip -q two.zip -d out\nafter = len(os.listdir('out'))"],
        ["timing = %timeit -o -n 5 -r1 sum([1])\nafter = 2 * (timing.average > 0)"],
        ["after = %time 1 + 1"],
        ["1 + 1", "5", "after = Out[1] * _1 / __"],
    ],
    ids=lambda cells: cells[0][:30],
)
def test_ipython_form_gives_its_value(sandbox, cells):
    files = FILES | {"two.zip": create_zip({"a": "", "b": ""})}
    run = run_cells(sandbox, *cells, limits=Limits(), files=files)
    assert run.cell_errors == []
    assert get_final_numbers(run) == {"after": 2}
