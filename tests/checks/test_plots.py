"""Plots are scored by the data that they draw."""

import pytest

from tests.helpers import append_cell_to_solution, get_question_results

SETUP_CODE = (
    "import numpy as np, seaborn as sns\nfrom scipy import stats\nfig, ax = plt.subplots()\n"
    "ax.set(xlabel='横', ylabel='縦')\nanswer = ax\n"
)
RESIDUAL_POINTS = "ax.scatter(fitted, residuals)\n"
QUADRATIC_POINTS = "ax.scatter(curve.x, curve.y)\nf = np.poly1d(polyfit_coefficients)\n"
PRICE_FIT = "ax.plot(houses['size'], houses.price, 'o'); ax.plot(sizes, along.predicted_mean)\n"
INTERVAL_MARGINS = "margin = fit.conf_int().loc[predictors, 1] - slopes\n"
AXES_3D = (
    "answer = ax = plt.figure().add_subplot(projection='3d'); ax.set(xlabel='a', ylabel='b', zlabel='c')\n"
    "z = intercept + bill_slope * bill + flipper_slope * flipper\n"
)
SPATIAL_RESIDUALS = "e = residuals[min(unlike, key=unlike.get)]\n"
HISTOGRAM_AXES = "answer, ax = diagnostic_plot, histogram\nax.clear(); ax.set(xlabel='a', ylabel='b')\n"

