# Written by a model that had seen only the starter.
# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns
from goodfit import check
from sklearn.linear_model import LinearRegression
from sklearn.metrics import mean_squared_error, r2_score
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures

sns.set_theme(style="whitegrid")

wave = pd.read_csv("data/wave.csv")
degrees = [1, 3, 7, 15]
print(wave.head())
print(wave.describe().round(3))
print(wave["fold"].value_counts().sort_index())

# %%
X = wave[["x"]]
y = wave["y"]
n = len(wave)


def polynomial_model(degree):
    return make_pipeline(PolynomialFeatures(degree, include_bias=False), LinearRegression())


models = {d: polynomial_model(d).fit(X, y) for d in degrees}

results = pd.DataFrame(index=pd.Index(degrees, name="degree"))
results["r2"] = [r2_score(y, models[d].predict(X)) for d in degrees]
results["rss"] = [n * mean_squared_error(y, models[d].predict(X)) for d in degrees]

training_r_squared = results["r2"]
print(results)

# %%
check("training_r_squared")

# %%
results["k"] = results.index + 1
results["adj_r2"] = 1 - (1 - results["r2"]) * (n - 1) / (n - results["k"])
results["aic"] = n * np.log(results["rss"] / n) + 2 * results["k"]
results["bic"] = n * np.log(results["rss"] / n) + results["k"] * np.log(n)

adjusted_r_squared = results["adj_r2"]
aic = results["aic"]
bic = results["bic"]
print(results.round(3))
print(f"Best degree by adjusted R^2: {adjusted_r_squared.idxmax()}, AIC: {aic.idxmin()}, BIC: {bic.idxmin()}")

# %%
check("adjusted_r_squared")
check("aic")
check("bic")

# %%
folds = PredefinedSplit(wave["fold"])
fold_mse = pd.DataFrame(
    {d: -cross_val_score(polynomial_model(d), X, y, cv=folds, scoring="neg_mean_squared_error") for d in degrees}
)
print(fold_mse.round(3))

cv_mse = fold_mse.mean()
print(cv_mse)

# %%
check("cv_mse")

# %%
best_degree = cv_mse.idxmin()
print("Best degree:", best_degree)

# %%
check("best_degree")

# %%
grid = pd.DataFrame({"x": np.linspace(wave["x"].min(), wave["x"].max(), 400)})
colours = sns.color_palette("Dark2", len(degrees))

fig, axes = plt.subplots(2, 2, figsize=(12, 8), sharex=True, sharey=True)
for ax, d, colour in zip(axes.flat, degrees, colours):
    sns.scatterplot(data=wave, x="x", y="y", color="grey", alpha=0.7, label="Data", ax=ax)
    ax.plot(grid["x"], models[d].predict(grid), color=colour, linewidth=2, label=f"Degree {d}")
    ax.set_title(f"Degree {d}: $R^2$ = {training_r_squared[d]:.3f}, CV MSE = {cv_mse[d]:.3f}")
    ax.legend()
fig.suptitle("Polynomial fits, from too stiff to too bendy", fontsize=15)
fig.tight_layout()
fits_plot = fig
plt.show()

# %%
check("fits_plot")

# %%
ratio = cv_mse[15] / cv_mse.min()
print(f"CV MSE: degree 3 = {cv_mse[3]:.3f}, degree 7 = {cv_mse[7]:.3f}")
print(f"Degree 15 is {ratio - 1:.0%} above the best")

if cv_mse[7] < cv_mse[3]:
    interpretation = "A" if ratio > 1.5 else "B"
else:
    interpretation = "C" if ratio > 1.5 else "D"
print("Answer:", interpretation)

# %%
check("interpretation")
