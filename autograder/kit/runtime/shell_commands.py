"""Emulates the file commands that notebooks run with `!`, since a submission cannot start a process.

A command can access only the scratch directory. It never deletes or replaces a file that the job provided, since the
command that would download the file again cannot run. Any other command is ignored, and a failure raises no exception.
"""

import contextlib
import glob
import os
import re
import shlex
import shutil
import zipfile
from collections.abc import Callable, Collection, Sequence
from pathlib import Path
from typing import NamedTuple

_UNSUPPORTED_SYNTAX = re.compile(r"[`$]|^[<(]+$")
_STDERR_REDIRECT = re.compile(r"\s2>\s*\S+")
_OPTIONS_WITH_VALUE = {"head": "-n", "tail": "-n", "unzip": "-d"}
_FAILURE_EXIT_CODE = 1


class CommandResult(NamedTuple):
    exit_code: int
    output: str


class _Invocation(NamedTuple):
    """One command's arguments. `option_value` is the value of its option in `_OPTIONS_WITH_VALUE`."""

    flags: str
    option_value: str | None
    operands: list[str]
    input_text: str


class CommandEmulator:
    """Runs command lines with `&&`, `||`, `;`, pipes, `>`, `>>` and wildcards, inside `directory`."""

    def __init__(self, directory: Path, provided_files: Collection[Path]) -> None:
        self._directory, self._provided_files = directory, set(provided_files)

    def run_script(self, script: str) -> CommandResult:
        """Run each line of `script`. As in a subshell, `cd` has no effect afterward."""
        exit_code, outputs = 0, []
        with contextlib.chdir(Path.cwd()):
            for line in script.replace("\\\n", " ").splitlines():
                for separator, words in _split_at(_split_words(line), ("&&", "||", ";")):
                    if words and not ((separator == "&&" and exit_code) or (separator == "||" and not exit_code)):
                        exit_code, output = self._run_pipeline(words)
                        outputs.append(output)
        return CommandResult(exit_code, "".join(outputs))

    def _run_pipeline(self, words: list[str]) -> CommandResult:
        output = ""
        try:
            (_, pipeline), *redirects = _split_at(words, (">", ">>"))
            for _, (name, *arguments) in _split_at(pipeline, ("|",)):
                command: Callable[[_Invocation], str | None] | None = getattr(self, f"_run_{name}_command", None)
                if command is None or any(map(_UNSUPPORTED_SYNTAX.search, arguments)):
                    return CommandResult(0, "")  # `pip install x && mkdir out` must still create the directory.
                output = command(_parse_arguments(name, arguments, output)) or ""
            for operator, (target,) in redirects:
                if target != os.devnull and (path := self._resolve_path(target)) not in self._provided_files:
                    with path.open("w" if operator == ">" else "a") as file:
                        file.write(output)
                output = ""
        except (OSError, ValueError, zipfile.BadZipFile):
            return CommandResult(_FAILURE_EXIT_CODE, "")
        return CommandResult(0, output)

    def _resolve_path(self, operand: str) -> Path:
        path = Path(operand).resolve()
        if not path.is_relative_to(self._directory):
            raise PermissionError(f"{operand} is outside the scratch directory")
        return path

    def _resolve_paths(self, operands: Sequence[str]) -> list[Path]:
        return [self._resolve_path(operand) for operand in operands]

    def _read_inputs(self, invocation: _Invocation) -> str:
        texts = [path.read_text(errors="replace") for path in self._resolve_paths(invocation.operands)]
        return "".join(texts) if texts else invocation.input_text

    def _list_transfers(self, invocation: _Invocation) -> list[tuple[Path, Path]]:
        *sources, target = self._resolve_paths(invocation.operands)
        return [(source, target / source.name if target.is_dir() else target) for source in sources]

    def _copy_path(self, source: Path, target: Path) -> None:
        if target.is_relative_to(source):
            raise ValueError(f"cannot copy {source} into itself")
        if source.is_dir():
            target.mkdir(exist_ok=True)
            for child in source.iterdir():
                self._copy_path(child, target / child.name)
        elif target not in self._provided_files:
            shutil.copyfile(source, target)

    def _delete_path(self, path: Path) -> None:
        if path.is_dir() and not path.is_symlink():
            for child in path.iterdir():
                self._delete_path(child)
            if path != self._directory and not any(path.iterdir()):
                path.rmdir()
        elif path not in self._provided_files:
            path.unlink()

    def _run_cat_command(self, invocation: _Invocation) -> str:
        return self._read_inputs(invocation)

    def _run_cd_command(self, invocation: _Invocation) -> None:
        (path,) = self._resolve_paths(invocation.operands)
        path.stat()  # The patched `os.chdir` ignores a missing directory.
        os.chdir(path)

    def _run_cp_command(self, invocation: _Invocation) -> None:
        for source, target in self._list_transfers(invocation):
            self._copy_path(source, target)

    def _run_echo_command(self, invocation: _Invocation) -> str:
        return " ".join(invocation.operands) + ("" if "n" in invocation.flags else "\n")

    def _run_head_command(self, invocation: _Invocation) -> str:
        return "".join(self._read_inputs(invocation).splitlines(keepends=True)[: int(invocation.option_value or 10)])

    def _run_ls_command(self, invocation: _Invocation) -> str:
        names: list[str] = []
        for operand in invocation.operands or ["."]:
            path = self._resolve_path(operand)
            entries = [operand] if path.is_file() else sorted(entry.name for entry in path.iterdir())
            names += [name for name in entries if name == operand or name[0] != "." or "a" in invocation.flags]
        return "".join(f"{name}\n" for name in names)

    def _run_mkdir_command(self, invocation: _Invocation) -> None:
        for path in self._resolve_paths(invocation.operands):
            path.mkdir(parents=True, exist_ok=True)

    def _run_mv_command(self, invocation: _Invocation) -> None:
        for source, target in self._list_transfers(invocation):
            self._copy_path(source, target)
            self._delete_path(source)

    def _run_pwd_command(self, invocation: _Invocation) -> str:
        return f"{Path.cwd()}\n"

    def _run_rm_command(self, invocation: _Invocation) -> None:
        for path in self._resolve_paths(invocation.operands):
            if path.is_dir() and "r" not in invocation.flags.lower():
                raise IsADirectoryError(path)
            if path.exists() or "f" not in invocation.flags:
                self._delete_path(path)

    def _run_tail_command(self, invocation: _Invocation) -> str:
        lines, count = self._read_inputs(invocation).splitlines(keepends=True), invocation.option_value or "10"
        return "".join(lines[max(0, int(count) - 1 if count.startswith("+") else len(lines) - int(count)) :])

    def _run_touch_command(self, invocation: _Invocation) -> None:
        for path in self._resolve_paths(invocation.operands):
            path.touch()

    def _run_unzip_command(self, invocation: _Invocation) -> None:
        archive_path, output_directory = self._resolve_paths([*invocation.operands[:1], invocation.option_value or "."])
        with zipfile.ZipFile(archive_path) as archive:
            names = [name for name in archive.namelist() if output_directory / name not in self._provided_files]
            archive.extractall(output_directory, names)

    def _run_wc_command(self, invocation: _Invocation) -> str:
        if invocation.flags != "l":
            raise ValueError("only wc -l is supported")
        return " ".join([str(self._read_inputs(invocation).count("\n")), *invocation.operands]) + "\n"


def _split_words(line: str) -> list[str]:
    lexer = shlex.shlex(_STDERR_REDIRECT.sub("", line), posix=True, punctuation_chars=True)
    lexer.whitespace_split = True
    try:
        return list(lexer)
    except ValueError:  # A quote is not closed.
        return []


def _split_at(words: Sequence[str], separators: Sequence[str]) -> list[tuple[str, list[str]]]:
    """Return each group of words, with the separator before it."""
    groups: list[tuple[str, list[str]]] = [("", [])]
    for word in words:
        if word in separators:
            groups.append((word, []))
        else:
            groups[-1][1].append(word)
    return groups


def _parse_arguments(command_name: str, arguments: Sequence[str], input_text: str) -> _Invocation:
    flags, option_value, operands = "", None, list[str]()
    remaining = iter(arguments)
    for argument in remaining:
        if argument == _OPTIONS_WITH_VALUE.get(command_name):
            option_value = next(remaining, None)
        elif match := re.fullmatch(r"-n?(\+?\d+)", argument):
            option_value = match[1]
        elif argument.startswith("-"):
            flags += argument.lstrip("-")
        else:
            operands += sorted(glob.glob(argument)) or [argument]  # noqa: PTH207
    return _Invocation(flags, option_value, operands, input_text)
