# Written by a model that had seen only the starter.
# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns
import statsmodels.api as sm
from goodfit import check
from scipy import stats
from sklearn.linear_model import LinearRegression

sns.set_theme(style="whitegrid")

salaries = pd.read_csv("data/salaries.csv")
print(salaries.describe().round(2))
print(salaries.isna().sum())

# %%
fig, ax = plt.subplots(figsize=(6, 5))
sns.heatmap(salaries.corr(), annot=True, fmt=".2f", cmap="coolwarm", vmin=-1, vmax=1, ax=ax)
ax.set_title("Correlations")
plt.show()

# %%
predictors = ["experience", "education", "performance"]
X = salaries[predictors]
y = salaries["salary"]
n, p = X.shape

# scikit-learn gives no standard errors, so I use statsmodels here
results = sm.OLS(y, sm.add_constant(X)).fit()
print(results.summary())

coefficients = results.params

# %%
check("coefficients")

# %%
standard_errors = results.bse
print(standard_errors)

# Double-check against the formula
design = sm.add_constant(X).to_numpy()
s2 = (results.resid**2).sum() / (n - p - 1)
print("Matches the formula:", np.allclose(standard_errors, np.sqrt(np.diag(s2 * np.linalg.inv(design.T @ design)))))

# %%
check("standard_errors")

# %%
t_statistics = results.tvalues
p_values = results.pvalues
print(pd.DataFrame({"coef": coefficients, "SE": standard_errors, "t": t_statistics, "p": p_values}).round(4))

# %%
check("t_statistics")
check("p_values")

# %%
f_statistic = results.fvalue
f_p_value = results.f_pvalue
adjusted_r_squared = results.rsquared_adj
print(f"F({p}, {n - p - 1}) = {f_statistic:.2f}, p = {f_p_value:.3g}")
print(f"R^2 = {results.rsquared:.4f}, adjusted R^2 = {adjusted_r_squared:.4f}")

# %%
check("f_statistic")
check("f_p_value")
check("adjusted_r_squared")

# %%
vif = pd.Series(index=predictors, dtype=float, name="VIF")
for column in predictors:
    others = X.drop(columns=column)
    r2 = LinearRegression().fit(others, X[column]).score(others, X[column])
    vif[column] = 1 / (1 - r2)
print(vif.round(3))
print("Above 5:", vif.index[vif > 5].tolist())

# %%
check("vif")

# %%
t_star = stats.t.ppf(0.975, n - p - 1)
slopes = coefficients[predictors]
margins = t_star * standard_errors[predictors]
labels = [name.capitalize() for name in predictors]

fig, ax = plt.subplots(figsize=(8, 4))
ax.errorbar(slopes, labels, xerr=margins, fmt="o", color="navy", ecolor="steelblue", capsize=6, markersize=8)
ax.axvline(0, color="crimson", linestyle="--", linewidth=1)
for i, value in enumerate(slopes):
    ax.annotate(f"{value:.2f}", (value, i), xytext=(0, 10), textcoords="offset points", ha="center")
ax.margins(y=0.25)
ax.invert_yaxis()
ax.set_title("Slopes with 95% confidence intervals")
ax.set_xlabel("Change in salary (thousands) per unit")
ax.set_ylabel("Predictor")
fig.tight_layout()
coefficient_plot = ax
plt.show()

# %%
check("coefficient_plot")

# %%
significant = p_values < 0.05
print(significant[predictors])

if significant["education"]:
    interpretation = "A" if significant["performance"] else "B"
else:
    interpretation = "C" if significant["performance"] else "D"
print("Answer:", interpretation)

# %%
check("interpretation")
