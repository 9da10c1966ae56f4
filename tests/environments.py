"""Separate Python environments that any user can run, built in seconds by hard-linking this one's packages."""

import contextlib
import ctypes
import errno
import importlib.metadata
import os
import shutil
import sys
import sysconfig
from dataclasses import dataclass
from pathlib import Path

from packaging.requirements import Requirement

from autograder.handouts.requirements import list_handout_requirements
from tests.helpers import PROJECT_ROOT, run_process

NOBODY_UID = 65534
COLAB_DIRECTORY = Path(sys.prefix) / "colab"  # `make test` fills it.
_PR_CAPBSET_DROP = 24
# The defaults of `docker run`, with their numbers from linux/capability.h. SYS_NICE and SYS_PTRACE are not among them.
_DOCKER_CAPABILITIES = {
    **{"CHOWN": 0, "DAC_OVERRIDE": 1, "FOWNER": 3, "FSETID": 4, "KILL": 5, "SETGID": 6, "SETUID": 7, "SETPCAP": 8},
    **{"NET_BIND_SERVICE": 10, "NET_RAW": 13, "SYS_CHROOT": 18, "MKNOD": 27, "AUDIT_WRITE": 29, "SETFCAP": 31},
}
_IGNORED_PYTHON_FILES = shutil.ignore_patterns(
    "tests", "test", "site-packages", "idlelib", "config-*", "share", "include"
)
_IGNORED_PROJECT_FILES = shutil.ignore_patterns(".*", "__pycache__", "dist", "demo", "goodfit-demo*", "tests", "docs")


@dataclass(frozen=True)
class Environment:
    """`package_parent` is the directory that contains goodfit's packages: a checkout, or site-packages."""

    prefix: Path
    package_parent: Path
    variables: dict

    def run_program(self, program, *arguments, user=None, **options):
        home_directory = self.prefix.parent / f"home-{user}"
        home_directory.mkdir(exist_ok=True)
        home_directory.chmod(0o777)
        identity = {} if user is None else {"user": user, "group": user, "extra_groups": []}
        variables = self.variables | {"HOME": str(home_directory), "PATH": f"{self.prefix}/bin:/usr/bin:/bin"}
        options = {"cwd": home_directory, **options}
        return run_process(self.prefix / "bin" / program, *arguments, env=variables, **identity, **options)


def build_landlock_disabler():
    """Return a `preexec_fn` under which a process and its descendants see a kernel without Landlock."""
    import pyseccomp

    syscall_filter = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
    syscall_filter.add_rule(pyseccomp.ERRNO(errno.ENOSYS), "landlock_create_ruleset")
    return syscall_filter.load


def build_docker_emulator(dropped_capabilities=()):
    """Return a `preexec_fn` that disables Landlock and keeps Docker's default capabilities, but for those named."""
    disable_landlock, prctl = build_landlock_disabler(), ctypes.CDLL(None).prctl
    kept_numbers = {number for name, number in _DOCKER_CAPABILITIES.items() if name not in dropped_capabilities}

    def restrict_process():
        for number in set(range(64)) - kept_numbers:
            prctl(_PR_CAPBSET_DROP, number, 0, 0, 0)
        disable_landlock()

    return restrict_process


def build_environment(kind, parent_directory):
    python, variables = _get_public_python(parent_directory)
    checkout = parent_directory / kind
    if kind == "student":
        checkout.mkdir()
    else:
        shutil.copytree(PROJECT_ROOT, checkout, ignore=_IGNORED_PROJECT_FILES)
    if kind == "git":
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
        for command in (["init", "-q"], ["add", "."], [*identity, "commit", "-qm", "Add the project"]):
            run_process("git", *command, cwd=checkout)
    # An editable install has its environment inside the checkout, as `make` does.
    prefix = checkout / ".venv" if kind == "editable" else parent_directory / f"{kind}-env"
    run_process(python, "-m", "venv", "--without-pip", prefix, env=variables)
    site_packages = Path(sysconfig.get_path("purelib", "venv", {"base": prefix}))
    if kind == "student":
        _link_packages(list_handout_requirements(), site_packages)
        return Environment(prefix, checkout, variables)
    _link_packages([*importlib.metadata.requires("goodfit"), "hatchling", "editables"], site_packages)
    if kind == "wheel":
        run_process(sys.executable, "-m", "hatchling", "build", "-t", "wheel", cwd=checkout)
    targets = {
        "wheel": list(checkout.glob("dist/*.whl")),
        "editable": ["-e", checkout],
        "git": [f"git+{checkout.as_uri()}"],
    }
    pip_install = [sys.executable, "-m", "pip", "--python", prefix / "bin" / "python", "install"]
    run_process(*pip_install, "--no-deps", "--no-build-isolation", "--no-index", *targets[kind], env=variables)
    if kind != "editable":
        shutil.rmtree(checkout)
    return Environment(prefix, checkout if kind == "editable" else site_packages, variables)


def build_colab_environment(prefix):
    """Return an environment with Colab's library versions. Its pip finds the grader's versions, and uses no index."""
    run_process(sys.executable, "-m", "venv", "--without-pip", prefix)
    site_packages = Path(sysconfig.get_path("purelib", "venv", {"base": prefix}))
    shutil.copytree(COLAB_DIRECTORY / "site-packages", site_packages, copy_function=_link_file, dirs_exist_ok=True)
    variables = {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(COLAB_DIRECTORY / "wheels")}
    variables |= {"PIP_COMPILE": "0", "PYTHONDONTWRITEBYTECODE": ""}  # Compile only the imported modules, and once.
    return Environment(prefix, site_packages, variables)


def _link_file(source, target):
    try:
        os.link(source, target)
    except OSError:
        shutil.copy2(source, target)


def _get_public_python(parent_directory):
    """Return this Python, or a copy if other users cannot read it, and the environment variables that it needs."""
    base_prefix = Path(sys.base_prefix)
    if all(directory.stat().st_mode & 0o001 for directory in (base_prefix, *base_prefix.parents)):
        return Path(sys._base_executable), {}
    copy = parent_directory / "python"
    if not copy.exists():
        shutil.copytree(base_prefix, copy, symlinks=True, ignore=_IGNORED_PYTHON_FILES, copy_function=_link_file)
    return copy / "bin" / "python3", {"LD_LIBRARY_PATH": str(copy / "lib")}


def _link_packages(requirement_lines, site_packages):
    """Link the required distributions and their dependencies, and no others."""
    pending, visited = [(Requirement(line), "") for line in requirement_lines], set()
    while pending:
        requirement, extra = pending.pop()
        key = (requirement.name.lower(), *requirement.extras)
        if key in visited or (requirement.marker and not requirement.marker.evaluate({"extra": extra})):
            continue
        visited.add(key)
        distribution = importlib.metadata.distribution(requirement.name)
        pending += [
            (Requirement(line), extra) for line in distribution.requires or () for extra in requirement.extras or [""]
        ]
        for top_name in {file.parts[0] for file in distribution.files} - {"..", "__pycache__"}:
            source = Path(distribution.locate_file(top_name))
            with contextlib.suppress(FileExistsError, shutil.SameFileError):
                if source.is_dir():
                    shutil.copytree(source, site_packages / top_name, copy_function=_link_file)
                else:
                    _link_file(source, site_packages / top_name)
