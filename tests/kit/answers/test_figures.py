"""A plot that goodfit fails to read is an error for staff, and never the student's zero."""

import pytest
from matplotlib.figure import Figure
from mpl_toolkits.mplot3d import Axes3D

from autograder.grading.grader import GradingInput
from autograder.kit.answers import figure_shapes
from autograder.kit.answers.figures import capture_figure
from autograder.workflows.grader_factory import create_grader, resolve_assignment
from tests.helpers import append_cell_to_solution, get_built_in_variant, get_question_results


@pytest.mark.parametrize(
    ("assignment_name", "cell"),
    [
        ("penguins", "del plane_plot.collections[0]._offsets3d"),
        ("residual_plots", "yellowbrick_plot.moved_ax = vars(yellowbrick_plot).pop('_ax')"),
    ],
)
def test_moved_private_attribute_gives_an_error(grade_code, assignment_name, cell):
    result = grade_code(assignment_name, append_cell_to_solution(assignment_name, cell))
    assert result.status == "error"
    assert "goodfit failed to read the plot" in result.message


@pytest.mark.parametrize(
    "cell",
    [
        "import seaborn.objects as so; fit_plot = so.Plot(curve, x='x').add(so.Dot(), y='no_such_column')",
        "import seaborn as sns; fit_plot = sns.color_palette()",
        "import seaborn.objects as so; fit_plot = so.Dot()",
    ],
)
def test_invalid_plot_costs_only_its_question(grade_code, cell):
    result = grade_code("quadratic", append_cell_to_solution("quadratic", cell))
    assert (result.status, result.score) == ("graded", 8)


def test_code_runs_again_after_a_failed_capture(sandbox):
    grader = create_grader(resolve_assignment("penguins"), sandbox)
    code = append_cell_to_solution("penguins", "del plane_plot.collections[0]._offsets3d")
    grading_input = GradingInput("work", {"work.py": code.encode()}, get_built_in_variant("penguins"))
    record = grader.grade_submission(grading_input).record
    assert record is not None
    assert grader.rescore_submission(grading_input, record) is None


def test_3d_vertices_that_change_their_meaning_fail_the_capture(monkeypatch):
    scatter = Axes3D.scatter
    monkeypatch.setattr(Axes3D, "scatter", lambda axes, x, y, z: scatter(axes, x, y, z + 1))
    figure_shapes._verify_3d_extraction.cache_clear()
    assert "read wrongly" in capture_figure(Figure().add_subplot(projection="3d"), {}).capture_error


def test_failing_tick_formatter_costs_nothing(grade_code):
    cell = "fit_plot.xaxis.set_major_formatter(lambda value, index: 1 / 0)"
    result = grade_code("quadratic", append_cell_to_solution("quadratic", cell))
    assert not get_question_results(result)["fit_plot"].is_penalized
