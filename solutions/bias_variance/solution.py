# %% [markdown]
# # Choosing a model: a solution

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from goodfit import check

wave = pd.read_csv("data/wave.csv")
x, y, fold = (wave[column].to_numpy() for column in ("x", "y", "fold"))
degrees = np.array([1, 3, 7, 15])
n, k = len(wave), degrees + 1

# %%
fits = [np.polyfit(x, y, degree) for degree in degrees]
rss = np.array([((y - np.polyval(fit, x)) ** 2).sum() for fit in fits])
training_r_squared = 1 - rss / ((y - y.mean()) ** 2).sum()
adjusted_r_squared = 1 - (1 - training_r_squared) * (n - 1) / (n - k)
aic = n * np.log(rss / n) + 2 * k
bic = n * np.log(rss / n) + k * np.log(n)


# %%
def held_out_error(degree, held_out):
    fit = np.polyfit(x[~held_out], y[~held_out], degree)
    return np.mean((y[held_out] - np.polyval(fit, x[held_out])) ** 2)


cv_mse = {degree: np.mean([held_out_error(degree, fold == f) for f in np.unique(fold)]) for degree in degrees}
best_degree = min(cv_mse, key=cv_mse.get)

# %%
grid = np.linspace(x.min(), x.max(), 200)
fits_plot, ax = plt.subplots()
ax.scatter(x, y, color="grey")
for degree, fit in zip(degrees, fits, strict=True):
    ax.plot(grid, np.polyval(fit, grid), label=f"degree {degree}")
ax.set(xlabel="x", ylabel="y")
ax.legend()

# %%
far_worse, somewhat_worse = "AB" if cv_mse[7] < cv_mse[3] else "CD"
interpretation = far_worse if cv_mse[15] > 1.5 * cv_mse[best_degree] else somewhat_worse
check()
