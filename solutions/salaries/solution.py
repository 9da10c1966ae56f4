# %% [markdown]
# # What goes with a higher salary? A solution

# %%
import matplotlib.pyplot as plt
import pandas as pd
import statsmodels.api as sm
from goodfit import check
from statsmodels.stats.outliers_influence import variance_inflation_factor

salaries = pd.read_csv("data/salaries.csv")
predictors = ["experience", "education", "performance"]
X = sm.add_constant(salaries[predictors])
fit = sm.OLS(salaries["salary"], X).fit()

# %%
coefficients = fit.params
standard_errors = fit.bse
t_statistics = fit.tvalues
p_values = fit.pvalues
f_statistic = fit.fvalue
f_p_value = fit.f_pvalue
adjusted_r_squared = fit.rsquared_adj
vif = [variance_inflation_factor(X.to_numpy(), column) for column in (1, 2, 3)]

# %%
slopes = coefficients[predictors]
fig, coefficient_plot = plt.subplots()
coefficient_plot.errorbar(slopes, predictors, xerr=fit.conf_int().loc[predictors, 1] - slopes, fmt="o")
coefficient_plot.axvline(0, color="grey")
coefficient_plot.set(xlabel="Thousands per unit, with 95% interval", ylabel="Predictor")

# %%
with_performance, without = "AB" if p_values["education"] < 0.05 else "CD"
interpretation = with_performance if p_values["performance"] < 0.05 else without
check()
