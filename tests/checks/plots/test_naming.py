"""Text that names other data costs points. Text that names nothing known costs nothing."""

import numpy as np
import pandas as pd
import pytest

from autograder.checks import Band, Curve, Histogram, Intervals, Plot, Points, Quantiles
from tests.checks.plots.drawing import compare_drawing

RANDOM = np.random.RandomState(0)
TABLE = pd.DataFrame(RANDOM.normal(size=(30, 3)), columns=["bill_length_mm", "flipper_length_mm", "body_mass_g"])
U, V, W = TABLE.to_numpy().T
GRID = np.linspace(1, 2)
PREDICTORS = ["experience", "education", "performance"]
SLOPES = np.array([2.0, 5.0, 3.0])


def assert_naming_verdict(comparison, is_misnamed):
    assert (comparison.credit, comparison.mistake) == ((0.75, "wrong_labels") if is_misnamed else (1, None))


@pytest.mark.parametrize(
    ("x_label", "y_label", "is_misnamed"),
    [
        ("Bill length (mm)", "Body mass (g)", False),
        ("Schnabellänge", "Gewicht", False),
        ("x", "y", False),
        ("Predictor of body mass", "Response", False),
        ("Bill, as a predictor of mass", "Mass given bill length", False),
        ("Body mass (g)", "Bill length (mm)", True),
        ("mass", "billLength", True),
    ],
)
def test_axis_labels_are_compared_with_the_data_columns(x_label, y_label, is_misnamed):
    code = f"ax.scatter(u, w); ax.set(xlabel={x_label!r}, ylabel={y_label!r})"
    assert_naming_verdict(compare_drawing(code, Plot(Points("the data", U, W)), table=TABLE, u=U, w=W), is_misnamed)


@pytest.mark.parametrize(
    ("x_label", "y_label", "is_misnamed"),
    [
        ("Predicted value", "Observed − fitted", False),
        ("Fitted", "Error of the fitted value", False),
        (r"$\hat y$", "Value", False),
        ("Residual", "Predicted value", True),
        ("Residuals", "Residuals", True),
    ],
)
def test_axis_labels_are_compared_with_the_description(x_label, y_label, is_misnamed):
    expected = Plot(Points("the residuals against the fitted values", U, W))
    code = f"ax.scatter(u, w); ax.set(xlabel={x_label!r}, ylabel={y_label!r})"
    assert_naming_verdict(compare_drawing(code, expected, u=U, w=W), is_misnamed)


@pytest.mark.parametrize(
    ("labels", "is_misnamed"),
    [
        (["Bill", "Flipper"], False),
        (["Length (mm)", "Length (mm)"], False),
        (["Flipper", "Bill"], True),
        (["bill_length_mm", "bill_length_mm"], True),
        (["Bill length (mm)", "Bill length (mm)"], True),
    ],
)
def test_axis_labels_are_compared_across_panels(labels, is_misnamed):
    expected = [Plot(Points("mass against bill length", U, W)), Plot(Points("mass against flipper length", V, W))]
    code = "answer, axes = plt.subplots(1, 2)\nfor a, x, label in zip(axes, xs, labels):"
    code += " a.scatter(x, w); a.set(xlabel=label, ylabel='Mass')"
    assert_naming_verdict(compare_drawing(code, expected, xs=[U, V], w=W, labels=labels), is_misnamed)


@pytest.mark.parametrize(
    ("x_label", "is_misnamed"),
    [
        ("bill_length_mm", False),
        ("Bill", False),
        ("Length (mm)", False),
        ("Mass (bill)", False),
        ("Predictor of body mass", False),
        ("Schnabellänge", False),
        ("flipper_length_mm", True),
        ("Flipper length (mm)", True),
        ("Mass", True),
    ],
)
def test_axis_label_is_compared_with_every_variable(x_label, is_misnamed):
    expected = Plot(Points("the data", U, W), variables=TABLE)
    code = f"ax.scatter(u, w); ax.set(xlabel={x_label!r}, ylabel='Mass')"
    assert_naming_verdict(compare_drawing(code, expected, u=U, w=W), is_misnamed)


@pytest.mark.parametrize(("y_label", "is_misnamed"), [("Flipper length", False), ("Bill length", True)])
@pytest.mark.parametrize("is_transposed", [False, True])
def test_3d_axis_labels_are_compared_with_every_variable(is_transposed, y_label, is_misnamed):
    expected = Plot(Points("the data", U, V, W), either_way=True, variables=TABLE)
    first, second = "yx" if is_transposed else "xy"
    code = f"answer = plt.figure().add_subplot(projection='3d'); answer.scatter({first}, {second}, z)\n"
    code += f"answer.set({first}label='Bill length', {second}label={y_label!r}, zlabel='Mass')"
    assert_naming_verdict(compare_drawing(code, expected, x=U, y=V, z=W), is_misnamed)


def test_label_inherited_from_another_panel_is_not_wrong():
    expected = [
        Plot(Points("the residuals against the fitted values", U, W)),
        Plot(Histogram("a histogram of the residuals", W)),
    ]
    code = "answer, (a, b) = plt.subplots(1, 2); a.scatter(u, w); b.hist(w)\n"
    code += "a.set(xlabel='Fitted', ylabel='Residuals'); b.set(xlabel='Residuals')"
    assert_naming_verdict(compare_drawing(code, expected, u=U, w=W), False)


