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
import statsmodels.api as sm

cols = ["experience", "education", "performance"]
X = salaries[cols]
y = salaries["salary"]
model = sm.OLS(y, sm.add_constant(X)).fit()
coefficients = model.params

# %%
check("coefficients")

# %%
standard_errors = model.bse

# %%
check("standard_errors")

# %%
n = len(salaries)
t_statistics = coefficients / standard_errors
p_values = 1 - stats.t.cdf(abs(t_statistics), n - 4)  # Slip: one tail only
print(p_values)

# %%
check("t_statistics")
check("p_values")

# %%
f_statistic = model.fvalue
f_p_value = model.f_pvalue
adjusted_r_squared = model.rsquared_adj

# %%
check("f_statistic")
check("f_p_value")
check("adjusted_r_squared")

# %%
from sklearn.linear_model import LinearRegression

vif = []
for c in cols:
    others = X.drop(columns=c)
    r2 = LinearRegression().fit(others, X[c]).score(others, X[c])
    vif.append(1 / (1 - r2**2))  # Slip: squares a score that is already R squared
print(vif)

# %%
check("vif")

# %%
plt.figure()
plt.bar(cols, coefficients[cols], yerr=standard_errors[cols], capsize=5)  # Slip: one SE, not t* times SE
plt.axhline(0, color="k")
plt.xlabel("predictor")
plt.ylabel("coefficient (95% CI)")
coefficient_plot = plt.gca()
plt.show()

# %%
check("coefficient_plot")

# %%
interpretation = "C"

# %%
check("interpretation")
