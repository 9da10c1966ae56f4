"""An entry of a vector is compared with the expected entry that has the same label, heading or row."""

import pandas as pd
import pytest

from autograder.checks import choice, either, vector
from tests.helpers import append_cell_to_solution, get_penalized_question_names
from tests.scoring.schemes import create_points_table, score_code


@vector()
def means(points_csv):
    """The mean of x and y in each group."""
    return points_csv.groupby("group")[["x", "y"]].mean()


@vector()
def y_means(points_csv):
    """The mean of y in each group."""
    return points_csv.groupby("group")["y"].mean()


@vector(rows="points.csv")
def fitted(points_csv):
    """A function of x, for each row."""
    return (3 + 2 * points_csv["x"]).to_numpy()


@vector(rows="points.csv")
def is_high(points_csv):
    """An indicator, for each row."""
    return points_csv["y"] > 25


@pytest.mark.parametrize(
    ("expression", "score"),
    [
        ("table", 1),
        ("table.to_numpy()", 1),
        ("table[['y', 'x']]", 1),
        ("table[['y', 'x']][::-1]", 1),
        ("table[['y', 'x']][::-1].reset_index()", 1),
        ("table[['y', 'x']].add_prefix('mean ')", 1),
        ("table.set_axis(['first', 'second'], axis=1)", 1),
        ("table.T", 1),
        ("table.set_axis(['y', 'x'], axis=1)", 0),
        ("table.set_axis(table.index[::-1])", 0),
        ("table[['y', 'x']].to_numpy()", 0),
    ],
)
def test_table_is_compared_by_its_headings_and_index(tmp_path, expression, score):
    code = f"table = df.groupby('group')[['x', 'y']].mean(); means = {expression}"
    assert score_code(tmp_path, [means], code)["means"].score == score


@pytest.mark.parametrize(
    ("expression", "score"),
    [
        ("series[::-1]", 1),
        ("series[::-1].to_dict()", 1),
        ("series[::-1].rename(str.title)", 1),
        ("series[::-1].to_frame().T", 1),
        ("series[::-1].map('{:.4f}'.format)", 1),
        ("series.tolist()", 1),
        ("series.set_axis(series.index[::-1])", 0),
        ("dict(zip(['south', 'north', 'west'], series))", 0),
        ("series.set_axis(['w', 's', 'north'])", 0),
    ],
)
def test_series_is_compared_by_the_labels_of_the_expected_series(tmp_path, expression, score):
    code = f"series = df.groupby('group')['y'].mean(); y_means = {expression}"
    assert score_code(tmp_path, [y_means], code)["y_means"].score == score


@pytest.mark.parametrize(
    ("labels", "answer", "score"),
    [
        ([-1, 0, 1], "{1: 7.5, 0: 6.5, -1: 5.5}", 1),
        ([-1, 0, 1], "{1: 5.5, 0: 6.5, -1: 7.5}", 0),
        ([1.5, 15, 150], "{15: 6.5, 1.5: 5.5, 150: 7.5}", 1),
        ([0, 1, 2], "{1: 5.5, 2: 6.5, 3: 7.5}", 1),
        (["intercept", "size", "age"], "{'x1': 6.5, 'x2': 7.5, 'const': 5.5}", 1),
        (["intercept", "size", "age"], "{'x1': 5.5, 'x2': 6.5, 'const': 7.5}", 0),
    ],
)
def test_declared_labels_keep_their_signs_and_decimal_points(tmp_path, labels, answer, score):
    @vector(labels=labels)
    def values():
        """Three values."""
        return [5.5, 6.5, 7.5]

    assert score_code(tmp_path, [values], f"values = {answer}")["values"].score == score


def test_each_option_is_aligned_by_its_own_labels(tmp_path):
    @vector()
    def shares():
        """The shares, as fractions or percentages."""
        return either(pd.Series({"a": 0.25, "b": 0.75}), pd.Series({"b": 75.0, "a": 25.0}))

    assert score_code(tmp_path, [shares], "shares = {'a': 25, 'b': 75}")["shares"].score == 1


def test_follow_through_receives_a_series_with_the_expected_labels(tmp_path):
    @choice(options=["north", "south", "west"])
    def highest(y_means):
        """The group with the highest mean."""
        return y_means.idxmax()

    code = "y_means = -df.groupby('group')['y'].mean()[::-1]; highest = y_means.idxmax()"
    assert score_code(tmp_path, [y_means, highest], code)["highest"].score == 1


