"""Compares shared.reference with statsmodels, scikit-learn and NumPy on seeded random data."""

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.model_selection import PredefinedSplit, cross_val_score
from statsmodels.stats.diagnostic import het_breuschpagan, linear_reset
from statsmodels.stats.outliers_influence import variance_inflation_factor
from statsmodels.stats.stattools import durbin_watson

from shared import reference

pytestmark = pytest.mark.parametrize("seed", range(10))
parametrize_intercept = pytest.mark.parametrize("intercept", [True, False])


def generate_data(seed):
    """Return X and y, with predictors whose scales differ by up to four orders of magnitude."""
    rng = np.random.default_rng(seed)
    row_count, predictor_count = rng.integers(40, 200), rng.integers(1, 5)
    X = rng.normal(size=(row_count, predictor_count))
    scales = 10.0 ** rng.integers(-2, 3, predictor_count)
    return X * scales, X @ rng.normal(size=predictor_count) + rng.logistic(size=row_count)


def generate_binary_data(seed):
    X, latent_response = generate_data(seed)
    return X, latent_response > 0


def fit_linear_models(seed, intercept=True):
    """Return the fits of shared.reference and statsmodels to the same data."""
    X, y = generate_data(seed)
    return reference.ols(X, y, intercept=intercept), sm.OLS(y, sm.add_constant(X) if intercept else X).fit()


def fit_logistic_models(seed):
    """Return the fits of shared.reference and statsmodels to the same data."""
    X, y = generate_binary_data(seed)
    return reference.logistic(X, y), sm.Logit(y, sm.add_constant(X)).fit(disp=0)


def fit_polynomials(seed):
    """Return the fit of shared.reference and the coefficients from np.polyfit for the same data."""
    rng = np.random.default_rng(seed)
    x, y, degree = rng.uniform(-2, 2, 60), rng.normal(size=60), seed % 5 + 1
    return reference.polynomial(x, y, degree), np.polyfit(x, y, degree)


@parametrize_intercept
def test_ols_coefficients_match_statsmodels(seed, intercept):
    actual, expected = fit_linear_models(seed, intercept)
    assert_allclose(actual.coefficients, expected.params, rtol=1e-7)
    assert_allclose(actual.standard_errors, expected.bse, rtol=1e-7)


@parametrize_intercept
def test_ols_predictions_match_statsmodels(seed, intercept):
    X, _ = generate_data(seed)
    actual, expected = fit_linear_models(seed, intercept)
    assert_allclose(actual.predict(X), expected.fittedvalues, rtol=1e-7)


@parametrize_intercept
def test_residuals_match_statsmodels(seed, intercept):
    actual, expected = fit_linear_models(seed, intercept)
    influence = expected.get_influence()
    assert_allclose(actual.residuals, expected.resid, rtol=1e-7)
    assert_allclose(actual.standardised_residuals, influence.resid_studentized_internal, rtol=1e-7)
    assert_allclose(actual.studentised_residuals, influence.resid_studentized_external, rtol=1e-7)


@parametrize_intercept
def test_r_squared_matches_statsmodels(seed, intercept):
    actual, expected = fit_linear_models(seed, intercept)
    assert_allclose(actual.r_squared, expected.rsquared, rtol=1e-7)
    assert_allclose(actual.adjusted_r_squared, expected.rsquared_adj, rtol=1e-7)


@parametrize_intercept
def test_leverage_matches_statsmodels(seed, intercept):
    actual, expected = fit_linear_models(seed, intercept)
    assert_allclose(actual.leverage, expected.get_influence().hat_matrix_diag, rtol=1e-7)


def test_cooks_distance_matches_statsmodels(seed):
    actual, expected = fit_linear_models(seed)
    assert_allclose(actual.cooks_distance, expected.get_influence().cooks_distance[0], rtol=1e-6)


def test_t_tests_match_statsmodels(seed):
    actual, expected = fit_linear_models(seed)
    assert_allclose(actual.t_statistics, expected.tvalues, rtol=1e-6)
    assert_allclose(actual.p_values, expected.pvalues, rtol=1e-6)


def test_f_test_matches_statsmodels(seed):
    actual, expected = fit_linear_models(seed)
    assert_allclose(actual.f_test.statistic, expected.fvalue, rtol=1e-6)
    assert_allclose(actual.f_test.p_value, expected.f_pvalue, rtol=1e-6)


def test_residual_standard_error_matches_statsmodels(seed):
    actual, expected = fit_linear_models(seed)
    assert_allclose(actual.residual_se, np.sqrt(expected.scale), rtol=1e-6)


