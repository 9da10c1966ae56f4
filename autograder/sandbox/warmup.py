"""Code that the fork server runs once, so that no fork spends time on an import or a first call.

Every fork inherits this in its memory, so it uses synthetic data and contains no part of any solution.
"""

WARMUP_SOURCE = """
import io, math, statistics, warnings
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pylab
import scipy.optimize, scipy.special, scipy.stats
import seaborn as sns
import sklearn.linear_model, sklearn.metrics, sklearn.model_selection, sklearn.pipeline, sklearn.preprocessing
import statsmodels.api as sm
import statsmodels.formula.api as smf
import statsmodels.stats.api, statsmodels.stats.outliers_influence
with plt.rc_context():
    import yellowbrick.regressor

table = pd.read_csv(io.StringIO("u,v,w,g\\n" + "".join(f"{i},{i * i % 7},{i % 2},{'pq'[i % 2]}\\n" for i in range(30))))
table.dropna().sort_values("v").describe(), table.isna().sum(), repr(table.head()), table.groupby("g")["u"].mean()
for model in (sklearn.linear_model.LinearRegression(), sklearn.linear_model.LogisticRegression()):
    model.fit(sklearn.preprocessing.PolynomialFeatures(1).fit_transform(table[["u"]]), table["w"])
    model.fit(table[["u"]], table["w"]).score(table[["u"]], table["w"])
str(smf.ols("v ~ u", table).fit().summary()), sm.Logit(table["w"], sm.add_constant(table["u"])).fit(disp=0)
np.polyfit(table["u"], table["v"], 1), scipy.stats.linregress(table["u"], table["v"])

figure, (left_axes, right_axes) = plt.subplots(1, 2)
left_axes.scatter(table["u"], table["v"], label="a"), left_axes.plot([0, 1], "r--")
left_axes.axhline(1), left_axes.legend()
left_axes.set(xlabel="a", ylabel="b", title="c")
left_axes.fill_between([0, 1], 0, 1), left_axes.hist(table["u"])
sns.scatterplot(table, x="u", y="v", hue="g", ax=right_axes), table.plot.scatter("u", "v", ax=right_axes)
figure.canvas.draw()
axes_3d = plt.figure().add_subplot(projection="3d")
grid = (*np.meshgrid([0, 1], [0, 1]), np.eye(2))
axes_3d.scatter(*grid), axes_3d.plot_surface(*grid), axes_3d.plot_wireframe(*grid)
visualizer = yellowbrick.regressor.ResidualsPlot(sklearn.linear_model.LinearRegression(), ax=plt.subplots()[1])
visualizer.fit(table[["u"]], table["v"]).finalize()
"""

CAPTURED_VARIABLES = ("figure", "axes_3d", "visualizer", "table", "model")
"""The variables of `WARMUP_SOURCE` that the fork server captures, to warm up the capture code."""