ROW_ANSWERS = "\nfitted = np.asarray(3 + 2 * x); is_high = np.asarray(y > 25)"


@pytest.mark.parametrize(
    "code",
    [
        "x, y = df.x, df.y" + ROW_ANSWERS,
        "df = df.sort_values('x'); x, y = df.x, df.y" + ROW_ANSWERS,
        "df = df.sort_values(['group', 'y']).reset_index(drop=True); x, y = df.x, df.y" + ROW_ANSWERS,
        "df = df.sample(frac=1, random_state=1, ignore_index=True).sort_values('y'); x, y = df.x, df.y"
        "\nfitted, is_high = 3 + 2 * x, y > 25",
        "x, y = np.array(sorted(zip(df.x, df.y))).T; del df" + ROW_ANSWERS,
        "data = np.loadtxt('data/points.csv', delimiter=',', skiprows=1, usecols=(2, 3))"
        "\ndata = data[data[:, 1].argsort()]; fitted, is_high = 3 + 2 * data[:, 0], data[:, 1] > 25",
        "by_x, by_y = df.sort_values('x'), df.sort_values('y'); x, y = by_x.x, by_y.y" + ROW_ANSWERS,
        "for_plot = df.sort_values('x'); x, y = df.x, df.y" + ROW_ANSWERS,
        "fitted, is_high = (3 + 2 * df.x).sort_values(), (df.y > 25).sort_values()",
        "df = df.set_index('name'); fitted, is_high = (3 + 2 * df.x).sort_index(), (df.y > 25)[::-1].to_dict()",
        "table = pd.DataFrame({'a': 3 + 2 * df.x, 'b': df.y > 25}).sort_values('a')"
        "\nfitted, is_high = table.a.tolist(), table.b.tolist()",
    ],
)
def test_rows_may_be_in_the_order_of_their_labels_or_of_the_students_table(tmp_path, code):
    assert [result.score for result in score_code(tmp_path, [fitted, is_high], code).values()] == [1, 1]


@pytest.mark.parametrize(
    "code",
    [
        "fitted, is_high = np.sort(3 + 2 * df.x), np.sort(df.y > 25)",
        "grid = np.sort(df.x); fitted, is_high = 3 + 2 * grid, np.roll(df.y > 25, 1)",
        "x, y = np.sort(df.x), np.sort(df.y)" + ROW_ANSWERS,
        "table = df.sort_values('name'); fitted, is_high = np.sort(3 + 2 * df.x), np.sort(df.y > 25)",
        "df['a'], df['b'] = np.sort(3 + 2 * df.x), np.sort(df.y > 25); fitted, is_high = df.a, df.b",
        "index = df.sort_values('x').index"
        "\nfitted, is_high = (3 + 2 * df.x).set_axis(index), (df.y > 25).set_axis(index)",
    ],
)
def test_values_on_the_wrong_rows_earn_nothing(tmp_path, code):
    assert [result.score for result in score_code(tmp_path, [fitted, is_high], code).values()] == [0, 0]


@pytest.mark.parametrize("seed", range(5))
def test_any_shuffle_of_a_table_with_ties_and_gaps_is_accepted(tmp_path, seed):
    table = create_points_table(seed).drop(columns="name").round(-1)
    table.loc[::4, "group"] = None
    code = f"df = df.sample(frac=1, random_state={seed}, ignore_index=True); x, y = df.x, df.y" + ROW_ANSWERS
    assert [result.score for result in score_code(tmp_path, [fitted, is_high], code, table).values()] == [1, 1]


def test_check_that_sorts_the_rows_is_compared_by_row(tmp_path):
    @vector(rows="points.csv")
    def doubled(points_csv):
        """Twice x, for each row."""
        return 2 * points_csv.sort_values("y")["x"]

    assert score_code(tmp_path, [doubled], "doubled = 2 * df.x.to_numpy()")["doubled"].score == 1


@pytest.mark.parametrize(
    ("expression", "is_correct"),
    [
        ("pd.DataFrame({'x^2': curve.x**2, 'x': curve.x})", True),
        ("pd.DataFrame({'x': curve.x, 'x_squared': curve.x**2})", True),
        ("pd.DataFrame({'x^2': curve.x, 'x': curve.x**2})", False),
    ],
)
def test_built_in_table_is_compared_by_its_headings(grade_code, expression, is_correct):
    code = append_cell_to_solution("quadratic", f"features = {expression}")
    assert get_penalized_question_names(grade_code("quadratic", code)) == (set() if is_correct else {"features"})
