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

sns.set_theme(style="whitegrid")

houses = pd.read_csv("data/houses.csv")
print(houses)
print(houses.describe().round(1))

# %%
X = houses[["size"]]
y = houses["price"]
model = LinearRegression().fit(X, y)

slope = model.coef_[0]
intercept = model.intercept_
print(f"price = {intercept:.2f} + {slope:.3f} * size")

# %%
check("slope")
check("intercept")

# %%
n = len(houses)
houses["fitted"] = model.predict(X)
houses["residual"] = y - houses["fitted"]

r_squared = r2_score(y, houses["fitted"])
residual_se = np.sqrt((houses["residual"] ** 2).sum() / (n - 2))
print(f"R^2 = {r_squared:.4f}, s = {residual_se:.2f} thousand")

# %%
check("r_squared")
check("residual_se")

# %%
mean_size = houses["size"].mean()
sxx = ((houses["size"] - mean_size) ** 2).sum()

slope_se = residual_se / np.sqrt(sxx)
t_stat = slope / slope_se
slope_p = 2 * stats.t.sf(abs(t_stat), df=n - 2)
print(f"SE = {slope_se:.4f}, t = {t_stat:.2f}, p = {slope_p:.3g}")

# Double-check with scipy
reference = stats.linregress(houses["size"], y)
print(f"linregress: SE = {reference.stderr:.4f}, p = {reference.pvalue:.3g}")

# %%
check("slope_se")
check("slope_p")

# %%
t_star = stats.t.ppf(0.975, n - 2)


def interval(x0, single_house=False):
    """95% interval at x0, for the mean price or for the price of a single house."""
    centre = intercept + slope * x0
    spread = 1 / n + (x0 - mean_size) ** 2 / sxx
    if single_house:
        spread = spread + 1
    margin = t_star * residual_se * np.sqrt(spread)
    return centre - margin, centre + margin


confidence_interval = interval(120)
prediction_interval = interval(120, single_house=True)
print("95% confidence interval:", np.round(confidence_interval, 1))
print("95% prediction interval:", np.round(prediction_interval, 1))

# %%
check("confidence_interval")
check("prediction_interval")

# %%
shapiro_w, shapiro_p = stats.shapiro(houses["residual"])
print(f"Shapiro-Wilk: W = {shapiro_w:.3f}, p = {shapiro_p:.3f}")
print("Evidence against normality" if shapiro_p < 0.05 else "No evidence against normality")

# %%
check("shapiro_p")

# %%
grid = np.linspace(houses["size"].min(), houses["size"].max(), 200)

fig, ax = plt.subplots(figsize=(9, 6))
ax.fill_between(grid, *interval(grid, single_house=True), color="orange", alpha=0.2, label="95% prediction interval")
ax.fill_between(grid, *interval(grid), color="steelblue", alpha=0.35, label="95% confidence interval")
ax.plot(grid, intercept + slope * grid, color="navy", linewidth=2, label="Fitted line")
sns.scatterplot(data=houses, x="size", y="price", color="black", s=60, label="Houses", ax=ax)
ax.axvline(120, color="grey", linestyle=":", label="120 m²")
ax.set_title("House price against size, with 95% intervals")
ax.set_xlabel("Size (m²)")
ax.set_ylabel("Price (thousands)")
ax.legend(loc="upper left")
band_plot = ax
plt.show()

# %%
check("band_plot")

# %%
houses["root_abs"] = np.sqrt((houses["residual"] / residual_se).abs())

fig, axes = plt.subplots(2, 2, figsize=(11, 9))

sns.scatterplot(data=houses, x="fitted", y="residual", s=60, ax=axes[0, 0])
axes[0, 0].axhline(0, color="crimson", linestyle="--")
axes[0, 0].set(title="Residuals against fitted", xlabel="Fitted price (thousands)", ylabel="Residual (thousands)")

stats.probplot(houses["residual"], plot=axes[0, 1])
axes[0, 1].set(title="Normal Q-Q", xlabel="Normal quantiles", ylabel="Sorted residuals")

sns.scatterplot(data=houses, x="fitted", y="root_abs", s=60, ax=axes[1, 0])
axes[1, 0].set(title="Scale-location", xlabel="Fitted price (thousands)", ylabel="√|standardised residual|")

sns.histplot(houses["residual"], bins=6, kde=True, ax=axes[1, 1])
axes[1, 1].set(title="Histogram of residuals", xlabel="Residual (thousands)", ylabel="Count")

fig.suptitle("Regression diagnostics", fontsize=15)
fig.tight_layout()
diagnostic_plot = fig
plt.show()

# %%
check("diagnostic_plot")

# %%
sale_price = 300
if sale_price > prediction_interval[1]:
    interpretation = "C"
elif sale_price < prediction_interval[0]:
    interpretation = "D"
elif confidence_interval[0] <= sale_price <= confidence_interval[1]:
    interpretation = "A"
else:
    interpretation = "B"
print("Answer:", interpretation)

# %%
check("interpretation")
