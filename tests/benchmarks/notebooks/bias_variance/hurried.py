# Written by a model that had seen only the starter.
# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from goodfit import check

wave = pd.read_csv("data/wave.csv")
degrees = [1, 3, 7, 15]
wave.head()

# %%
from sklearn.metrics import mean_squared_error, r2_score

x = wave["x"]
y = wave["y"]
training_r_squared = []
rss = []
for d in degrees:
    pred = np.polyval(np.polyfit(x, y, d), x)
    training_r_squared.append(r2_score(y, pred))
    rss.append(sum((y - pred) ** 2))
print(training_r_squared)

# %%
check("training_r_squared")

# %%
n = len(wave)
adjusted_r_squared = []
aic = []
bic = []
for i, d in enumerate(degrees):
    k = d + 1
    # Slip: n - k - 1, though k already counts the intercept
    adjusted_r_squared.append(1 - (1 - training_r_squared[i]) * (n - 1) / (n - k - 1))
    aic.append(n * np.log(rss[i] / n) + 2 * k)
    bic.append(n * np.log(rss[i] / n) + k * np.log(n))
print(adjusted_r_squared, aic, bic)

# %%
check("adjusted_r_squared")
check("aic")
check("bic")

# %%
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures

cv_mse = []
for d in degrees:
    pipe = make_pipeline(PolynomialFeatures(d), LinearRegression())
    # Slip: cv=5 makes its own folds and ignores the fold column
    scores = cross_val_score(pipe, wave[["x"]], y, cv=5, scoring="neg_mean_squared_error")
    cv_mse.append(-scores.mean())
print(cv_mse)

# %%
check("cv_mse")

# %%
best_degree = 3

# %%
check("best_degree")

# %%
fits_plot = plt.figure()
plt.scatter(x, y, s=12, color="grey")
xs = np.linspace(x.min(), x.max(), 300)
for d in degrees:
    plt.plot(xs, np.poly1d(np.polyfit(x, y, d))(xs), label=f"degree {d}")
plt.xlabel("x")
plt.ylabel("y")
plt.legend()
plt.show()

# %%
check("fits_plot")

# %%
print(cv_mse[3] / min(cv_mse))
interpretation = "C"

# %%
check("interpretation")
