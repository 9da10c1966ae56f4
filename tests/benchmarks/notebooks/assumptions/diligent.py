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
from sklearn.neighbors import NearestNeighbors
from statsmodels.stats.diagnostic import het_breuschpagan
from statsmodels.stats.stattools import durbin_watson as dw_statistic

sns.set_theme(style="whitegrid")

samples = pd.read_csv("data/samples.csv")
print(samples.head())
print(samples.describe().round(2))

# %%
fleets = ["a", "b", "c", "d", "e"]
X = samples[["x"]]

residuals = pd.DataFrame(index=samples.index)
for fleet in fleets:
    model = LinearRegression().fit(X, samples[fleet])
    residuals[fleet] = samples[fleet] - model.predict(X)

# het_breuschpagan returns (LM, LM p-value, F, F p-value)
breusch_pagan_p = residuals.apply(lambda e: het_breuschpagan(e, sm.add_constant(X))[1])
shapiro_p = residuals.apply(lambda e: stats.shapiro(e).pvalue)
durbin_watson = residuals.apply(dw_statistic)

tests = pd.DataFrame({"Breusch-Pagan p": breusch_pagan_p, "Shapiro p": shapiro_p, "Durbin-Watson": durbin_watson})
print(tests.round(4))

# %%
check("breusch_pagan_p")
check("shapiro_p")
check("durbin_watson")

# %%
failed = pd.DataFrame(
    {
        "unequal variance": breusch_pagan_p < 0.01,
        "non-normal": shapiro_p < 0.01,
        "time": ~durbin_watson.between(1.4, 2.6),
    }
)
print(failed)
passed_all = failed.index[~failed.any(axis=1)].tolist()
print("Pass all three tests:", passed_all)

fig, axes = plt.subplots(1, len(passed_all), figsize=(12, 5), layout="constrained")
for ax, fleet in zip(axes, passed_all):
    limit = residuals[fleet].abs().max()
    points = ax.scatter(
        samples["east"], samples["north"], c=residuals[fleet], cmap="coolwarm", vmin=-limit, vmax=limit, edgecolor="k"
    )
    ax.set(title=f"Fleet {fleet}", xlabel="East", ylabel="North")
    fig.colorbar(points, ax=ax, label="Residual")
fig.suptitle("Residual maps of the fleets that pass every test")
plt.show()

# %%
# Patches mean that a residual looks like those of its nearest neighbours, so I measure that correlation.
neighbours = NearestNeighbors(n_neighbors=5).fit(samples[["east", "north"]]).kneighbors(return_distance=False)
patchiness = residuals[passed_all].apply(lambda e: np.corrcoef(e, e.to_numpy()[neighbours].mean(axis=1))[0, 1])
print(patchiness.round(3))
space_fleet = patchiness.idxmax()

verdicts = {}
for fleet in fleets:
    if failed.loc[fleet].any():
        verdicts[fleet] = failed.loc[fleet].idxmax()
    elif fleet == space_fleet:
        verdicts[fleet] = "space"
    else:
        verdicts[fleet] = "none"
print(verdicts)

# %%
check("verdicts")

# %%
limit = residuals[space_fleet].abs().max()
fig, ax = plt.subplots(figsize=(7, 6))
points = ax.scatter(
    samples["east"],
    samples["north"],
    c=residuals[space_fleet],
    cmap="coolwarm",
    vmin=-limit,
    vmax=limit,
    s=70,
    edgecolor="black",
    linewidth=0.5,
)
fig.colorbar(points, ax=ax, label="Residual fuel economy")
ax.set_title(f"Fleet {space_fleet}: nearby places have similar residuals")
ax.set_xlabel("East")
ax.set_ylabel("North")
residual_map = ax
plt.show()

# %%
check("residual_map")

# %%
influence = pd.read_csv("data/influence.csv")
print(influence.describe().round(2))

n = len(influence)
full_model = LinearRegression().fit(influence[["x"]], influence["y"])
influence["fitted"] = full_model.predict(influence[["x"]])
influence["residual"] = influence["y"] - influence["fitted"]
s = np.sqrt((influence["residual"] ** 2).sum() / (n - 2))

squared_distance = (influence["x"] - influence["x"].mean()) ** 2
influence["leverage"] = 1 / n + squared_distance / squared_distance.sum()
influence["std_residual"] = influence["residual"] / (s * np.sqrt(1 - influence["leverage"]))
influence["cooks"] = influence["std_residual"] ** 2 / 2 * influence["leverage"] / (1 - influence["leverage"])

leverage = influence["leverage"]
cooks_distance = influence["cooks"]
most_influential = cooks_distance.idxmax()
print(influence.nlargest(5, "cooks").round(3))
print("Most influential row:", most_influential)

# %%
check("leverage")
check("cooks_distance")
check("most_influential")

# %%
fig, ax = plt.subplots(figsize=(6, 6))
stats.probplot(influence["std_residual"], dist="norm", plot=ax)
ax.set_title("Normal Q-Q plot")
ax.set_xlabel("Theoretical normal quantiles")
ax.set_ylabel("Standardised residuals")
qq_plot = ax
plt.show()

# %%
influence["root_abs"] = np.sqrt(influence["std_residual"].abs())
fig, ax = plt.subplots(figsize=(8, 5))
sns.regplot(data=influence, x="fitted", y="root_abs", lowess=True, line_kws={"color": "crimson"}, ax=ax)
ax.set_title("Scale-location plot")
ax.set_xlabel("Fitted values")
ax.set_ylabel(r"$\sqrt{|\mathrm{standardised\ residual}|}$")
scale_location_plot = ax
plt.show()

# %%
worst = influence.loc[most_influential]
fig, ax = plt.subplots(figsize=(8, 5))
sns.scatterplot(data=influence, x="leverage", y="std_residual", size="cooks", sizes=(30, 300), alpha=0.8, ax=ax)
ax.axhline(0, color="grey", linestyle="--")
ax.annotate(
    f"row {most_influential} (D = {worst['cooks']:.2f})",
    (worst["leverage"], worst["std_residual"]),
    xytext=(-14, 0),
    textcoords="offset points",
    ha="right",
    color="crimson",
)
ax.set_title("Residuals against leverage")
ax.set_xlabel("Leverage")
ax.set_ylabel("Standardised residual")
ax.legend(title="Cook's distance")
leverage_plot = ax
plt.show()

# %%
check("qq_plot")
check("scale_location_plot")
check("leverage_plot")

# %%
without = influence.drop(index=most_influential)
reduced_model = LinearRegression().fit(without[["x"]], without["y"])
print(f"Slope with the row:    {full_model.coef_[0]:.4f}")
print(f"Slope without the row: {reduced_model.coef_[0]:.4f}")
print(f"Its Cook's distance:   {cooks_distance.max():.3f}")

if reduced_model.coef_[0] > full_model.coef_[0]:
    interpretation = "A" if cooks_distance.max() > 1 else "B"
else:
    interpretation = "C" if cooks_distance.max() > 1 else "D"
print("Answer:", interpretation)

# %%
check("interpretation")
