"""The packages that a student's code and the kit need at run time."""

import importlib.machinery
import sys

PINNED_PACKAGES = ("matplotlib", "numpy", "pandas", "scikit-learn", "scipy", "seaborn", "statsmodels", "yellowbrick")
"""Distributions whose version can change a result. A handout pins them to the grader's versions."""

KIT_REQUIREMENTS = ("ipykernel", "packaging", "psutil", "pydantic>=2.9", "setuptools")
"""Requirement specifiers for the kit's own dependencies, which are not pinned."""

_MODULE_NAME_BY_DISTRIBUTION = {"scikit-learn": "sklearn"}
_INDIRECTLY_INSTALLED_MODULES = ("IPython", "PIL", "joblib", "mpl_toolkits", "patsy", "pylab")
_RUNNER_PROVIDED_MODULES = ("goodfit", "google", "otter")


def get_module_name(distribution_name: str) -> str:
    """Return the top-level module of a pinned distribution."""
    return _MODULE_NAME_BY_DISTRIBUTION.get(distribution_name, distribution_name)


AVAILABLE_MODULES = frozenset(
    {
        *map(get_module_name, PINNED_PACKAGES),
        *_INDIRECTLY_INSTALLED_MODULES,
        *_RUNNER_PROVIDED_MODULES,
    }
)
"""Top-level modules outside the standard library that a submission can import on every grader."""


def is_module_installed(name: str) -> bool:
    """Return True if the module `name` can be found. Nothing is imported, since a submission chooses `name`."""
    top_name, *submodule_names = name.split(".")
    if not all(part.isidentifier() for part in (top_name, *submodule_names)):
        return False
    spec = importlib.machinery.PathFinder.find_spec(top_name, sys.path)
    for submodule_name in submodule_names:
        locations = list(spec.submodule_search_locations or ()) if spec else []
        spec = importlib.machinery.PathFinder.find_spec(submodule_name, locations)
    return spec is not None
