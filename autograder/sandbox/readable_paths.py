"""Lists the paths that a submission may read: the Python installation and the kit, without the rest of this project."""

import site
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from pathlib import Path

PACKAGE_DIRECTORY = Path(__file__).resolve().parents[1]
# Not imported from `autograder.kit`, because the fork server loads the kit only under the name `goodfit`.
KIT_DIRECTORY = PACKAGE_DIRECTORY / "kit"

_SYSTEM_LIBRARY_DIRECTORIES = ("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib")
_SYSTEM_PATHS = (
    "/dev/urandom",
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/etc/mime.types",
    "/proc/cpuinfo",
    "/proc/meminfo",
    "/sys/devices/system/cpu",
    "/sys/fs/cgroup/cpu",
    "/sys/fs/cgroup/cpu.max",
    "/usr/local/share/fonts",
    "/usr/share/fonts",
    "/usr/share/zoneinfo",
)


def list_import_directories() -> list[Path]:
    """Return the standard library and site-packages directories, but not those that `.pth` files add."""
    directories = [sysconfig.get_path("stdlib"), *site.getsitepackages()]
    if site.ENABLE_USER_SITE:
        directories.append(site.getusersitepackages())
    return [Path(entry).resolve() for entry in directories if entry in sys.path and Path(entry).is_dir()]


def list_project_paths() -> list[Path]:
    """Return every possible location of this project's packages, and its metadata, which contains the README."""
    parents = {PACKAGE_DIRECTORY.parent, *list_import_directories()}
    metadata_paths = [path for parent in parents for path in parent.glob("goodfit-*-info")]
    return [parent / name for parent in parents for name in ("autograder", "shared")] + metadata_paths


def list_runtime_roots() -> list[Path]:
    """Return a short list of paths that contains everything that Python needs. It may contain private paths too."""
    return [*_find_library_directories(), *list_import_directories(), *_list_always_readable_paths()]


def list_readable_paths(private_directories: Iterable[Path]) -> list[Path]:
    """Return paths that cover the runtime roots, except for this project and `private_directories`."""
    import_directories, library_directories = list_import_directories(), _find_library_directories()
    # Another Python installation may contain another copy of this project.
    python_installations = [path.resolve() for directory in library_directories for path in directory.glob("python*")]
    nested_site_packages = [path for directory in import_directories for path in directory.glob("*-packages")]
    excluded_paths = [*list_project_paths(), *nested_site_packages, *(path.resolve() for path in private_directories)]
    readable_paths: list[Path] = []
    for directory in library_directories:
        readable_paths += _subtract_paths(directory, [*excluded_paths, *python_installations])
    for directory in import_directories:
        readable_paths += _subtract_paths(directory, [path for path in excluded_paths if path != directory])
    return [*readable_paths, *_list_always_readable_paths()]


def _find_library_directories() -> set[Path]:
    # pip installs a package's data files in share/. datascience and folium read theirs on import.
    directories = (*_SYSTEM_LIBRARY_DIRECTORIES, f"{sys.prefix}/lib", f"{sys.prefix}/share", f"{sys.base_prefix}/lib")
    return {Path(directory).resolve() for directory in directories if Path(directory).is_dir()}


def _list_always_readable_paths() -> list[Path]:
    return [KIT_DIRECTORY, *(Path(path) for path in _SYSTEM_PATHS if Path(path).exists())]


def _subtract_paths(path: Path, excluded_paths: list[Path]) -> Iterator[Path]:
    """Yield the largest subtrees of `path` that contain no excluded path. Landlock has no deny rules."""
    excluded_inside = [excluded for excluded in excluded_paths if excluded.is_relative_to(path) and excluded.exists()]
    if path in excluded_inside or path.is_symlink() or not path.exists():
        return
    if not excluded_inside:
        yield path
        return
    for child in path.iterdir():
        yield from _subtract_paths(child, excluded_inside)
