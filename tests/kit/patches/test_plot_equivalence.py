"""No speed patch changes what student code or an otter test can observe."""

import json
import sys

import pytest

from tests.helpers import PROJECT_ROOT, run_process
from tests.kit.patches import plot_observations


@pytest.fixture(scope="module")
def observations():
    return json.loads(run_process(sys.executable, "-m", plot_observations.__name__, cwd=PROJECT_ROOT).stdout)


def test_every_patch_applies_to_the_installed_libraries(observations):
    assert observations["skipped"] == []


@pytest.mark.parametrize("name", plot_observations.FIGURE_SOURCES)
def test_layout_style_and_pixels_are_unchanged(observations, name):
    assert observations["patched"][name] == observations["unpatched"][name]


@pytest.mark.parametrize("name", plot_observations.BAND_SOURCES)
def test_bootstrap_band_is_unchanged(observations, name):
    assert observations["patched"][name] == pytest.approx(observations["unpatched"][name], rel=1e-8, abs=1e-10)
