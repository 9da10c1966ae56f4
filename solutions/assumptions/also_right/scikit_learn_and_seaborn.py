# Written by a model that had seen only the starter.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns
from goodfit import check
from scipy import stats
from sklearn.linear_model import LinearRegression
from sklearn.neighbors import kneighbors_graph

samples = pd.read_csv("data/samples.csv")
samples.head()

# %%
X = samples[["x"]]
fleets = list("abcde")
resid = samples[fleets] - LinearRegression().fit(X, samples[fleets]).predict(X)


def bp(e):
    return stats.chi2.sf(len(e) * LinearRegression().fit(X, e**2).score(X, e**2), df=1)


breusch_pagan_p = resid.apply(bp)
shapiro_p = resid.apply(lambda e: stats.shapiro(e).pvalue)
durbin_watson = resid.diff().pow(2).sum() / resid.pow(2).sum()
pd.DataFrame({"BP": breusch_pagan_p, "Shapiro": shapiro_p, "DW": durbin_watson})

# %%
check("breusch_pagan_p")
check("shapiro_p")
check("durbin_watson")

# %%
verdicts = pd.Series("none", index=fleets)
left = lambda: verdicts.index[verdicts == "none"]
verdicts[durbin_watson.idxmin()] = "time"
verdicts[breusch_pagan_p[left()].idxmin()] = "unequal variance"
verdicts[shapiro_p[left()].idxmin()] = "non-normal"

long = samples[["east", "north"]].join(resid[left()]).melt(["east", "north"], var_name="fleet", value_name="residual")
sns.relplot(long, x="east", y="north", hue="residual", col="fleet", palette="vlag", height=4)

W = kneighbors_graph(samples[["east", "north"]], 6)
patchiness = resid[left()].apply(lambda e: stats.pearsonr(e, W @ e.to_numpy())[0])
verdicts[patchiness.idxmax()] = "space"
verdicts

# %%
check("verdicts")

# %%
spatial = verdicts.eq("space").idxmax()
plt.figure(figsize=(7, 6))
residual_map = sns.scatterplot(
    samples.assign(residual=resid[spatial], magnitude=resid[spatial].abs()),
    x="east",
    y="north",
    hue="residual",
    size="magnitude",
    sizes=(25, 140),
    palette="coolwarm",
    edgecolor="k",
)
residual_map.set(title=f"Fleet {spatial}: residuals come in patches", aspect="equal")
sns.move_legend(residual_map, "upper left", bbox_to_anchor=(1, 1))

# %%
check("residual_map")

# %%
influence = pd.read_csv("data/influence.csv")
model = LinearRegression().fit(influence[["x"]], influence["y"])
d = influence.assign(fitted=model.predict(influence[["x"]]))
d["e"] = d.y - d.fitted
n = len(d)
leverage = (1 + stats.zscore(d.x) ** 2) / n
leverage = pd.Series(leverage, name="leverage")
d["r"] = d.e / np.sqrt(d.e.pow(2).sum() / (n - 2) * (1 - leverage))
cooks_distance = d.r**2 / 2 * leverage / (1 - leverage)
most_influential = cooks_distance.idxmax()
cooks_distance.nlargest(3)

# %%
check("leverage")
check("cooks_distance")
check("most_influential")

# %%
(theory, ordered), (b, a, _) = stats.probplot(d.r)
fig, qq_plot = plt.subplots()
sns.scatterplot(x=theory, y=ordered, ax=qq_plot, label="rows")
qq_plot.axline((0, a), slope=b, color="crimson", ls="--", label="normal")
qq_plot.set(xlabel="Normal quantiles", ylabel="Standardised residuals", title="Normal Q-Q")
qq_plot.legend()
# %%
plt.figure()
scale_location_plot = sns.regplot(x=d.fitted, y=np.sqrt(d.r.abs()), line_kws={"color": "crimson"}, seed=0)
scale_location_plot.set(xlabel="Fitted values", ylabel=r"$\sqrt{|r_i|}$", title="Scale-location")
# %%
fig, ax = plt.subplots(figsize=(7, 5))
sns.scatterplot(
    x=leverage,
    y=d.r,
    size=cooks_distance.rename("Cook's D"),
    hue=cooks_distance.rename("Cook's D"),
    sizes=(20, 250),
    palette="flare",
    ax=ax,
)
h = np.linspace(0.01, leverage.max() * 1.1, 200)
for D in (0.5, 1):
    for sign in (1, -1):
        ax.plot(h, sign * np.sqrt(2 * D * (1 - h) / h), ":", color="grey")
ax.axhline(0, color="k", lw=0.7)
spot = leverage[most_influential], d.r[most_influential]
ax.scatter(*spot, s=450, facecolors="none", edgecolors="red")
ax.annotate(
    f"row {most_influential}", spot, xytext=(-60, 15), textcoords="offset points", arrowprops={"arrowstyle": "->"}
)
ax.set(
    xlabel="Leverage",
    ylabel="Standardised residual",
    ylim=(d.r.min() - 1, d.r.max() + 1),
    title="Residuals vs leverage, with Cook's contours",
)
leverage_plot = ax

# %%
check("qq_plot")
check("scale_location_plot")
check("leverage_plot")

# %%
rest = influence.drop(index=most_influential)
higher = LinearRegression().fit(rest[["x"]], rest.y).coef_[0] > model.coef_[0]
big = cooks_distance.max() > 1
interpretation = ("A" if big else "B") if higher else ("C" if big else "D")
interpretation

# %%
check("interpretation")
