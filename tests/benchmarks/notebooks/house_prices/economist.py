# Written by a model that had seen only the starter.
# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import statsmodels.api as sm
import statsmodels.formula.api as smf
from goodfit import check
from scipy import stats

houses = pd.read_csv("data/houses.csv")
houses

# %%
fit = smf.ols("price ~ size", data=houses).fit()
print(fit.summary())

slope = fit.params["size"]
intercept = fit.params["Intercept"]

# %%
check("slope")
check("intercept")

# %%
r_squared = fit.rsquared
residual_se = np.sqrt(fit.scale)  # R prints this one, statsmodels does not
print(f"Residual standard error: {residual_se:.3f} on {fit.df_resid:.0f} degrees of freedom")

# %%
check("r_squared")
check("residual_se")

# %%
slope_se = fit.bse["size"]
slope_p = fit.pvalues["size"]
print(fit.t_test("size = 0"))

# %%
check("slope_se")
check("slope_p")

# %%
at_120 = fit.get_prediction(pd.DataFrame({"size": [120]}))
print(at_120.summary_frame(alpha=0.05))

confidence_interval = at_120.conf_int()[0]
prediction_interval = at_120.conf_int(obs=True)[0]

# %%
check("confidence_interval")
check("prediction_interval")

# %%
shapiro_w, shapiro_p = stats.shapiro(fit.resid)
print(f"W = {shapiro_w:.4f}, p-value = {shapiro_p:.4f}")

# %%
check("shapiro_p")

# %%
grid = pd.DataFrame({"size": np.linspace(houses["size"].min(), houses["size"].max(), 100)})
bands = fit.get_prediction(grid).summary_frame(alpha=0.05)

fig, ax = plt.subplots(figsize=(8, 5))
ax.scatter(houses["size"], houses["price"], color="black", label="Houses")
sm.graphics.abline_plot(model_results=fit, ax=ax, color="blue", label="OLS fit")
ax.fill_between(grid["size"], bands["mean_ci_lower"], bands["mean_ci_upper"], alpha=0.25, label="95% confidence")
ax.plot(grid["size"], bands["obs_ci_lower"], "r--", label="95% prediction")
ax.plot(grid["size"], bands["obs_ci_upper"], "r--")
ax.set(xlabel="Size (square metres)", ylabel="Price (thousands)")
ax.legend()
band_plot = ax
plt.show()

# %%
check("band_plot")

# %%
# As near as I can get to plot(fit) in R
rstandard = fit.get_influence().resid_studentized_internal
diagnostic_plot, ((ax1, ax2), (ax3, ax4)) = plt.subplots(2, 2, figsize=(10, 8), layout="constrained")

for ax, values in [(ax1, fit.resid), (ax3, np.sqrt(np.abs(rstandard)))]:
    ax.scatter(fit.fittedvalues, values, facecolors="none", edgecolors="black")
    smooth = sm.nonparametric.lowess(values, fit.fittedvalues)
    ax.plot(smooth[:, 0], smooth[:, 1], color="red")
ax1.axhline(0, color="grey", linestyle=":")
ax1.set(xlabel="Fitted values", ylabel="Residuals", title="Residuals vs Fitted")
ax3.set(xlabel="Fitted values", ylabel="sqrt(|Standardised residuals|)", title="Scale-Location")

sm.qqplot(fit.resid, line="q", ax=ax2)
ax2.set_title("Normal Q-Q")

ax4.hist(fit.resid, bins="sturges", color="lightgrey", edgecolor="black")
ax4.set(xlabel="Residuals", ylabel="Frequency", title="Histogram of residuals")
plt.show()

# %%
check("diagnostic_plot")

# %%
sold_for = 300
if sold_for > prediction_interval[1]:
    interpretation = "C"
elif sold_for < prediction_interval[0]:
    interpretation = "D"
elif confidence_interval[0] <= sold_for <= confidence_interval[1]:
    interpretation = "A"
else:
    interpretation = "B"
print(interpretation)

# %%
check("interpretation")
