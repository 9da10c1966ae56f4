# Written by a model that had seen only the starter.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns
from goodfit import check
from scipy import stats
from sklearn.linear_model import LinearRegression
from yellowbrick.regressor import ResidualsPlot

line = pd.read_csv("data/line.csv")
line.head()

# %%
ols = LinearRegression().fit(line[["x"]], line[["y"]])
slope = ols.coef_.item()
intercept = ols.intercept_.item()

# %%
check("slope")
check("intercept")

# %%
residuals = line[["y"]] - ols.predict(line[["x"]])
residuals.sum()

# %%
check("residuals")

# %%
r_squared = ols.score(line[["x"]], line[["y"]])

# %%
check("r_squared")


# %%
def fit_line(x, y):
    m = LinearRegression().fit(x.reshape(-1, 1), y)
    return pd.Series({"intercept": m.intercept_, "slope": m.coef_[0]})


# %%
check("fit_line")

# %%
fig, ax = plt.subplots(figsize=(8, 4))
sns.residplot(line, x="x", y="y", ax=ax)
sd = residuals.y.std()
ax.axhspan(-2 * sd, 2 * sd, alpha=0.1, label="±2 SD")
for i in residuals.y.abs().nlargest(3).index:
    ax.annotate(f"row {i}", (line.x[i], residuals.y[i]))
ax.set(ylabel="Observed − fitted", title="Residuals of the line")
ax.legend()
residual_plot = ax

# %%
check("residual_plot")

# %%
yellowbrick_plot = ResidualsPlot(LinearRegression(), title="Residuals, the yellowbrick way")
yellowbrick_plot.fit(line[["x"]], line["y"])
yellowbrick_plot.show()
# %%
check("yellowbrick_plot")

# %%
series = pd.read_csv("data/patterns.csv")
ys = series[list("abcd")]
res = ys - LinearRegression().fit(series[["x"]], ys).predict(series[["x"]])
sns.pairplot(
    res.assign(x=series.x, row=series.index), x_vars=list(["x", "row"]), y_vars=list("abcd"), height=1.8, aspect=2.2
).map(lambda *a, **k: plt.axhline(0, color="grey", ls="--"))
# %%
scores = pd.DataFrame(
    {
        "dependent": res.apply(pd.Series.autocorr),
        "curved": res.corrwith((series.x - series.x.mean()) ** 2).abs(),
        "funnel": res.abs().corrwith(series.x, method="spearman"),
    }
)
from scipy.optimize import linear_sum_assignment

scores["none"] = 0
rows, cols = linear_sum_assignment(scores, maximize=True)
patterns = pd.Series(scores.columns[cols], index=scores.index[rows])
patterns

# %%
check("patterns")

# %%
interpretation = ("AB" if slope > 0 else "CD")[0 if r_squared > 0.5 else 1]
interpretation

# %%
check("interpretation")
