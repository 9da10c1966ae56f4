# Written by a model that had seen only the starter.
# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import statsmodels.api as sm
import statsmodels.formula.api as smf
from goodfit import check
from scipy import stats
from statsmodels.stats.diagnostic import het_breuschpagan

samples = pd.read_csv("data/samples.csv")
samples.head()

# %%
fleets = ["a", "b", "c", "d", "e"]
models = {f: smf.ols(f"{f} ~ x", data=samples).fit() for f in fleets}

# bptest(), shapiro.test() and dwtest() in R
breusch_pagan_p = pd.Series({f: het_breuschpagan(m.resid, m.model.exog)[1] for f, m in models.items()})
shapiro_p = pd.Series({f: stats.shapiro(m.resid).pvalue for f, m in models.items()})
durbin_watson = pd.Series({f: sm.stats.durbin_watson(m.resid) for f, m in models.items()})

print(pd.DataFrame({"BP p": breusch_pagan_p, "Shapiro p": shapiro_p, "DW": durbin_watson}).round(4))

# %%
check("breusch_pagan_p")
check("shapiro_p")
check("durbin_watson")

# %%
failed = {}
for f in fleets:
    if not 1.4 <= durbin_watson[f] <= 2.6:
        failed[f] = "time"
    elif breusch_pagan_p[f] < 0.01:
        failed[f] = "unequal variance"
    elif shapiro_p[f] < 0.01:
        failed[f] = "non-normal"
passed = [f for f in fleets if f not in failed]

fig, axes = plt.subplots(1, len(passed), figsize=(11, 4.5), layout="constrained")
for ax, f in zip(axes, passed):
    points = ax.scatter(samples["east"], samples["north"], c=models[f].resid, cmap="RdBu_r")
    ax.set(xlabel="East", ylabel="North", title=f"Fleet {f}")
    fig.colorbar(points, ax=ax, label="Residual")
plt.show()

# %%
# Moran's I puts a number on the patches. W is row-standardised, on the 5 nearest neighbours.
coords = samples[["east", "north"]].to_numpy()
distance = np.linalg.norm(coords[:, None] - coords[None, :], axis=2)
np.fill_diagonal(distance, np.inf)
neighbours = distance.argsort(axis=1)[:, :5]


def morans_i(resid):
    e = resid.to_numpy()
    spatial_lag = e[neighbours].mean(axis=1)
    return e @ spatial_lag / (e @ e)


moran = pd.Series({f: morans_i(models[f].resid) for f in passed}, name="Moran's I")
print(moran)
space_fleet = moran.idxmax()

verdicts = {f: failed.get(f, "none") for f in fleets}
verdicts[space_fleet] = "space"
print(verdicts)

# %%
check("verdicts")

# %%
fig, ax = plt.subplots(figsize=(6.5, 5))
points = ax.scatter(samples["east"], samples["north"], c=models[space_fleet].resid, cmap="RdBu_r", edgecolor="grey")
fig.colorbar(points, ax=ax, label="OLS residual")
ax.set(xlabel="East", ylabel="North", title=f"Spatial autocorrelation in fleet {space_fleet}")
residual_map = ax
plt.show()

# %%
check("residual_map")

# %%
influence = pd.read_csv("data/influence.csv")
fit = smf.ols("y ~ x", data=influence).fit()
print(fit.summary())

infl = fit.get_influence()
measures = infl.summary_frame()  # influence.measures()
print(measures.sort_values("cooks_d", ascending=False).head())

leverage = measures["hat_diag"]
cooks_distance = measures["cooks_d"]
most_influential = cooks_distance.argmax()

# %%
check("leverage")
check("cooks_distance")
check("most_influential")

# %%
rstandard = infl.resid_studentized_internal
qq_plot = sm.qqplot(rstandard, line="45")
qq_plot.axes[0].set(ylabel="Standardised residuals", title="Normal Q-Q")
plt.show()

# %%
root_resid = np.sqrt(np.abs(rstandard))
smooth = sm.nonparametric.lowess(root_resid, fit.fittedvalues)

fig, ax = plt.subplots()
ax.scatter(fit.fittedvalues, root_resid, facecolors="none", edgecolors="black")
ax.plot(smooth[:, 0], smooth[:, 1], color="red")
ax.set(xlabel="Fitted values", ylabel=r"$\sqrt{|\mathrm{Standardised\ residuals}|}$", title="Scale-Location")
scale_location_plot = ax
plt.show()

# %%
fig, ax = plt.subplots(figsize=(7, 5))
leverage_plot = sm.graphics.influence_plot(fit, external=False, criterion="cooks", size=24, ax=ax)
ax.axhline(0, color="grey", linestyle=":")
plt.show()

# %%
check("qq_plot")
check("scale_location_plot")
check("leverage_plot")

# %%
refit = smf.ols("y ~ x", data=influence.drop(index=most_influential)).fit()
print(pd.DataFrame({"all rows": fit.params, f"without row {most_influential}": refit.params}))
print("Cook's distance:", cooks_distance.max())

if refit.params["x"] > fit.params["x"]:
    interpretation = "A" if cooks_distance.max() > 1 else "B"
else:
    interpretation = "C" if cooks_distance.max() > 1 else "D"
print(interpretation)

# %%
check("interpretation")