CORRECT_PLOTS = {
    ("residual_plots", "residual_plot"): [
        "ax.plot(line.x[::-1], residuals[::-1], '.'); ax.hlines(0, 0, 20)",
        RESIDUAL_POINTS + "ax.axline((0, 0), slope=0); answer = fig",
        RESIDUAL_POINTS
        + "ax.plot(ax.get_xlim(), [0, 0]); ax.vlines(fitted, 0, residuals); ax.annotate('look', (100, 1))",
        RESIDUAL_POINTS + "ax.spines['bottom'].set_position('zero')",
        "for x, e in zip(fitted, residuals): ax.scatter(x, e)\nax.axhline()",
        "answer = ax.scatter(fitted, residuals / residuals.std()); ax.axhline(0); ax.axhline(2); ax.axhspan(-1, 1)",
        "sns.residplot(line, x='x', y='y', lowess=True, ax=ax)",
        "sns.scatterplot(x=fitted, y=residuals, hue=residuals > 0, ax=ax); ax.axhline(0)",
        "line.assign(e=residuals).plot.scatter('x', 'e', ax=ax); ax.axhline(0)",
        "ax.stem(line.x, residuals)",
        "ax.bar(line.x, residuals, width=0.1); ax.axhline(0)",
        "ax.vlines(fitted, 0, residuals); ax.axhline(0)",
        "answer = sns.relplot(x=fitted, y=residuals).refline(y=0).set_axis_labels('a', 'b')",
        (
            "import seaborn.objects as so\nanswer = so.Plot(x=fitted, y=residuals).add(so.Dot()).add(so.Line(), "
            "y=0 * fitted).label(x='a', y='b')"
        ),
        "from sklearn.metrics import PredictionErrorDisplay as D; answer = D.from_predictions(line.y, fitted)",
        "answer = yellowbrick_plot",
        "answer = yellowbrick_plot.ax",
        "answer, (a, b) = plt.subplots(1, 2); a.scatter(line.x, line.y); b.scatter(fitted, residuals); b.axhline(0)\n"
        "answer.supxlabel('x'); answer.supylabel('y')",
    ],
    ("quadratic", "fit_plot"): [
        QUADRATIC_POINTS
        + "ax.plot(np.sort(curve.x), f(np.sort(curve.x))); ax.axvline(turn); ax.plot(turn, f(turn), '*')",
        QUADRATIC_POINTS + "x = np.linspace(15, -5, 100_000); ax.plot(x, f(x))",
        QUADRATIC_POINTS
        + "ax.plot(range(11), f(range(11)), 'o-'); ax.plot(grid, np.polyval(np.polyfit(curve.x, curve.y, 1), grid))",
        QUADRATIC_POINTS + "ax.scatter(curve.x, f(curve.x))",
        QUADRATIC_POINTS + "for shift in (-9, 0, 9): ax.plot(grid, f(grid) + shift)\nax.plot([0, 10], f([0, 10]))",
        QUADRATIC_POINTS + "ax.twinx().plot(grid, f(grid))",
        "answer = sns.lmplot(curve, x='x', y='y', order=2)",
    ],
    ("logistic", "sigmoid_plot"): ["sns.regplot(exam, x='hours', y='passed', logistic=True, y_jitter=0.05, ax=ax)"],
    ("logistic", "log_odds_plot"): [
        "ax.axline((0, intercept), slope=slope); ax.set_xlim(0, 8)",
        "ax.plot(exam.hours, model.decision_function(exam[['hours']]))",
    ],
    ("penguins", "pair_plot"): [
        (
            "answer = sns.pairplot(pd.read_csv('data/penguins.csv'), vars=[*predictors, 'body_mass_g'], "
            "hue='species', corner=True)"
        ),
        "answer = pd.plotting.scatter_matrix(complete[[*predictors, 'body_mass_g']])",
        "import statsmodels.api as sm; full_fit = sm.OLS(mass, sm.add_constant(X)).fit()\n"
        "answer, axes = plt.subplots(2)\n"
        "for a, name in zip(axes, predictors): sm.graphics.plot_fit(full_fit, name, ax=a)",
    ],
    ("penguins", "plane_plot"): [
        AXES_3D + "ax.plot(*X.to_numpy().T, mass, 'o'); ax.plot_wireframe(bill, flipper, z)",
        AXES_3D + "ax.scatter(*X.to_numpy().T[::-1], mass, c=mass); ax.plot_surface(flipper, bill, z, cmap='viridis')",
        AXES_3D
        + "ax.scatter(*X.to_numpy().T, mass); ax.plot_trisurf(*X.to_numpy().T, fitted); ax.figure.canvas.draw()",
    ],
    ("house_prices", "band_plot"): [
        PRICE_FIT + "ax.plot(sizes, along.conf_int(), '--'); ax.plot(sizes, along.conf_int(obs=True), ':')"
    ],
    ("house_prices", "diagnostic_plot"): [
        HISTOGRAM_AXES + "ax.hist(fit.resid, bins=20, density=True, rwidth=0.8)",
        HISTOGRAM_AXES + "ax.hist(fit.resid / residual_se, histtype='step', orientation='horizontal')",
        HISTOGRAM_AXES + "sns.histplot(fit.resid, kde=True, element='step', ax=ax)",
        HISTOGRAM_AXES + "ax.stairs(*np.histogram(fit.resid))",
    ],
    ("salaries", "coefficient_plot"): [
        INTERVAL_MARGINS + "ax.bar(predictors, slopes, yerr=margin, capsize=4)",
        INTERVAL_MARGINS + "slopes.sort_values().plot.barh(xerr=margin, ax=ax); ax.set_xlabel('b')",
        INTERVAL_MARGINS + "ax.errorbar(predictors, slopes, margin); ax.set_xlabel('')",
        INTERVAL_MARGINS + "ax.barh(predictors, 2 * margin, left=slopes - margin); ax.scatter(slopes, predictors)",
        INTERVAL_MARGINS + "ax.hlines(predictors, slopes - margin, slopes + margin); ax.plot(slopes, predictors, 'o')",
        "ax.errorbar(range(4), fit.params, fit.conf_int()[1] - fit.params, fmt='s', capsize=3)",
    ],
    ("bias_variance", "fits_plot"): [
        "answer, axes = plt.subplots(2, 2, sharex=True, sharey=True)\nfor a, p in zip(axes.flat, fits[::-1]):\n"
        "    a.plot(x, y, '.'); a.plot(np.sort(x), np.polyval(p, np.sort(x))); a.set(xlabel='x', ylabel='y'); "
        "a.label_outer()",
    ],
    ("assumptions", "qq_plot"): [
        "sm.qqplot(fit.resid, line='45', fit=True, ax=ax)",
        "sm.ProbPlot(fit.resid).qqplot(ax=ax, swap=True)",
    ],
    ("assumptions", "leverage_plot"): ["sm.graphics.influence_plot(fit, ax=ax)"],
    ("assumptions", "residual_map"): [
        SPATIAL_RESIDUALS + "sns.scatterplot(samples, x='east', y='north', hue=e, size=abs(e), palette='vlag', ax=ax)",
        SPATIAL_RESIDUALS + "samples.assign(e=e).plot.scatter('east', 'north', c='e', cmap='jet', ax=ax); answer = fig",
    ],
}
WRONG_PLOTS = {
    ("residual_plots", "residual_plot"): [
        "ax.axhline(0)",
        "ax.bar(range(len(line)), residuals); ax.axhline(0)",
        "ax.bar(fitted, residuals); ax.bar(fitted, -residuals); ax.axhline(0)",
        "ax.vlines(fitted, -abs(residuals), abs(residuals)); ax.axhline(0)",
        "ax.scatter(fitted, np.random.permutation(residuals)); ax.axhline(0)",
        "ax.scatter(fitted[:20], residuals[:20]); ax.axhline(0)",
        "ax.scatter(fitted, residuals, alpha=0); ax.axhline(0)",
        RESIDUAL_POINTS + "ax.scatter(fitted, -residuals); ax.scatter(fitted, line.y); ax.axhline(0)",
        (
            "answer, axes = plt.subplots(3)\n"
            "for a, values in zip(axes, [residuals, -residuals, line.y]): a.scatter(fitted, values); a.axhline(0)"
        ),
    ],
    ("residual_plots", "yellowbrick_plot"): [
        "answer = ResidualsPlot(LinearRegression(), ax=ax).fit(line[['x']][5:], line.y[5:])"
    ],
    ("quadratic", "fit_plot"): [
        QUADRATIC_POINTS
        + "for degree in range(1, 6): ax.plot(grid, np.polyval(np.polyfit(curve.x, curve.y, degree), grid))",
    ],
    ("logistic", "log_odds_plot"): [
        "ax.plot(hours, sigmoid(intercept + slope * hours))",
        "ax.plot(hours[:9], intercept + slope * hours[:9])",
    ],
    ("penguins", "pair_plot"): [
        "for k in (0.9, 1, 1.1): ax.scatter(X.iloc[:, 0], k * mass); ax.scatter(X.iloc[:, 1], k * mass)"
    ],
    ("penguins", "plane_plot"): [
        AXES_3D
        + "ax.scatter(*X.to_numpy().T, mass)\nfor shift in (-500, 0, 500): ax.plot_surface(bill, flipper, z + shift)"
    ],
    ("salaries", "coefficient_plot"): [
        INTERVAL_MARGINS + "ax.bar(predictors, slopes)",
        INTERVAL_MARGINS + "for k in (0.5, 1, 1.5, 2): ax.errorbar(predictors, slopes, k * margin, fmt='o')",
    ],
    ("assumptions", "qq_plot"): ["ax.plot(np.sort(standardised), 'o')"],
    ("assumptions", "residual_map"): [
        "ax.scatter(samples.east, samples.north)",
        "ax.scatter(samples.east, samples.north, c=samples.east)",
        SPATIAL_RESIDUALS + "ax.scatter(samples.east, samples.north, c=abs(e))",
        "ax.scatter(samples.east, samples.north, c=residuals[max(unlike, key=unlike.get)])",
    ],
}
PARTLY_CORRECT_PLOTS = {
    ("quadratic", "fit_plot"): [
        "ax.scatter(curve.x, curve.y + 5); ax.plot(grid, np.polyval(polyfit_coefficients, grid))",
        QUADRATIC_POINTS,
        QUADRATIC_POINTS + "ax.plot([0, 10], f([0, 10]))",
    ],
    ("house_prices", "band_plot"): [
        PRICE_FIT
        + "ax.fill_between(sizes, *along.conf_int().T); ax.fill_between(sizes, *along.conf_int(obs=True, alpha=0.1).T)"
    ],
    ("house_prices", "diagnostic_plot"): [
        HISTOGRAM_AXES + "ax.hist(houses.price)",
        HISTOGRAM_AXES + "ax.hist(np.abs(fit.resid))",
    ],
    ("penguins", "pair_plot"): ["answer = axes[0]"],
}


