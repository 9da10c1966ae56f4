"""Restricts a forked process's file access, privileges and system calls. Linux only."""

import ctypes
import os
import stat
import sys
from collections.abc import Iterable
from pathlib import Path
from types import ModuleType
from typing import Protocol

from landlock import FSAccess, LandlockError, Ruleset, landlock_abi_version

from autograder.sandbox.readable_paths import list_import_directories, list_readable_paths, list_runtime_roots
from autograder.sandbox.seccomp_filter import build_seccomp_filter
from autograder.utils.linux import set_dumpable, set_parent_death_signal

# This range is above the ids of ordinary accounts, and below 65536, since a container may map no higher id.
_FIRST_TEMPORARY_UID, _TEMPORARY_UID_COUNT = 61_000, 4_000
_CAPABILITY_VERSION = 0x20080522
_CAP_DAC_READ_SEARCH, _CAP_KILL = 1 << 2, 1 << 5
_DENIED_ACCESS = FSAccess.EXECUTE | FSAccess.MAKE_CHAR | FSAccess.MAKE_BLOCK | FSAccess.MAKE_SOCK | FSAccess.MAKE_SYM


class Confinement(Protocol):
    """A confinement method. The fork server creates one, and each fork calls its two methods in order."""

    name: str

    def restrict_file_access(self, scratch_directory: Path) -> None:
        """Apply the file access rules. This runs before the fork closes its inherited file descriptors."""

    def drop_privileges(self, scratch_directory: Path) -> None:
        """Drop privileges and load the seccomp filter."""


def create_confinement(private_directories: Iterable[Path], scratch_root: Path) -> Confinement:
    """Return the strongest confinement that this machine supports. Raise OSError if it supports none."""
    if has_landlock():
        return LandlockConfinement(private_directories, scratch_root)
    if os.geteuid() != 0:
        raise OSError("this kernel has no Landlock")
    if not _read_permitted_capabilities() & _CAP_KILL:
        raise OSError("this kernel has no Landlock, and without CAP_KILL an infinite loop could not be stopped")
    return UnprivilegedUserConfinement()


def has_landlock() -> bool:
    """Return True if the kernel has Landlock enabled."""
    try:
        return landlock_abi_version() >= 1
    # To word its error, the library parses the kernel release, and raises ValueError on one such as 6.6.31+rpt.
    except (LandlockError, OSError, ValueError):
        return False


class LandlockConfinement:
    """Confines a fork with two Landlock rulesets, both of which must allow an access.

    The shared ruleset has a rule for every installed package except this project. It is slow to build, so it is built
    once. Each fork builds the second ruleset, which denies access to the other forks' scratch directories.
    """

    name = "Landlock and seccomp"

    def __init__(self, private_directories: Iterable[Path], scratch_root: Path) -> None:
        self._seccomp_filter = build_seccomp_filter()
        self._shared_ruleset, self._runtime_roots = Ruleset(), list_runtime_roots()
        _allow_paths(self._shared_ruleset, [*list_readable_paths(private_directories), Path("/proc")], scratch_root)
        # `import` lists a directory before it opens a module.
        self._shared_ruleset.allow(*list_import_directories(), rules=FSAccess.READ_DIR)

    def restrict_file_access(self, scratch_directory: Path) -> None:
        fork_ruleset = Ruleset()
        proc_files = [Path("/proc/self", name) for name in ("maps", "stat", "statm")]
        _allow_paths(fork_ruleset, [*self._runtime_roots, *proc_files], scratch_directory)
        self._shared_ruleset.apply()
        fork_ruleset.apply()

    def drop_privileges(self, scratch_directory: Path) -> None:
        _drop_capabilities()
        self._seccomp_filter.load()


def _allow_paths(ruleset: Ruleset, readable_paths: Iterable[Path], writable_directory: Path) -> None:
    for path in readable_paths:
        ruleset.allow(path, rules=FSAccess.READ_FILE | FSAccess.READ_DIR if path.is_dir() else FSAccess.READ_FILE)
    ruleset.allow(os.devnull, rules=FSAccess.all_file() & ~_DENIED_ACCESS)
    ruleset.allow(writable_directory, rules=FSAccess.all() & ~_DENIED_ACCESS)


class UnprivilegedUserConfinement:
    """The fallback for root on a kernel without Landlock: each fork switches to a user id that owns no other file.

    Only file modes restrict access, so the self-test rejects this unless the project is readable by root alone.
    """

    name = "a temporary user id and seccomp"

    def __init__(self) -> None:
        self._seccomp_filter = build_seccomp_filter()
        self._unreachable_directories = [
            str(directory)
            for directory in list_import_directories()
            if not all(parent.stat().st_mode & stat.S_IXOTH for parent in directory.parents)
        ]

    def restrict_file_access(self, scratch_directory: Path) -> None:
        """Do nothing, since file modes restrict access once the user id has changed."""

    def drop_privileges(self, scratch_directory: Path) -> None:
        # No two processes have the same pair of ids, so none can inspect another through /proc.
        gid, uid = (_FIRST_TEMPORARY_UID + offset for offset in divmod(os.getpid(), _TEMPORARY_UID_COUNT))
        for path in (scratch_directory, *scratch_directory.rglob("*")):
            os.chown(path, uid, gid)
        for directory in self._unreachable_directories:
            _redirect_imports_to_descriptor(directory)
        os.setgroups([])
        os.setresgid(gid, gid, gid)
        os.setresuid(uid, uid, uid)
        set_parent_death_signal()  # Changing the user id cleared it.
        set_dumpable()  # The supervisor must be able to read this process's disk counters.
        self._seccomp_filter.load()


def _redirect_imports_to_descriptor(directory: str) -> None:
    """Rewrite import paths to reach `directory` through an open descriptor, since only root can enter its parents."""
    descriptor_path = f"/proc/self/fd/{os.open(directory, os.O_PATH)}"
    modules = [module for module in list(sys.modules.values()) if isinstance(module, ModuleType)]
    package_paths = (vars(module).get("__path__") for module in modules)
    for search_path in (sys.path, *(path for path in package_paths if isinstance(path, list))):
        search_path[:] = [
            descriptor_path + entry[len(directory) :] if f"{entry}/".startswith(f"{directory}/") else entry
            for entry in search_path
        ]


def _read_permitted_capabilities() -> int:
    """Return the bit mask of this process's first 32 capabilities."""
    capabilities = (ctypes.c_uint32 * 6)()
    ctypes.CDLL(None).capget((ctypes.c_uint32 * 2)(_CAPABILITY_VERSION, 0), capabilities)
    return capabilities[1]


def _drop_capabilities() -> None:
    """Drop all capabilities but CAP_DAC_READ_SEARCH, which root needs if another user owns the Python installation.

    Landlock still limits what that capability can read.
    """
    libc = ctypes.CDLL(None, use_errno=True)
    header = (ctypes.c_uint32 * 2)(_CAPABILITY_VERSION, 0)
    retained_mask = _read_permitted_capabilities() & _CAP_DAC_READ_SEARCH
    if libc.capset(header, (ctypes.c_uint32 * 6)(retained_mask, retained_mask)) != 0:
        raise OSError(ctypes.get_errno(), "could not drop capabilities")
