# %% [markdown]
# # When the assumptions fail: a solution

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import statsmodels.api as sm
from goodfit import check
from scipy import stats
from statsmodels.stats import diagnostic, stattools

samples = pd.read_csv("data/samples.csv")
X = sm.add_constant(samples["x"].to_numpy())
residuals = {fleet: sm.OLS(samples[fleet].to_numpy(), X).fit().resid for fleet in "abcde"}
breusch_pagan_p = {fleet: diagnostic.het_breuschpagan(e, X)[1] for fleet, e in residuals.items()}
shapiro_p = {fleet: stats.shapiro(e).pvalue for fleet, e in residuals.items()}
durbin_watson = {fleet: stattools.durbin_watson(e) for fleet, e in residuals.items()}

# %%
influence = pd.read_csv("data/influence.csv")
fit = sm.OLS(influence["y"].to_numpy(), sm.add_constant(influence["x"].to_numpy())).fit()
measures = fit.get_influence()
leverage = measures.hat_matrix_diag
cooks_distance = measures.cooks_distance[0]
most_influential = int(np.argmax(cooks_distance))

# %% [markdown]
# Students inspect a map. To work on every variant, this code compares each residual with its nearest neighbor's.

# %%
places = samples[["east", "north"]].to_numpy()
neighbour = np.linalg.norm(places[:, None] - places, axis=2).argsort(axis=1)[:, 1]
unlike = {fleet: -np.corrcoef(e, e[neighbour])[0, 1] for fleet, e in residuals.items()}
verdicts = dict.fromkeys("abcde", "none")
measured = {"unequal variance": breusch_pagan_p, "non-normal": shapiro_p, "time": durbin_watson, "space": unlike}
for verdict, measure in measured.items():
    verdicts[min(measure, key=measure.get)] = verdict

# %%
fig, residual_map = plt.subplots()
residual_map.scatter(samples["east"], samples["north"], c=residuals[min(unlike, key=unlike.get)], cmap="coolwarm")
residual_map.set(xlabel="East", ylabel="North")

# %%
standardised = measures.resid_studentized_internal
fig, qq_plot = plt.subplots()
stats.probplot(standardised, plot=qq_plot)

# %%
fig, scale_location_plot = plt.subplots()
scale_location_plot.scatter(fit.fittedvalues, np.sqrt(np.abs(standardised)))
scale_location_plot.set(xlabel="Fitted value", ylabel="Root of |standardised residual|")

# %%
fig, leverage_plot = plt.subplots()
leverage_plot.scatter(leverage, standardised)
leverage_plot.set(xlabel="Leverage", ylabel="Standardised residual")

# %%
rest = influence.drop(index=most_influential)
above_one, below_one = "AB" if np.polyfit(rest["x"], rest["y"], 1)[0] > fit.params[1] else "CD"
interpretation = above_one if cooks_distance.max() > 1 else below_one
check()
