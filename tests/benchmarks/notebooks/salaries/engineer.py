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
def regress(y, Z):
    """Least squares of y on [1 Z]. Returns b, residuals, R^2 and the design matrix."""
    X = np.hstack([np.ones((len(y), 1)), Z])
    b = np.linalg.solve(X.T @ X, X.T @ y)
    e = y - X @ b
    return b, e, 1 - (e @ e) / np.sum((y - y.mean()) ** 2), X


names = ["experience", "education", "performance"]
Z = salaries[names].to_numpy(float)
y = salaries["salary"].to_numpy(float)
n, p = Z.shape
coefficients, e, R2, X = regress(y, Z)

# %%
check("coefficients")

# %%
dof = n - p - 1
s2 = e @ e / dof
standard_errors = np.sqrt(np.diag(s2 * np.linalg.inv(X.T @ X)))

# %%
check("standard_errors")

# %%
t_statistics = coefficients / standard_errors
p_values = 2 * stats.t.sf(np.abs(t_statistics), dof)
for row in zip(["intercept"] + names, coefficients, standard_errors, t_statistics, p_values):
    print("%-12s %9.4f %9.4f %8.3f %10.3g" % row)

# %%
check("t_statistics")
check("p_values")

# %%
f_statistic = (R2 / p) / ((1 - R2) / dof)
f_p_value = stats.f.sf(f_statistic, p, dof)
adjusted_r_squared = 1 - (1 - R2) * (n - 1) / dof

# %%
check("f_statistic")
check("f_p_value")
check("adjusted_r_squared")

# %%
vif = np.zeros(p)
for j in range(p):
    R2j = regress(Z[:, j], np.delete(Z, j, axis=1))[2]
    vif[j] = 1 / (1 - R2j)
print(vif)

# %%
check("vif")

# %%
delta = stats.t.ppf(0.975, dof) * standard_errors[1:]
pos = np.arange(1, p + 1)
plt.figure()
plt.bar(pos, coefficients[1:], 0.5, color="lightsteelblue", edgecolor="k")
plt.errorbar(pos, coefficients[1:], delta, fmt="k.", capsize=6)
plt.axhline(0, color="k", lw=0.8)
plt.xticks(pos, names)
plt.xlabel("Predictor")
plt.ylabel("Slope [thousands per unit]")
plt.title("Slopes with 95% confidence intervals")
plt.grid(True, axis="y")
coefficient_plot = plt.gca()
plt.show()

# %%
check("coefficient_plot")

# %%
edu, perf = p_values[2:] < 0.05
if edu:
    interpretation = "A" if perf else "B"
else:
    interpretation = "C" if perf else "D"
print(interpretation)

# %%
check("interpretation")
