# Written by a model that had seen only the starter.
# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from goodfit import check
from scipy import stats
from sklearn.linear_model import LinearRegression
from yellowbrick.regressor import ResidualsPlot

line = pd.read_csv("data/line.csv")
line.head()

# %%
x = line["x"].to_numpy()
y = line["y"].to_numpy()
A = np.column_stack([np.ones(len(x)), x])
b = np.linalg.lstsq(A, y, rcond=None)[0]  # A\y
slope = b[1]
intercept = b[0]

# %%
check("slope")
check("intercept")

# %%
residuals = y - A @ b
print("sum of residuals: %.2e" % residuals.sum())

# %%
check("residuals")

# %%
r_squared = 1 - (residuals @ residuals) / np.sum((y - y.mean()) ** 2)

# %%
check("r_squared")


# %%
def fit_line(x, y):
    A = np.column_stack([np.ones(len(x)), x])
    b = np.linalg.lstsq(A, y, rcond=None)[0]
    return b[0], b[1]


# %%
check("fit_line")

# %%
fig, ax = plt.subplots()
ax.stem(x, residuals, basefmt=" ")
ax.axhline(0, color="k")
ax.set_xlabel("x")
ax.set_ylabel(r"Residual $y - \hat{y}$")
ax.grid(True)
residual_plot = ax
plt.show()

# %%
check("residual_plot")

# %%
plt.figure()
yellowbrick_plot = ResidualsPlot(LinearRegression())
yellowbrick_plot.fit(line[["x"]], line["y"])
yellowbrick_plot.show()

# %%
check("yellowbrick_plot")

# %%
series = pd.read_csv("data/patterns.csv")
names = ["a", "b", "c", "d"]
xs = series["x"].to_numpy()
Y = series[names].to_numpy()
As = np.column_stack([np.ones(len(xs)), xs])
E = Y - As @ np.linalg.lstsq(As, Y, rcond=None)[0]  # all four fits at once

fig, axs = plt.subplots(2, 4, figsize=(15, 6))
for j, name in enumerate(names):
    axs[0, j].plot(xs, E[:, j], ".")
    axs[0, j].set(xlabel="x", ylabel="residual", title=name)
    axs[1, j].plot(E[:, j], ".-")
    axs[1, j].set(xlabel="row", ylabel="residual")
plt.tight_layout()
plt.show()

# %%
# One score for each pattern. The highest scorer that is still free gets the label.
E2 = Y - np.vander(xs, 3) @ np.polyfit(xs, Y, 2)
scores = {
    "curved": 1 - np.sum(E2**2, axis=0) / np.sum(E**2, axis=0),
    "dependent": np.sum(E[1:] * E[:-1], axis=0) / np.sum(E**2, axis=0),
    "funnel": np.array([stats.pearsonr(xs, np.abs(e))[0] for e in E.T]),
}
patterns = dict.fromkeys(names, "none")
free = np.ones(4, dtype=bool)
for label, score in scores.items():
    j = np.argmax(np.where(free, score, -np.inf))
    patterns[names[j]] = label
    free[j] = False
    print(label, np.round(score, 2))
print(patterns)

# %%
check("patterns")

# %%
if slope > 0:
    interpretation = "A" if r_squared > 0.5 else "B"
else:
    interpretation = "C" if r_squared > 0.5 else "D"
print(slope, r_squared, interpretation)

# %%
check("interpretation")