@pytest.mark.parametrize(
    ("ending", "is_misnamed"), [("", False), ("ax.set(xlabel=ax.get_ylabel(), ylabel=ax.get_xlabel())", True)]
)
@pytest.mark.parametrize("is_transposed", [False, True])
def test_axis_labels_turn_with_a_plot_that_may_be_either_way(is_transposed, ending, is_misnamed):
    code = f"import statsmodels.api as sm; sm.ProbPlot(w).qqplot(ax=ax, swap={is_transposed}); {ending}"
    expected = Plot(Quantiles("a normal Q-Q plot of the residuals", W), either_way=True)
    assert_naming_verdict(compare_drawing(code, expected, w=W), is_misnamed)


@pytest.mark.parametrize(
    "statement",
    [
        "ax.fill_between(x, x - width, x + width, color='C0', alpha=0.2 * width, label=label)",
        "ax.plot(x, x - width, f'C{width}--', label=label); ax.plot(x, x + width, f'C{width}--')",
    ],
)
@pytest.mark.parametrize(
    ("labels", "is_misnamed"),
    [
        (["95% CI", "95% PI"], False),
        (["Prediction of the mean", "Confidence interval for a new house"], False),
        (["inner", "outer"], False),
        (["95% PI", "95% CI"], True),
        (["Confidence band", "Confidence band (wide)"], True),
    ],
)
def test_legend_is_compared_with_the_bands(statement, labels, is_misnamed):
    bands = [
        Band(f"the 95% {name} band", lambda x, width=width: x[:, None] + [-width, width], over=GRID)
        for width, name in ((1, "confidence"), (2, "prediction"))
    ]
    code = f"for width, label in zip((1, 2), labels): {statement}\nax.legend()"
    comparison = compare_drawing(code, Plot(*bands), x=GRID, labels=labels)
    assert_naming_verdict(comparison, is_misnamed)


@pytest.mark.parametrize(
    ("ending", "is_misnamed"),
    [
        ("ax.legend()", False),
        ("ax.legend(ax.lines[::-1], ['degree 4', 'degree 3', 'degree 1'])", False),
        ("ax.legend(['Model 1', 'Model 2', 'Model 3'])", False),
        ("ax.lines[0].set_label('degree 4')", False),
        ("ax.legend(['degree 1', 'degree 2', 'degree 3'])", True),
        ("ax.legend(['4', '3', '1'])", True),
        ("ax.figure.legend(ax.lines, ['d=3', 'd=1', 'd=4'])", True),
    ],
)
def test_legend_is_compared_with_the_curves(ending, is_misnamed):
    curves = [Curve(f"the curve of degree {degree}", np.poly1d([1] + [0] * degree), over=GRID) for degree in (1, 3, 4)]
    code = f"for degree in (1, 3, 4): ax.plot(x, x**degree, label=f'degree {{degree}}')\n{ending}"
    assert_naming_verdict(compare_drawing(code, Plot(*curves), x=GRID), is_misnamed)


@pytest.mark.parametrize(
    "code",
    [
        "ax.bar(names, slopes, yerr=0.5)",
        "ax.errorbar(slopes, [1, 2, 3], xerr=0.5, fmt='o'); ax.set_yticks([1, 2, 3], names)",
        "for i in range(3): ax.errorbar(i, slopes[i], 0.5, fmt='o', label=names[i])\nax.legend()",
    ],
)
@pytest.mark.parametrize(
    ("names", "is_misnamed"),
    [
        (PREDICTORS, False),
        (["x3", "x2", "x1"], False),
        (["Years of work", "Education per year of experience", "Rating"], False),
        (sorted(PREDICTORS), True),
        (["Perf.", "Edu.", "Exp. (years)"], True),
    ],
)
def test_names_are_compared_with_the_intervals(code, names, is_misnamed):
    layer = Intervals("the slopes", SLOPES, SLOPES[:, None] + [-0.5, 0.5], labels=PREDICTORS)
    assert_naming_verdict(compare_drawing(code, Plot(layer, either_way=True), names=names, slopes=SLOPES), is_misnamed)


def test_legend_entry_for_a_line_in_the_style_of_a_band_is_not_wrong():
    expected = Plot(
        Curve("the fitted line", lambda x: x, over=GRID),
        Band("the confidence band", lambda x: x[:, None] + [-1, 1], over=GRID),
        Band("the prediction band", lambda x: x[:, None] + [-2, 2], over=GRID),
    )
    code = "ax.plot(x, x, 'k', label='Prediction'); ax.plot(x, np.c_[x - 1, x + 1], 'k')\n"
    code += "ax.fill_between(x, x - 2, x + 2); ax.legend()"
    assert_naming_verdict(compare_drawing(code, expected, x=GRID), False)


def test_intervals_need_one_label_for_each_estimate():
    with pytest.raises(ValueError, match="3 estimates"):
        Intervals("the slopes", SLOPES, SLOPES[:, None] + [-0.5, 0.5], labels=["one"])