def test_information_criteria_match_statsmodels(seed):
    actual, expected = fit_linear_models(seed)
    assert_allclose(actual.aic, expected.aic, rtol=1e-6)
    assert_allclose(actual.bic, expected.bic, rtol=1e-6)


def test_coefficient_intervals_match_statsmodels(seed):
    actual, expected = fit_linear_models(seed)
    assert_allclose(actual.coefficient_intervals(0.9), expected.conf_int(0.1), rtol=1e-6)


def test_intervals_at_new_points_match_statsmodels(seed):
    X, _ = generate_data(seed)
    actual, expected = fit_linear_models(seed)
    prediction = expected.get_prediction(sm.add_constant(2 * X)[:5])
    assert_allclose(actual.confidence_interval(2 * X[:5]), prediction.conf_int(), rtol=1e-6)
    assert_allclose(actual.prediction_interval(2 * X[:5]), prediction.conf_int(obs=True), rtol=1e-6)


def test_vif_matches_statsmodels(seed):
    fit = reference.ols(*generate_data(seed))
    expected = [variance_inflation_factor(fit.design, index) for index in range(1, fit.design.shape[1])]
    assert_allclose(reference.vif(fit), expected, rtol=1e-6)


def test_default_breusch_pagan_form_matches_statsmodels(seed):
    fit, statsmodels_fit = fit_linear_models(seed)
    actual = reference.breusch_pagan(fit)
    assert_allclose([actual.statistic, actual.p_value], het_breuschpagan(statsmodels_fit.resid, fit.design)[:2])


@pytest.mark.parametrize(("form", "p_value_index"), [("original", 1), ("f", 3)])
def test_other_breusch_pagan_forms_match_statsmodels(seed, form, p_value_index):
    fit = reference.ols(*generate_data(seed))
    expected = het_breuschpagan(fit.residuals, fit.design, robust=False)[p_value_index]
    assert_allclose(reference.breusch_pagan(fit, form).p_value, expected)


def test_curvature_matches_statsmodels_reset(seed):
    fit, statsmodels_fit = fit_linear_models(seed)
    actual, expected = reference.curvature(fit), linear_reset(statsmodels_fit, power=2, use_f=True)
    assert_allclose([actual.statistic, actual.p_value], [expected.fvalue, expected.pvalue])


def test_durbin_watson_matches_statsmodels(seed):
    fit, statsmodels_fit = fit_linear_models(seed)
    assert_allclose(reference.durbin_watson(fit), durbin_watson(statsmodels_fit.resid))


def test_five_fold_cross_validation_matches_scikit_learn(seed):
    X, y = generate_data(seed)
    folds = np.arange(len(y)) % 5
    scores = cross_val_score(
        LinearRegression(), X / X.std(axis=0), y, cv=PredefinedSplit(folds), scoring="neg_mean_squared_error"
    )
    assert_allclose(reference.cross_validated_mse(reference.ols(X, y), folds), -scores.mean())


def test_leave_one_out_cross_validation_matches_statsmodels_press(seed):
    fit, statsmodels_fit = fit_linear_models(seed)
    expected = statsmodels_fit.get_influence().ess_press / statsmodels_fit.nobs
    assert_allclose(reference.cross_validated_mse(fit, np.arange(fit.n)), expected)


def test_polynomial_coefficients_match_numpy_in_reverse_order(seed):
    fit, numpy_coefficients = fit_polynomials(seed)
    assert_allclose(fit.coefficients, numpy_coefficients[::-1])


def test_polynomial_predictions_match_numpy(seed):
    fit, numpy_coefficients = fit_polynomials(seed)
    assert_allclose(fit.predict([0.5, 3]), np.polyval(numpy_coefficients, [0.5, 3]))


def test_logistic_coefficients_match_statsmodels(seed):
    actual, expected = fit_logistic_models(seed)
    assert_allclose(actual.coefficients, expected.params, rtol=1e-7)
    assert_allclose(actual.standard_errors, expected.bse, rtol=1e-7)


def test_logistic_probabilities_match_statsmodels(seed):
    X, _ = generate_binary_data(seed)
    actual, expected = fit_logistic_models(seed)
    assert_allclose(actual.probability(X), expected.predict(), rtol=1e-7)


def test_logistic_accuracy_matches_scikit_learn(seed):
    X, y = generate_binary_data(seed)
    expected = LogisticRegression(C=1e12, solver="newton-cg", tol=1e-10).fit(X, y).score(X, y)
    assert reference.logistic(X, y).accuracy == expected
