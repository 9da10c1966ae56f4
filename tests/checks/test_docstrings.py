"""The examples in the authoring API's docstrings run, and give the output that they show."""

import doctest
import importlib
import pkgutil

import pytest

from autograder import checks, variants


def list_doctests(package):
    submodule_names = [module.name for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}.")]
    modules = [package, *map(importlib.import_module, submodule_names)]
    return [test for module in modules for test in doctest.DocTestFinder().find(module) if test.examples]


@pytest.mark.parametrize("package", [checks, variants], ids=lambda package: package.__name__)
def test_package_has_docstring_examples(package):
    assert list_doctests(package)


@pytest.mark.parametrize("example", [*list_doctests(checks), *list_doctests(variants)], ids=lambda test: test.name)
def test_docstring_example_passes(example):
    report_parts = []
    results = doctest.DocTestRunner(verbose=False).run(example, out=report_parts.append)
    assert results.failed == 0, "".join(report_parts)
