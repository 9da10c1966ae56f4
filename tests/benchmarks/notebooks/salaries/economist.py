# Written by a model that had seen only the starter.
# %%
import matplotlib.pyplot as plt
import pandas as pd
import statsmodels.formula.api as smf
from goodfit import check
from statsmodels.graphics.dotplots import dot_plot
from statsmodels.stats.outliers_influence import variance_inflation_factor

salaries = pd.read_csv("data/salaries.csv")
salaries.describe()

# %%
fit = smf.ols("salary ~ experience + education + performance", data=salaries).fit()
print(fit.summary())

coefficients = fit.params

# %%
check("coefficients")

# %%
standard_errors = fit.bse
# The question wants the classical ones. The robust ones are only for comparison.
print(pd.DataFrame({"classical": fit.bse, "robust (HC1)": fit.HC1_se}))

# %%
check("standard_errors")

# %%
t_statistics = fit.tvalues
p_values = fit.pvalues

# %%
check("t_statistics")
check("p_values")

# %%
f_statistic = fit.fvalue
f_p_value = fit.f_pvalue
adjusted_r_squared = fit.rsquared_adj
print(fit.f_test("experience = 0, education = 0, performance = 0"))

# %%
check("f_statistic")
check("f_p_value")
check("adjusted_r_squared")

# %%
# car::vif(). The design matrix keeps its constant, but the constant gets no VIF.
X, names = fit.model.exog, fit.model.exog_names
vif = pd.Series({name: variance_inflation_factor(X, j) for j, name in enumerate(names) if name != "Intercept"})
print(vif)

# %%
check("vif")

# %%
slopes = fit.params.drop("Intercept")
half_width = fit.conf_int(alpha=0.05)[1].drop("Intercept") - slopes

fig, ax = plt.subplots(figsize=(7, 3.5), layout="constrained")
dot_plot(slopes.to_numpy(), intervals=half_width.to_numpy(), lines=list(slopes.index), ax=ax)
ax.axvline(0, color="red", linestyle="--")
ax.set(xlabel="Change in salary (thousands) per unit", title="OLS slopes with 95% intervals")
ax.set_ylabel("Predictor", labelpad=80)
coefficient_plot = ax
plt.show()

# %%
check("coefficient_plot")

# %%
significant = p_values < 0.05
if significant["education"]:
    interpretation = "A" if significant["performance"] else "B"
else:
    interpretation = "C" if significant["performance"] else "D"
print(interpretation)

# %%
check("interpretation")
