"""The docstrings from which the `shared` reference page is generated: their coverage and their examples."""

import dataclasses
import doctest
import importlib
import inspect
import pkgutil

import pytest

import shared
from shared import reference
from shared.penguins import load_penguins

MODULES = [importlib.import_module(module.name) for module in pkgutil.walk_packages(shared.__path__, "shared.")]
DOCTESTS = [test for module in MODULES for test in doctest.DocTestFinder().find(module) if test.examples]
# Array is a type alias, so its docstring exists only in the source.
EXPORTS = [load_penguins, *(getattr(reference, name) for name in reference.__all__ if name != "Array")]
DATACLASSES = list(filter(dataclasses.is_dataclass, EXPORTS))
MEMBERS = {
    f"{cls.__name__}.{name}": member
    for cls in DATACLASSES
    for name, member in vars(cls).items()
    if not name.startswith("_") and name not in cls.__dataclass_fields__
}
FUNCTIONS = list(filter(inspect.isfunction, [*EXPORTS, *MEMBERS.values()]))


def get_qualified_name(definition):
    return definition.__qualname__


def list_undocumented_parameters(definition):
    return [
        name
        for name in inspect.signature(definition).parameters
        if name != "self" and f" {name}: " not in definition.__doc__
    ]


@pytest.mark.parametrize("test", DOCTESTS, ids=lambda test: test.name)
def test_example_prints_its_documented_output(test):
    assert doctest.DocTestRunner(verbose=False).run(test).failed == 0


@pytest.mark.parametrize("definition", EXPORTS, ids=get_qualified_name)
def test_exported_function_or_class_has_an_example(definition):
    assert f"{definition.__module__}.{definition.__name__}" in {test.name for test in DOCTESTS}


@pytest.mark.parametrize("name", MEMBERS)
def test_public_method_or_property_has_a_docstring(name):
    assert MEMBERS[name].__doc__


@pytest.mark.parametrize("definition", [*FUNCTIONS, *DATACLASSES], ids=get_qualified_name)
def test_docstring_describes_every_parameter(definition):
    assert list_undocumented_parameters(definition) == []
