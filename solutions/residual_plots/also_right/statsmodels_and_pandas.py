# Written by a model that had seen only the starter.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from goodfit import check
from sklearn.linear_model import LinearRegression
from yellowbrick.regressor import ResidualsPlot

line = pd.read_csv("data/line.csv")
line.head()

# %%
import statsmodels.api as sm
import statsmodels.formula.api as smf

fit = smf.ols("y ~ x", line).fit()
slope = fit.params.x
intercept = fit.params.Intercept

# %%
check("slope")
check("intercept")

# %%
residuals = fit.resid

# %%
check("residuals")

# %%
r_squared = fit.rsquared

# %%
check("r_squared")


# %%
def fit_line(x, y):
    return smf.ols("y ~ x", pd.DataFrame({"x": x, "y": y})).fit().params


# %%
check("fit_line")

# %%
aug = line.assign(residual=residuals)
residual_plot = aug.plot.scatter("x", "residual")
residual_plot.vlines(aug.x, 0, aug.residual, colors="lightgrey", zorder=0)
residual_plot.hlines(0, aug.x.min(), aug.x.max(), linestyles="dashed", colors="k")

# %%
check("residual_plot")

# %%
yellowbrick_plot = ResidualsPlot(LinearRegression())
yellowbrick_plot.fit(line[["x"]], line["y"])
yellowbrick_plot.show()

# %%
check("yellowbrick_plot")

# %%
series = pd.read_csv("data/patterns.csv")
fits = {k: smf.ols(f"{k} ~ x", series).fit() for k in "abcd"}
res = pd.DataFrame({k: m.resid for k, m in fits.items()})
res.plot(subplots=True, layout=(1, 4), figsize=(12, 3), xlabel="row")
res.set_index(series.x).plot(subplots=True, layout=(1, 4), figsize=(12, 3), style=".")
# %%
evidence = pd.DataFrame(
    {
        k: {
            "curved": smf.ols(f"{k} ~ x + I(x**2)", series).fit().compare_f_test(m)[1],
            "dependent": sm.stats.durbin_watson(m.resid),
            "funnel": sm.stats.het_breuschpagan(m.resid, m.model.exog)[1],
        }
        for k, m in fits.items()
    }
).T
patterns = dict.fromkeys(fits, "none")
for pattern in list(evidence):
    worst = evidence[pattern].idxmin()
    patterns[worst] = pattern
    evidence = evidence.drop(worst)
patterns

# %%
check("patterns")

# %%
statements = pd.Series(
    {
        "A": slope > 0 and r_squared > 0.5,
        "B": slope > 0 and r_squared <= 0.5,
        "C": slope < 0 and r_squared > 0.5,
        "D": slope < 0 and r_squared <= 0.5,
    }
)
interpretation = statements.idxmax()

# %%
check("interpretation")
