# %% [markdown]
# # House prices: a solution

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import statsmodels.api as sm
from goodfit import check
from scipy import stats

houses = pd.read_csv("data/houses.csv")
fit = sm.OLS(houses["price"].to_numpy(), sm.add_constant(houses["size"].to_numpy())).fit()
intercept, slope = fit.params
r_squared = fit.rsquared
residual_se = np.sqrt(fit.scale)
slope_se = fit.bse[1]
slope_p = fit.pvalues[1]

# %%
at_120 = fit.get_prediction([[1, 120]])
confidence_interval = at_120.conf_int()[0]
prediction_interval = at_120.conf_int(obs=True)[0]
shapiro_p = stats.shapiro(fit.resid).pvalue

# %%
sizes = np.linspace(houses["size"].min(), houses["size"].max(), 50)
along = fit.get_prediction(sm.add_constant(sizes))
fig, band_plot = plt.subplots()
band_plot.fill_between(sizes, *along.conf_int(obs=True).T, alpha=0.2, color="grey")
band_plot.fill_between(sizes, *along.conf_int().T, alpha=0.3)
band_plot.plot(sizes, along.predicted_mean)
band_plot.scatter(houses["size"], houses["price"], color="black")
band_plot.set(xlabel="Size (square metres)", ylabel="Price (thousands)")

# %%
diagnostic_plot, ((residual, qq), (spread, histogram)) = plt.subplots(2, 2, figsize=(9, 7))
residual.scatter(fit.fittedvalues, fit.resid)
residual.axhline(0, color="grey")
residual.set(xlabel="Fitted price", ylabel="Residual")
stats.probplot(fit.resid, plot=qq)
spread.scatter(fit.fittedvalues, np.sqrt(np.abs(fit.resid / residual_se)))
spread.set(xlabel="Fitted price", ylabel="Root of |standardised residual|")
histogram.hist(fit.resid, bins=6)
histogram.set(xlabel="Residual", ylabel="Houses")

# %%
if prediction_interval[0] < 300 < prediction_interval[1]:
    interpretation = "A" if confidence_interval[0] < 300 < confidence_interval[1] else "B"
else:
    interpretation = "C" if prediction_interval[1] < 300 else "D"
check()
