# Written by a model that had seen only the starter.
# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import statsmodels.api as sm
import statsmodels.formula.api as smf
from goodfit import check
from sklearn.linear_model import LinearRegression
from statsmodels.stats.diagnostic import het_breuschpagan, linear_reset
from yellowbrick.regressor import ResidualsPlot

line = pd.read_csv("data/line.csv")
line.head()

# %%
fit = smf.ols("y ~ x", data=line).fit()
print(fit.summary())

slope = fit.params["x"]
intercept = fit.params["Intercept"]

# %%
check("slope")
check("intercept")

# %%
residuals = fit.resid
print(residuals.describe())
print("Sum to zero:", np.isclose(residuals.sum(), 0))

# %%
check("residuals")

# %%
r_squared = fit.rsquared

# %%
check("r_squared")


# %%
def fit_line(x, y):
    params = smf.ols("y ~ x", data=pd.DataFrame({"x": x, "y": y})).fit().params
    return params["Intercept"], params["x"]


# %%
check("fit_line")

# %%
smooth = sm.nonparametric.lowess(residuals, fit.fittedvalues)

fig, ax = plt.subplots()
ax.scatter(fit.fittedvalues, residuals, facecolors="none", edgecolors="black", linewidths=1)
ax.plot(smooth[:, 0], smooth[:, 1], color="red")
ax.axhline(0, color="grey", linestyle=":")
ax.set(xlabel="Fitted values", ylabel="Residuals", title="Residuals vs Fitted")
residual_plot = ax
plt.show()

# %%
check("residual_plot")

# %%
fig, ax = plt.subplots()
yellowbrick_plot = ResidualsPlot(LinearRegression(), ax=ax)
yellowbrick_plot.fit(line[["x"]], line["y"])
yellowbrick_plot.show()

# %%
check("yellowbrick_plot")

# %%
series = pd.read_csv("data/patterns.csv")
models = {name: smf.ols(f"{name} ~ x", data=series).fit() for name in "abcd"}

fig, axes = plt.subplots(4, 2, figsize=(11, 12), layout="constrained")
for (left, right), (name, m) in zip(axes, models.items()):
    left.scatter(series["x"], m.resid, s=12)
    left.set(xlabel="x", ylabel="Residuals", title=f"{name} against x")
    right.plot(m.resid, marker=".", linewidth=0.7)
    right.set(xlabel="Row number", ylabel="Residuals", title=f"{name} in time order")
    left.axhline(0, color="grey")
    right.axhline(0, color="grey")
plt.show()

# %%
# A test for each pattern: Ramsey's RESET, Durbin-Watson and Breusch-Pagan
tests = pd.DataFrame(
    {
        name: {
            "RESET F": float(linear_reset(m, power=2, use_f=True).fvalue),
            "DW": sm.stats.durbin_watson(m.resid),
            "BP LM": het_breuschpagan(m.resid, m.model.exog)[0],
        }
        for name, m in models.items()
    }
).T
print(tests.round(2))

# Each pattern is used once, so it goes to the worst offender still left
curved = tests["RESET F"].idxmax()
dependent = tests["DW"].drop(curved).idxmin()
funnel = tests["BP LM"].drop([curved, dependent]).idxmax()
patterns = dict.fromkeys(models, "none") | {curved: "curved", dependent: "dependent", funnel: "funnel"}
print(patterns)

# %%
check("patterns")

# %%
if slope > 0:
    interpretation = "A" if r_squared > 0.5 else "B"
else:
    interpretation = "C" if r_squared > 0.5 else "D"
print(interpretation)

# %%
check("interpretation")
