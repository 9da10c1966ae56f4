# Written by a model that had seen only the starter.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from goodfit import check
from scipy import stats

salaries = pd.read_csv("data/salaries.csv")
salaries.describe()

# %%
names = ["experience", "education", "performance"]
y = salaries[["salary"]].values
X = np.c_[np.ones(len(y)), salaries[names].values]
n, p = len(y), 3
coefficients = b = np.linalg.inv(X.T @ X) @ X.T @ y

# %%
check("coefficients")

# %%
e = y - X @ b
s2 = e.T @ e / (n - p - 1)
standard_errors = se = np.sqrt(np.diag(s2 * np.linalg.inv(X.T @ X)))[:, None]

# %%
check("standard_errors")

# %%
t_statistics = b / se
p_values = 2 * (1 - stats.t.cdf(abs(t_statistics), n - p - 1))
print(np.c_[b, se, t_statistics, p_values])

# %%
check("t_statistics")
check("p_values")

# %%
R2 = 1 - e.T @ e / np.sum((y - y.mean()) ** 2)
f_statistic = (R2 / p) / ((1 - R2) / (n - p - 1))
f_p_value = 1 - stats.f.cdf(f_statistic, p, n - p - 1)
adjusted_r_squared = 1 - (1 - R2) * (n - 1) / (n - p - 1)
print(f_statistic, f_p_value)

# %%
check("f_statistic")
check("f_p_value")
check("adjusted_r_squared")

# %%
vif = np.zeros((3, 1))
for j in range(1, 4):
    y = X[:, j]
    Z = np.delete(X, j, 1)
    e = y - Z @ np.linalg.lstsq(Z, y, rcond=None)[0]
    vif[j - 1] = np.var(y) / np.var(e)

# %%
check("vif")

# %%
t = stats.t.ppf(0.975, n - p - 1)
for j in range(1, 4):
    lo, hi = b[j, 0] - t * se[j, 0], b[j, 0] + t * se[j, 0]
    plt.plot([j, j], [lo, hi], "b-_", ms=12)
    plt.plot(j, b[j], "ro" if p_values[j] < 0.05 else "ko")
    plt.text(j + 0.08, b[j, 0], "%.2f" % b[j, 0])
plt.plot([0.5, 3.5], [0, 0], "k--")
plt.xticks([1, 2, 3], names)
plt.xlabel("predictor")
plt.ylabel("slope (95% CI)")
plt.grid(True)
coefficient_plot = plt.gca()
plt.show()

# %%
check("coefficient_plot")

# %%
ed, pf = p_values[2:, 0] < 0.05
interpretation = "A" if ed and pf else "B" if ed else "C" if pf else "D"

# %%
check("interpretation")
