# Written by a model that had seen only the starter.
# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from goodfit import check
from scipy import stats

houses = pd.read_csv("data/houses.csv")
houses

# %%
x = houses["size"]
y = houses["price"]
lr = stats.linregress(x, y)
slope = lr.slope
intercept = lr.intercept

# %%
check("slope")
check("intercept")

# %%
from sklearn.metrics import mean_squared_error, r2_score

pred = intercept + slope * x
e = y - pred
r_squared = r2_score(y, pred)
residual_se = np.sqrt(mean_squared_error(y, pred))  # Slip: the RMSE divides by n, not n - 2

# %%
check("r_squared")
check("residual_se")

# %%
slope_se = lr.stderr
slope_p = lr.pvalue

# %%
check("slope_se")
check("slope_p")

# %%
n = len(houses)
sxx = sum((x - x.mean()) ** 2)
t = stats.t.ppf(0.975, n - 2)
y0 = intercept + slope * 120
ci = t * residual_se * np.sqrt(1 / n + (120 - x.mean()) ** 2 / sxx)
pi = t * residual_se * np.sqrt(1 + 1 / n + (120 - x.mean()) ** 2 / sxx)
confidence_interval = (y0 - ci, y0 + ci)
prediction_interval = (y0 - pi, y0 + pi)
print(confidence_interval, prediction_interval)

# %%
check("confidence_interval")
check("prediction_interval")

# %%
shapiro_p = stats.shapiro(e).pvalue

# %%
check("shapiro_p")

# %%
xs = np.linspace(x.min(), x.max(), 100)
ys = intercept + slope * xs
fig, ax = plt.subplots()
ax.scatter(x, y)
ax.plot(xs, ys, "r")
ax.fill_between(xs, ys - ci, ys + ci, alpha=0.3, label="95% CI")  # Slip: reuses the widths at 120 for every size
ax.fill_between(xs, ys - pi, ys + pi, alpha=0.15, label="95% PI")
ax.set_xlabel("size")
ax.set_ylabel("price")
ax.legend()
band_plot = ax

# %%
check("band_plot")

# %%
import seaborn as sns

fig, axs = plt.subplots(2, 2, figsize=(10, 8))
axs[0, 0].scatter(y, e)  # Slip: observed prices across, not fitted values
axs[0, 0].axhline(0, color="r")
axs[0, 0].set(xlabel="price", ylabel="residuals")
stats.probplot(e, plot=axs[0, 1])
axs[1, 0].scatter(pred, np.sqrt(abs(e / residual_se)))
axs[1, 0].set(xlabel="fitted", ylabel="sqrt |std resid|")
sns.histplot(e, ax=axs[1, 1], kde=True)
axs[1, 1].set_xlabel("residuals")
plt.tight_layout()
diagnostic_plot = fig

# %%
check("diagnostic_plot")

# %%
interpretation = "A"

# %%
check("interpretation")
