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
import statsmodels.formula.api as smf

fit = smf.ols("salary ~ education + experience + performance", salaries).fit()
table = fit.summary2().tables[1]
coefficients = table["Coef."]
table

# %%
check("coefficients")

# %%
standard_errors = fit.bse.to_dict()

# %%
check("standard_errors")

# %%
t_statistics = table[["t"]]
p_values = fit.pvalues.sort_values()

# %%
check("t_statistics")
check("p_values")

# %%
f_statistic, f_p_value = fit.fvalue, fit.f_pvalue
adjusted_r_squared = fit.rsquared_adj

# %%
check("f_statistic")
check("f_p_value")
check("adjusted_r_squared")

# %%
from statsmodels.stats.outliers_influence import variance_inflation_factor

vif = pd.Series(
    {name: variance_inflation_factor(fit.model.exog, j) for j, name in enumerate(fit.model.exog_names) if j}, name="VIF"
)

# %%
check("vif")

# %%
slopes = table.drop("Intercept")
coefficient_plot = slopes["Coef."].plot.barh(xerr=slopes["0.975]"] - slopes["Coef."], capsize=4, color="lightgrey")
coefficient_plot.axvline(0, ls="--", c="k")
coefficient_plot.set(xlabel="Salary (thousands) per unit, with 95% CI", ylabel="Predictor")

# %%
check("coefficient_plot")

# %%
sig = p_values < 0.05
interpretation = ("A" if sig.performance else "B") if sig.education else ("C" if sig.performance else "D")

# %%
check("interpretation")
