# Written by a model that had seen only the starter.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns
from goodfit import check
from scipy import stats
from sklearn.linear_model import LinearRegression
from sklearn.preprocessing import add_dummy_feature

salaries = pd.read_csv("data/salaries.csv")
salaries.describe()

# %%
X, y = salaries[["experience", "education", "performance"]], salaries["salary"]
fit = LinearRegression().fit(X, y)
summary = pd.DataFrame({"coef": np.r_[fit.intercept_, fit.coef_]}, index=["(Intercept)", *X])
coefficients = summary["coef"].sort_values(ascending=False)
coefficients

# %%
check("coefficients")

# %%
from scipy import linalg

n, p = X.shape
dof = n - p - 1
design = add_dummy_feature(X)
s2 = (y - fit.predict(X)).pow(2).sum() / dof
summary["se"] = np.sqrt(s2 * linalg.inv(design.T @ design).diagonal())
standard_errors = summary[["se"]]

# %%
check("standard_errors")

# %%
t_statistics = coefficients / summary["se"]
p_values = t_statistics.abs().map(lambda t: 2 * stats.t.sf(t, dof))
summary.assign(t=t_statistics, p=p_values)

# %%
check("t_statistics")
check("p_values")

# %%
r2 = fit.score(X, y)
f_statistic = (r2 / p) / ((1 - r2) / dof)
f_p_value = stats.f(p, dof).sf(f_statistic)
adjusted_r_squared = 1 - (1 - r2) * (n - 1) / dof

# %%
check("f_statistic")
check("f_p_value")
check("adjusted_r_squared")

# %%
vif = X.apply(
    lambda col: 1 / (1 - LinearRegression().fit(X.drop(columns=col.name), col).score(X.drop(columns=col.name), col))
).rename("VIF")
vif

# %%
check("vif")

# %%
slopes = (
    summary.iloc[1:]
    .assign(significant=p_values < 0.05, margin=lambda t: stats.t.ppf(0.975, dof) * t.se)
    .sort_values("coef")
    .reset_index(names="predictor")
)
fig, ax = plt.subplots(figsize=(7, 3.5))
sns.barplot(
    slopes, x="coef", y="predictor", hue="significant", palette={True: "seagreen", False: "silver"}, dodge=False, ax=ax
)
ax.errorbar(slopes.coef, slopes.index, xerr=slopes.margin, fmt="none", color="k", capsize=5)
ax.axvline(0, color="red", ls="--")
for i, row in slopes.iterrows():
    ax.text(row.coef, i - 0.15, f" {row.coef:.2f} ± {row.margin:.2f}")
ax.set(xlabel="Thousands per unit", ylabel="Predictor", title="Slopes with 95% confidence intervals")
coefficient_plot = ax

# %%
check("coefficient_plot")

# %%
edu, perf = p_values[["education", "performance"]] < 0.05
interpretation = "A" if edu and perf else "B" if edu else "C" if perf else "D"
interpretation

# %%
check("interpretation")
