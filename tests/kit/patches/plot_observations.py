"""Prints what code can observe of some figures, before and after the speed patches. Run it as a script."""

import copy
import json
import zlib

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.backends.backend_agg import FigureCanvasAgg

from autograder.kit.patches.plot_speedups import apply_plot_speedups

FIGURE_SOURCES = {
    "pandas_rotation": "table.head(3).plot.bar(y='x', rot=45, fontsize=7)",
    "pandas_shared_axes": "table[['x', 'y']].plot(subplots=True)",
    "tight_layout": "plt.subplots(1, 2)[0].tight_layout()",
    "seaborn_shared_axes": "for ax in plt.subplots(2, sharex=True)[1]: sns.scatterplot(table, x='x', y='y', ax=ax)",
    "seaborn_legend": "sns.relplot(table, x='x', y='y', hue='passed', height=2)",
    "heatmap": "sns.heatmap(table.corr().add_prefix('a long name for '))",
    "rc_params_at_creation": "with plt.rc_context(STYLE): plt.subplots()",
    "later_rc_params": "ax = plt.gca()\nwith plt.rc_context(STYLE): ax.tick_params(length=9); ax.get_xticklabels()",
    "reset_ticks": "ax = plt.gca()\nwith plt.rc_context(STYLE): ax.spines['left'].set_position('center')",
    "clear": "with plt.rc_context(STYLE): ax = plt.gca()\nax.clear()",
    "constructor_options": "with plt.rc_context(STYLE): plt.figure().add_subplot(xticks=[1, 2], yscale='log').twinx()",
    "copy": "with plt.rc_context(STYLE): figure = copy.deepcopy(plt.subplots()[0])",
}
STYLE = {
    "xtick.labelsize": 17,
    "ytick.color": "red",
    "axes.grid": True,
    "xtick.minor.visible": True,
    "font.style": "italic",
}
BAND_SOURCES = {
    "linear": "x='x', y='y'",
    "logistic": "x='x', y='passed', logistic=True",
    "nearly_separated": "x='x', y='high', logistic=True",
    "robust": "x='x', y='y', robust=True",
}


def build_table():
    x, noise = np.random.RandomState(0).standard_t(4, size=(2, 30))
    return pd.DataFrame({"x": x, "y": x + noise, "passed": 1 * (x + 2 * noise > 0), "high": 1 * (x + noise / 4 > 0)})


def observe_figure(source):
    namespace = {"plt": plt, "sns": sns, "copy": copy, "STYLE": STYLE, "table": build_table()}
    exec(source, namespace)
    figure = namespace.get("figure") or plt.gcf()
    state = [figure.get_size_inches().tolist()]
    for axes in figure.axes:
        state += [axes.get_position().bounds, axes.xaxis.label.get_visible()]
        for tick in (*axes.xaxis.get_major_ticks(), *axes.yaxis.get_major_ticks(), *axes.xaxis.get_minor_ticks()):
            label = tick.label1
            state.append([label.get_rotation(), label.get_fontsize(), label.get_visible(), str(tick.gridline.clipbox)])
    canvas = FigureCanvasAgg(figure)
    canvas.draw()
    plt.close("all")
    return [*state, zlib.crc32(canvas.buffer_rgba())]


def observe_band(arguments):
    ax = eval(f"sns.regplot(table, {arguments}, seed=1, n_boot=100)", {"sns": sns, "table": build_table()})
    plt.close("all")
    return ax.collections[-1].get_paths()[0].vertices[:, 1].tolist()


def observe_all():
    figures = {name: observe_figure(source) for name, source in FIGURE_SOURCES.items()}
    return figures | {name: observe_band(arguments) for name, arguments in BAND_SOURCES.items()}


if __name__ == "__main__":
    plt.switch_backend("agg")
    print(json.dumps({"unpatched": observe_all(), "skipped": apply_plot_speedups(), "patched": observe_all()}))