def parametrize_plots(cells_by_question):
    cases = [(*key, code) for key, cells in cells_by_question.items() for code in cells]
    return pytest.mark.parametrize(("assignment_name", "question_name", "code"), cases)


def grade_plot(grade_code, assignment_name, question_name, code):
    """Return the question's result when its answer is the variable `answer` after `code` has run."""
    cell = f"{SETUP_CODE}{code}\n{question_name} = answer"
    result = grade_code(assignment_name, append_cell_to_solution(assignment_name, cell))
    assert result.cell_errors == []
    return get_question_results(result)[question_name]


@parametrize_plots(CORRECT_PLOTS)
def test_correct_plot_gets_full_score(grade_code, assignment_name, question_name, code):
    result = grade_plot(grade_code, assignment_name, question_name, code)
    assert result.feedback == ""
    assert result.score == result.max_score


@parametrize_plots(WRONG_PLOTS)
def test_wrong_plot_gets_zero_with_feedback(grade_code, assignment_name, question_name, code):
    result = grade_plot(grade_code, assignment_name, question_name, code)
    assert result.score == 0
    assert result.feedback


@parametrize_plots(PARTLY_CORRECT_PLOTS)
def test_plot_with_missing_layer_gets_partial_credit(grade_code, assignment_name, question_name, code):
    result = grade_plot(grade_code, assignment_name, question_name, code)
    assert 0 < result.score < result.max_score
    assert "does not show" in result.feedback


@pytest.mark.parametrize("assignment_code", ["residual_plot = plt; plt.show()", "plt.show(); residual_plot = plt"])
@pytest.mark.parametrize(("y_expression", "expected_score"), [("residuals", 2), ("line.y", 0)])
def test_pyplot_module_is_scored_as_the_last_figure(grade_code, assignment_code, y_expression, expected_score):
    plot_cell = f"plt.scatter(fitted, {y_expression}); plt.axhline(0); plt.xlabel('a'); plt.ylabel('b')"
    later_cell = "check('residual_plot'); plt.scatter(fitted, residuals); plt.axhline(0)"
    code = append_cell_to_solution("residual_plots", f"{plot_cell}; {assignment_code}\n# %%\n{later_cell}")
    result = grade_code("residual_plots", code)
    assert result.cell_errors == []
    assert get_question_results(result)["residual_plot"].score == expected_score
