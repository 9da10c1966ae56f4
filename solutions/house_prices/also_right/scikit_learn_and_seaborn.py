# Written by a model that had seen only the starter.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns
from goodfit import check
from scipy import stats
from sklearn.linear_model import LinearRegression
from sklearn.metrics import r2_score

houses = pd.read_csv("data/houses.csv")
houses

# %%
X, y = houses[["size"]], houses["price"]
lm = LinearRegression().fit(X, y)
slope = lm.coef_[0]
intercept = lm.intercept_

# %%
check("slope")
check("intercept")

# %%
fitted = pd.Series(lm.predict(X), name="Fitted price")
e = (y - fitted).rename("Residual")
n = len(houses)
r_squared = r2_score(y, fitted)
residual_se = e.std(ddof=2)

# %%
check("r_squared")
check("residual_se")

# %%
test = stats.linregress(houses["size"], y)
slope_se = test.stderr
slope_p = test.pvalue

# %%
check("slope_se")
check("slope_p")


# %%
def interval(sizes, single=False):
    new = pd.DataFrame({"size": sizes})
    h = 1 / n + (new["size"] - X["size"].mean()) ** 2 / (X["size"].var() * (n - 1))
    lo, hi = stats.t.interval(0.95, n - 2, loc=lm.predict(new), scale=residual_se * np.sqrt(h + single))
    return pd.DataFrame({"lower": lo, "upper": hi}, index=sizes)


confidence_interval = interval([120]).loc[120]
prediction_interval = interval([120], single=True).loc[120]

# %%
check("confidence_interval")
check("prediction_interval")

# %%
shapiro_p = stats.shapiro(e).pvalue

# %%
check("shapiro_p")

# %%
sns.set_theme(style="whitegrid")
sizes = np.linspace(X["size"].min(), X["size"].max(), 150)
ci, pi = interval(sizes), interval(sizes, True)
fig, ax = plt.subplots(figsize=(8, 5))
sns.regplot(houses, x="size", y="price", ci=None, ax=ax, label="Houses", line_kws={"color": "navy", "label": "Fit"})
ax.fill_between(sizes, ci.lower, ci.upper, alpha=0.3, label="95% confidence")
sns.lineplot(pi, palette=["darkorange"] * 2, dashes=[(4, 2)] * 2, ax=ax)
ax.axvline(120, color="grey", ls=":")
ax.scatter([120], [300], marker="*", s=200, color="red", label="The new sale")
ax.set(xlabel="Size (m²)", ylabel="Price (thousands)", title=f"Price and size ($R^2$ = {r_squared:.2f})")
ax.legend()
band_plot = ax

# %%
check("band_plot")

# %%
diagnostic_plot, axs = plt.subplot_mosaic("ab;cd", figsize=(10, 8), layout="constrained")
sns.residplot(x=fitted, y=e, ax=axs["a"])
axs["a"].set_title("Residuals vs fitted")
stats.probplot(e, plot=axs["b"])
axs["b"].annotate(f"Shapiro p = {shapiro_p:.2f}", (0.05, 0.9), xycoords="axes fraction")
sns.regplot(x=fitted, y=np.sqrt((e / residual_se).abs()), ci=None, ax=axs["c"])
axs["c"].set(ylabel="√|standardised residual|", title="Scale-location")
sns.histplot(e, kde=True, ax=axs["d"])
sns.rugplot(e, ax=axs["d"])
axs["d"].axvline(0, color="k", ls="--")
diagnostic_plot.suptitle("Diagnostics")
# %%
check("diagnostic_plot")

# %%
interpretation = np.select(
    [
        prediction_interval.upper < 300,
        prediction_interval.lower > 300,
        confidence_interval.lower <= 300 <= confidence_interval.upper,
    ],
    ["C", "D", "A"],
    default="B",
)
interpretation

# %%
check("interpretation")
