"""The class report's charts, as inline SVG."""

import io
from collections.abc import Sequence

import numpy as np
import seaborn as sns
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

_COLOR = "#3b74b8"


def render_score_histogram(scores: Sequence[float], max_score: float) -> Markup:
    axes = _create_axes()
    sns.histplot(x=scores, bins=np.linspace(0, max_score or 1, 15), color=_COLOR, ax=axes)
    axes.set(xlabel="Score", ylabel="Students")
    axes.yaxis.set_major_locator(MaxNLocator(integer=True))
    return _render_svg(axes, "How many students got each score")


def render_credit_bars(question_names: Sequence[str], mean_credits: Sequence[float]) -> Markup:
    axes, labels = _create_axes(), [name.replace("$", r"\$") for name in question_names]
    sns.barplot(x=mean_credits, y=labels, color=_COLOR, orient="h", errorbar=None, ax=axes)
    axes.set(xlabel="Points earned", xlim=(0, 1))
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    return _render_svg(axes, "The percentage of each question's points that the class earned")


def _create_axes() -> Axes:
    return Figure(figsize=(5.2, 3.6), layout="constrained").subplots()


def _render_svg(axes: Axes, description: str) -> Markup:
    sns.despine(ax=axes)
    stream, figure = io.StringIO(), axes.get_figure(root=True)
    assert figure is not None
    figure.savefig(stream, format="svg", metadata=dict.fromkeys(("Creator", "Date", "Format", "Type")))
    opening_tag = Markup('<svg role="img" aria-label="{}"').format(description)
    return opening_tag + Markup(stream.getvalue().partition("<svg")[2])
