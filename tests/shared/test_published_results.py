"""Compares shared.reference with published results. Most data files are outside the checkout, in ../shared/data."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from shared.penguins import load_penguins
from shared.reference import logistic, ols, polynomial, shapiro_wilk

DATA_DIRECTORY = Path(__file__).parents[3] / "shared" / "data"
NIST_DATASETS = ["Filip", "Longley", "NoInt1", "NoInt2", "Norris", "Pontius", *(f"Wampler{i}" for i in range(1, 6))]
requires_data_directory = pytest.mark.skipif(
    not DATA_DIRECTORY.is_dir(), reason="the published data are not in ../shared/data"
)


def count_correct_digits(actual, expected):
    """Return NIST's log relative error. The absolute error is used where `expected` is zero."""
    expected = np.array(expected, dtype=float)
    error = np.abs(actual - expected) / np.where(expected == 0, 1, np.abs(expected))
    return -np.log10(max(np.max(error), 1e-16))


@requires_data_directory
@pytest.mark.parametrize("dataset_name", NIST_DATASETS)
def test_least_squares_matches_nist_certified_values(dataset_name):
    certified = json.loads((DATA_DIRECTORY / "nist" / "certified.json").read_text())[dataset_name]
    table = np.loadtxt(DATA_DIRECTORY / "nist" / f"{dataset_name}.dat", skiprows=60)
    y, x = table[:, 0], table[:, 1:]
    if dataset_name == "Longley" or dataset_name.startswith("NoInt"):
        fit = ols(x, y, intercept=dataset_name == "Longley")
    else:
        fit = polynomial(x, y, len(certified["terms"]) - 1)
    assert count_correct_digits(fit.coefficients, certified["estimate"]) >= (5.5 if dataset_name == "Wampler5" else 7)
    assert count_correct_digits(fit.standard_errors, certified["std_error"]) >= 7
    assert count_correct_digits(fit.residual_se, certified["residual_sd"]) >= 7
    assert count_correct_digits(fit.r_squared, certified["r_squared"]) >= 7


@requires_data_directory
def test_logistic_matches_published_hours_studied_fit():
    table = pd.read_csv(DATA_DIRECTORY / "hours_studied.csv")
    fit = logistic(table["hours"], table["passed"])
    assert fit.coefficients == pytest.approx([-4.0777, 1.5046], abs=5e-5)
    assert fit.standard_errors == pytest.approx([1.7610, 0.6287], abs=5e-5)


@requires_data_directory
@pytest.mark.parametrize("dataset_name", ["I", "II", "III", "IV"])
def test_ols_matches_published_anscombe_fit(dataset_name):
    table = pd.read_csv(DATA_DIRECTORY / "anscombe.csv").query("dataset == @dataset_name")
    fit = ols(table["x"], table["y"])
    assert fit.coefficients == pytest.approx([3.00, 0.500], abs=5e-3)
    assert fit.r_squared == pytest.approx(0.67, abs=5e-3)


def test_ols_matches_published_penguins_fit():
    complete_rows = load_penguins().dropna()
    fit = ols(complete_rows[["bill_length_mm", "flipper_length_mm"]], complete_rows["body_mass_g"])
    assert fit.n == 333
    assert fit.coefficients == pytest.approx([-5836.2987, 4.9586, 48.8897], abs=5e-5)
    assert fit.r_squared == pytest.approx(0.762743, abs=5e-7)


def test_shapiro_wilk_matches_published_example():
    # Shapiro and Wilk (1965): the weights, in pounds, of eleven men. They report W = 0.79, just below the 1% point.
    result = shapiro_wilk([148, 154, 158, 160, 161, 162, 166, 170, 182, 195, 236])
    assert result.statistic == pytest.approx(0.79, abs=0.005)
    assert result.p_value > 0.005
    assert result.p_value < 0.01
