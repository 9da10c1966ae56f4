"""Questions whose answer is a figure."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from autograder.checks.comparison import Comparison
from autograder.checks.plots.axes_data import AxesData, build_axes_data
from autograder.checks.plots.interval_labels import infer_interval_labels
from autograder.checks.plots.matching import compare_figure
from autograder.checks.plots.spec import Plot
from autograder.checks.question_types.base import QuestionType, describe_excess
from autograder.errors import GoodfitError
from autograder.kit.answers.figure_models import MAX_VERTEX_COUNT, FigureAnswer
from autograder.kit.answers.models import Answer
from autograder.kit.question_spec import QuestionSpec

EMPTY_AXES = "empty_axes"


class PlotType(QuestionType):
    name = "plot"
    can_identify_mistake_alone = True

    def parse_answer(self, answer: Answer, spec: QuestionSpec, get_expected: Callable[[], Any]) -> list[AxesData]:
        if isinstance(answer, FigureAnswer) and answer.capture_error:
            raise GoodfitError(
                f"goodfit failed to read the plot `{spec.name}`: {answer.capture_error}. If a plotting library was "
                "upgraded, install its earlier version or upgrade goodfit. Then run `goodfit regrade`."
            )
        figure: FigureAnswer = super().parse_answer(answer, spec, get_expected)
        return [build_axes_data(axes, figure.missing_value_count) for axes in figure.panels if axes.marks]

    def complete_expected(self, expected: Any, labeled_values: Iterable[tuple[Sequence[str], Any]]) -> Any:
        return infer_interval_labels(expected, list(labeled_values))

    def find_exceeded_limit(self, expected: Any) -> str | None:
        plots = expected if isinstance(expected, list | tuple) else [expected]
        point_count = sum(plot.min_point_count for plot in plots if isinstance(plot, Plot))
        return describe_excess(point_count, MAX_VERTEX_COUNT, "points")

    def get_format_mistake(self, answer: Answer) -> str | None:
        return EMPTY_AXES if isinstance(answer, FigureAnswer) else None

    def compare_value(self, actual: list[AxesData], expected: Any) -> Comparison:
        return compare_figure(actual, expected)

    def find_ambiguity(self, actual: list[AxesData], count_matching_mistakes: Callable[[], int]) -> Comparison | None:
        if len(actual) > 2 and count_matching_mistakes() >= 2:
            return Comparison(False, 0, "contains several competing plots. Keep only the one that is asked for")
        return None

    def describe_value(self, actual: list[AxesData]) -> str:
        return "does not show what was asked for"

    def is_distinctive_value(self, actual: list[AxesData]) -> bool:
        return True
