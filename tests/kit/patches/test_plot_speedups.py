"""These tests patch a stub module, so the plotting libraries of the test process are unchanged."""

import sys
from types import ModuleType

import pytest

from autograder.kit.patches import plot_speedups


@pytest.fixture
def stub_library(monkeypatch):
    module = ModuleType("stub_library")
    module._draw = "original"
    monkeypatch.setitem(sys.modules, module.__name__, module)
    return module


def build_replacement(original):
    return f"patched {original}"


@pytest.mark.parametrize(
    ("owner_name", "attribute_name"),
    [("stub_library._removed_module", "_draw"), ("stub_library:RemovedClass", "_draw"), ("stub_library", "_removed")],
    ids=["module", "class", "attribute"],
)
def test_patch_with_a_missing_target_is_skipped(monkeypatch, stub_library, owner_name, attribute_name):
    patches = [(owner_name, attribute_name, build_replacement), ("stub_library", "_draw", build_replacement)]
    monkeypatch.setattr(plot_speedups, "_PATCHES", patches)
    assert plot_speedups.apply_plot_speedups() == [f"{owner_name}.{attribute_name}"]
    assert not hasattr(stub_library, "_removed")
    assert stub_library._draw == "patched original"
