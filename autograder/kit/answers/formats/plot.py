"""The answer format of a plot question."""

from collections.abc import Mapping

from ...question_spec import QuestionSpec
from ..figure_models import FigureAnswer
from ..models import Answer
from ..parsing import AnswerFormatError, build_format_error
from .base import AnswerFormat


class PlotFormat(AnswerFormat):
    """A figure with at least one plot element. The self-check also requires axis labels."""

    def parse_answer(self, answer: Answer, spec: QuestionSpec) -> FigureAnswer:
        if not isinstance(answer, FigureAnswer):
            hint = "`plt.show()` returns None: keep the Axes or the Figure"
            raise build_format_error(answer, "a plot", hint_if_none=hint)
        if answer.capture_error:
            raise AnswerFormatError(
                f"is a plot that goodfit failed to read: {answer.capture_error}. Tell your instructor"
            )
        if not any(axes.marks for axes in answer.panels):
            raise AnswerFormatError(
                "has nothing drawn on it. `plt.show()` closes the figure, and so does the end of a cell; "
                "after that `plt.gca()` makes new, empty axes. Keep the axes in your variable before then"
            )
        return answer

    def validate_and_describe(self, answer: Answer, spec: QuestionSpec, data_files: Mapping[str, bytes]) -> str:
        if not any(axes.marks and all(axes.labels) for axes in self.parse_answer(answer, spec).panels):
            raise AnswerFormatError("is a plot, but not all of its axes have labels")
        return "is a plot with labeled axes"
