"""Each question type accepts the equivalent forms of a correct answer, and rejects similar wrong ones."""

import pytest

from tests.helpers import append_cell_to_solution, get_penalized_question_names

ROUNDING_FUNCTION = "round_figures = lambda value: float(f'{value:.3g}')\n"
CORRECT_ANSWERS = {
    "quadratic": [
        "r_squared = np.array(r_squared); line_r_squared = np.array([[line_r_squared]])",
        "r_squared = pd.Series([r_squared], index=[7]); line_r_squared = np.float32(line_r_squared)",
        "r_squared = [r_squared]; line_r_squared = f'{line_r_squared:.4f}'",
        "r_squared = round(r_squared, 3); polyfit_coefficients = [round_figures(b) for b in polyfit_coefficients]",
        "polyfit_coefficients = np.poly1d(polyfit_coefficients); sklearn_coefficients = tuple(sklearn_coefficients)",
        "polyfit_coefficients = polyfit_coefficients[:, None]; sklearn_coefficients = np.matrix(sklearn_coefficients)",
        "sklearn_coefficients = [np.array([b0]), b1, np.array([[b2]])]",
        "sklearn_coefficients = [model.intercept_, model.coef_]",
        "sklearn_coefficients = np.polynomial.Polynomial.fit(curve.x, curve.y, 2).convert()",
        "sklearn_coefficients = {'x^2': b2, 'const': b0, 'x': b1}",
        "polyfit_coefficients = pd.Series([b0, b1, b2], ['Intercept', 'x', 'I(x ** 2)'])",
        "sklearn_coefficients = pd.Series([b0, b1, b2], [3, 8, 11]); features = pd.DataFrame(features)",
        "sklearn_coefficients = reversed(polyfit_coefficients); polyfit_coefficients = dict(b0=b0, b1=b1, b2=b2)",
        "sklearn_coefficients = [('x', b1), ('x^2', b2), ('const', b0)]; interpretation = f'Option {interpretation}'",
        "sklearn_coefficients = {'β0': b0, 'β1': b1, 'β2': b2}",
        "features = features[np.argsort(features[:, 0])].tolist(); interpretation = f' ({interpretation.lower()}) '",
    ],
    "residual_plots": [
        "residuals = residuals.to_frame(); patterns = pd.Series(patterns).str.upper()[::-1]",
        "residuals = residuals.round(2).set_axis(range(0, 2 * len(line), 2)); patterns = list(patterns.values())",
        "patterns = {k.upper(): None if v == 'none' else v for k, v in patterns.items()}",
        "fit_line = lambda x, y: [np.array([b]) for b in np.polyfit(x, y, 1)[::-1]]",
        "fit_line = lambda x, y: dict(zip(['slope', 'intercept'], np.polyfit(x, y, 1)))",
        "fit_line = lambda x, y: pd.Series(np.polyfit(x, y, 1), index=['x', 'const'])",
    ],
    "penguins": [
        "intercept, bill_slope, flipper_slope = map(round_figures, (intercept, bill_slope, flipper_slope))\n"
        "predicted_mass = intercept + bill_slope * new_penguin.bill_length_mm + flipper_slope * "
        "new_penguin.flipper_length_mm\n"
        "r_squared = round_figures(r_squared)\n"
        "adjusted_r_squared = 1 - (1 - r_squared) * (n_complete - 1) / (n_complete - 3)",
    ],
    "logistic": [
        "m = LogisticRegression(C=1e6).fit(exam[['hours']], exam.passed); intercept, slope = m.intercept_, m.coef_",
        (
            "slope, odds_ratio, accuracy = map(round_figures, (slope, odds_ratio, accuracy)); "
            "from scipy.special import expit as sigmoid"
        ),
    ],
    "salaries": [
        "from scipy import stats\np_values = 2 * (1 - stats.t.cdf(abs(t_statistics), fit.df_resid))\n"
        "f_p_value = 1 - stats.f.cdf(f_statistic, 3, fit.df_resid)",
        "coefficients = coefficients.sort_values(); standard_errors = standard_errors.to_frame().T",
        "vif = pd.DataFrame({'feature': predictors, 'VIF': vif}).sort_values('VIF')",
    ],
    "house_prices": [
        "frame = at_120.summary_frame(); confidence_interval = frame[['mean_ci_lower', 'mean_ci_upper']]\n"
        "prediction_interval = (frame.obs_ci_lower, frame.obs_ci_upper)",
        "prediction_interval = pd.Interval(*prediction_interval)",
    ],
    "bias_variance": [
        "aic = aic + 1000; bic = pd.Series(bic - bic.min(), degrees)[::-1]; best_degree = str(best_degree)",
        (
            "aic = aic.round(1); cv_mse = cv_mse.values(); "
            "training_r_squared = dict(zip(map(str, degrees), training_r_squared))"
        ),
        "aic = pd.DataFrame({'degree': degrees, 'aic': aic})[::-1]; best_degree = f'degree {best_degree}'",
        "cv_mse = {f'degree {d}': cv_mse[d] for d in (15, 7, 3, 1)}; best_degree = float(best_degree)",
    ],
    "assumptions": [
        "breusch_pagan_p = {f: diagnostic.het_breuschpagan(e, X, robust=False)[1] for f, e in residuals.items()}",
        "breusch_pagan_p = [diagnostic.het_breuschpagan(e, X)[3] for e in residuals.values()]",
        "verdicts = {f: v.title().replace('-', ' ').replace(' V', '_V') for f, v in verdicts.items()}",
    ],
}
WRONG_ANSWERS = [
    ("quadratic", "r_squared", "r_squared = round(r_squared, 1)"),
    ("quadratic", "r_squared", "r_squared = [r_squared, line_r_squared]"),
    ("quadratic", "r_squared", "r_squared = model"),
    ("quadratic", "sklearn_coefficients", "sklearn_coefficients = {'x^2': b0, 'x': b1, 'const': b2}"),
    ("quadratic", "interpretation", "interpretation = list('ABCDE')"),
    ("quadratic", "interpretation", "interpretation = f'not {interpretation}'"),
    ("quadratic", "interpretation", "interpretation = f'{interpretation}. or E.'"),
    ("penguins", "n_complete", "n_complete += 1"),
    ("residual_plots", "residuals", "residuals = residuals * 0"),
    ("residual_plots", "fit_line", "fit_line = lambda x, y: (intercept, slope)"),
    ("residual_plots", "fit_line", "fit_line = lambda x, y: dict(zip(['intercept', 'slope'], np.polyfit(x, y, 1)))"),
    ("logistic", "sigmoid", "import math; sigmoid = lambda z: 1 / (1 + math.exp(-z))"),
    ("bias_variance", "aic", "aic = np.full(4, 1e12)"),
    ("bias_variance", "aic", "aic = aic / 2"),
]


@pytest.mark.parametrize(
    ("assignment_name", "code"), [(name, code) for name, cells in CORRECT_ANSWERS.items() for code in cells]
)
def test_equivalent_answer_is_accepted_without_feedback(grade_code, assignment_name, code):
    result = grade_code(assignment_name, append_cell_to_solution(assignment_name, ROUNDING_FUNCTION + code))
    assert result.status == "graded"
    assert result.cell_errors == []
    assert [question.feedback for question in result.questions if question.feedback] == []


@pytest.mark.parametrize(("assignment_name", "question_name", "code"), WRONG_ANSWERS)
def test_wrong_answer_penalizes_only_its_question(grade_code, assignment_name, question_name, code):
    result = grade_code(assignment_name, append_cell_to_solution(assignment_name, code))
    assert result.cell_errors == []
    assert get_penalized_question_names(result) == {question_name}
