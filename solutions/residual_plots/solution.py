# %% [markdown]
# # Residual plots: a solution

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from goodfit import check
from sklearn.linear_model import LinearRegression
from yellowbrick.regressor import ResidualsPlot

line = pd.read_csv("data/line.csv")

# %%
model = LinearRegression().fit(line[["x"]], line["y"])
slope = model.coef_[0]
intercept = model.intercept_
fitted = model.predict(line[["x"]])
residuals = line["y"] - fitted
r_squared = 1 - (residuals**2).sum() / ((line["y"] - line["y"].mean()) ** 2).sum()
check("slope", "intercept", "residuals", "r_squared")


# %%
def fit_line(x, y):
    b1 = ((x - x.mean()) * (y - y.mean())).sum() / ((x - x.mean()) ** 2).sum()
    return y.mean() - b1 * x.mean(), b1


# %%
fig, residual_plot = plt.subplots()
residual_plot.scatter(fitted, residuals)
residual_plot.axhline(0, color="grey")
residual_plot.set(xlabel="Fitted value", ylabel="Residual")
plt.show()

# %%
yellowbrick_plot = ResidualsPlot(LinearRegression())
yellowbrick_plot.fit(line[["x"]], line["y"])
yellowbrick_plot.show()

# %% [markdown]
# Students identify the patterns from plots. To work on every variant, this code computes a statistic for each.

# %%
series = pd.read_csv("data/patterns.csv")
x = series["x"].to_numpy()
bend, spread, carry = {}, {}, {}
for column in "abcd":
    b0, b1 = fit_line(x, series[column].to_numpy())
    e = series[column].to_numpy() - b0 - b1 * x
    bend[column] = abs(np.corrcoef(e, (x - x.mean()) ** 2)[0, 1])
    spread[column] = np.corrcoef(e**2, x)[0, 1]
    carry[column] = np.corrcoef(e[1:], e[:-1])[0, 1]
patterns = dict.fromkeys("abcd", "none")
for name, measure in [("curved", bend), ("funnel", spread), ("dependent", carry)]:
    patterns[max(measure, key=measure.get)] = name

# %%
most, little = "AB" if slope > 0 else "CD"
interpretation = most if r_squared > 0.5 else little
check("fit_line", "residual_plot", "yellowbrick_plot", "patterns", "interpretation")
