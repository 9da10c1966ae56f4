# Written by a model that had seen only the starter.
# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns
from goodfit import check
from sklearn.linear_model import LinearRegression
from sklearn.metrics import r2_score
from yellowbrick.regressor import ResidualsPlot

sns.set_theme(style="whitegrid")

line = pd.read_csv("data/line.csv")
print(line.head())
print(line.describe().round(2))

# %%
sns.scatterplot(data=line, x="x", y="y")
plt.title("A first look at the data")
plt.show()

# %%
X = line[["x"]]
y = line["y"]
model = LinearRegression().fit(X, y)

slope = model.coef_[0]
intercept = model.intercept_
print(f"slope = {slope:.4f}, intercept = {intercept:.4f}")

# %%
check("slope")
check("intercept")

# %%
fitted = model.predict(X)
residuals = y - fitted
print(residuals.head())
print(f"Sum of residuals: {residuals.sum():.2e}")

# %%
check("residuals")

# %%
r_squared = r2_score(y, fitted)
print(f"R^2 = {r_squared:.4f}")

# %%
check("r_squared")


# %%
def fit_line(x, y):
    """Return the least-squares (intercept, slope) of y on x."""
    reg = LinearRegression().fit(x.reshape(-1, 1), y)
    return reg.intercept_, reg.coef_[0]


print(fit_line(line["x"].to_numpy(), line["y"].to_numpy()))

# %%
check("fit_line")

# %%
fig, ax = plt.subplots(figsize=(8, 5))
sns.scatterplot(x=fitted, y=residuals, s=55, ax=ax)
ax.axhline(0, color="crimson", linestyle="--")
ax.set_title("Residuals against fitted values")
ax.set_xlabel("Fitted value")
ax.set_ylabel("Residual (observed - fitted)")
residual_plot = ax
plt.show()

# %%
check("residual_plot")

# %%
fig, ax = plt.subplots(figsize=(8, 5))
yellowbrick_plot = ResidualsPlot(LinearRegression(), ax=ax)
yellowbrick_plot.fit(X, y)
yellowbrick_plot.show()

# %%
check("yellowbrick_plot")

# %%
series = pd.read_csv("data/patterns.csv")
print(series.head())
responses = ["a", "b", "c", "d"]

series_residuals = pd.DataFrame(index=series.index)
for name in responses:
    b0, b1 = fit_line(series["x"].to_numpy(), series[name].to_numpy())
    series_residuals[name] = series[name] - (b0 + b1 * series["x"])

fig, axes = plt.subplots(4, 2, figsize=(12, 13))
for (left, right), name in zip(axes, responses):
    sns.scatterplot(x=series["x"], y=series_residuals[name], ax=left)
    left.set(title=f"{name}: against x", xlabel="x", ylabel="Residual")
    right.plot(series.index, series_residuals[name], marker="o", markersize=3, linewidth=0.8)
    right.set(title=f"{name}: in time order", xlabel="Row number", ylabel="Residual")
    for ax in (left, right):
        ax.axhline(0, color="crimson", linestyle="--")
fig.tight_layout()
plt.show()

# %%
# One number for each shape that I look for in the plots
centred_square = (series["x"] - series["x"].mean()) ** 2
scores = pd.DataFrame(
    {
        "curved": series_residuals.corrwith(centred_square).abs(),
        "dependent": series_residuals.apply(lambda e: e.autocorr()),
        "funnel": series_residuals.abs().corrwith(series["x"]),
    }
)
print(scores.round(2))

# Each pattern is used once: give it to the highest scorer still left, and the last one is "none"
patterns = {name: "none" for name in responses}
for pattern in scores.columns:
    left_over = [name for name in responses if patterns[name] == "none"]
    patterns[scores.loc[left_over, pattern].idxmax()] = pattern
print(patterns)

# %%
check("patterns")

# %%
if slope > 0:
    interpretation = "A" if r_squared > 0.5 else "B"
else:
    interpretation = "C" if r_squared > 0.5 else "D"
print(f"slope = {slope:.2f} and R^2 = {r_squared:.2f}, so the answer is {interpretation}")

# %%
check("interpretation")
