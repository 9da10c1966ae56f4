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
x = line[["x"]].values
y = line[["y"]].values
X = np.hstack([np.ones(x.shape), x])
b = np.linalg.pinv(X) @ y
slope = b[1]
intercept = b[0]

# %%
check("slope")
check("intercept")

# %%
residuals = e = y - X @ b
print(e.sum())

# %%
check("residuals")

# %%
r_squared = 1 - e.T @ e / np.sum((y - y.mean()) ** 2)

# %%
check("r_squared")


# %%
def fit_line(x, y):
    X = np.column_stack([np.ones(len(x)), x])
    b = np.linalg.solve(X.T @ X, X.T @ y.reshape(-1, 1))
    return b[0], b[1]


# %%
check("fit_line")

# %%
plt.plot(x, e, "o")
plt.plot(x, np.zeros(x.shape), "k-")
i = np.argmax(abs(e))
plt.plot(x[i], e[i], "ro", ms=12, mfc="none")
plt.text(x[i, 0], e[i, 0], "  worst")
plt.xlabel("x")
plt.ylabel("residual")
plt.grid(True)
residual_plot = plt.gca()
plt.show()

# %%
check("residual_plot")

# %%
plt.figure()
yellowbrick_plot = ResidualsPlot(LinearRegression())
yellowbrick_plot.fit(x, y.ravel())
yellowbrick_plot.show()

# %%
check("yellowbrick_plot")

# %%
series = pd.read_csv("data/patterns.csv")
x = series["x"].values
y = series[list("abcd")].values
X = np.vander(x, 2)
b = np.linalg.lstsq(X, y, rcond=None)[0]
E = y - X @ b
plt.figure(figsize=(12, 6))
for k in range(4):
    plt.subplot(2, 4, k + 1)
    plt.plot(x, E[:, k], ".")
    plt.title("abcd"[k])
    plt.xlabel("x")
    plt.grid(True)
    plt.subplot(2, 4, k + 5)
    plt.plot(E[:, k], ".-")
    plt.xlabel("row")
    plt.grid(True)
plt.tight_layout()
plt.show()

# %%
S = {
    "curved": [abs(np.corrcoef((x - x.mean()) ** 2, e)[0, 1]) for e in E.T],
    "dependent": [np.corrcoef(e[1:], e[:-1])[0, 1] for e in E.T],
    "funnel": [np.corrcoef(x, abs(e))[0, 1] for e in E.T],
}
patterns = dict.fromkeys("abcd", "none")
left = [0, 1, 2, 3]
for name, v in S.items():
    k = max(left, key=lambda j: v[j])
    patterns["abcd"[k]] = name
    left.remove(k)
patterns

# %%
check("patterns")

# %%
if slope > 0:
    interpretation = "A" if r_squared > 0.5 else "B"
else:
    interpretation = "C" if r_squared > 0.5 else "D"

# %%
check("interpretation")
