# Written by a model that had seen only the starter.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns
from goodfit import check
from sklearn.linear_model import LinearRegression
from sklearn.metrics import mean_squared_error
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

wave = pd.read_csv("data/wave.csv")
degrees = [1, 3, 7, 15]
wave.head()

# %%
X, y = wave[["x"]], wave["y"]


def poly(d):
    return make_pipeline(PolynomialFeatures(d, include_bias=False), StandardScaler(), LinearRegression())


models = {d: poly(d).fit(X, y) for d in degrees}
training_r_squared = pd.Series({d: m.score(X, y) for d, m in models.items()}).rename_axis("degree")
training_r_squared

# %%
check("training_r_squared")

# %%
n = len(wave)
table = pd.DataFrame(
    {"r2": training_r_squared, "mse": {d: mean_squared_error(y, m.predict(X)) for d, m in models.items()}}
)
table["k"] = table.index + 1
adjusted_r_squared = 1 - (1 - table.r2) * (n - 1) / (n - table.k)
aic = n * np.log(table.mse) + 2 * table.k
bic = n * np.log(table.mse) + np.log(n) * table.k
table.assign(adj=adjusted_r_squared, aic=aic, bic=bic)

# %%
check("adjusted_r_squared")
check("aic")
check("bic")

# %%
folds = PredefinedSplit(wave["fold"])
cv_mse = -pd.DataFrame(
    {d: cross_val_score(poly(d), X, y, cv=folds, scoring="neg_mean_squared_error") for d in degrees}
).mean()
cv_mse

# %%
check("cv_mse")

# %%
best_degree = cv_mse.idxmin()
best_degree

# %%
check("best_degree")

# %%
grid = pd.DataFrame({"x": np.linspace(wave.x.min(), wave.x.max(), 400)})
curves = pd.concat(grid.assign(y=m.predict(grid), degree=d) for d, m in models.items()).reset_index(drop=True)
g = sns.relplot(
    curves, x="x", y="y", col="degree", hue="degree", palette="tab10", kind="line", col_wrap=2, height=3.2, aspect=1.4
)
for d, ax in g.axes_dict.items():
    sns.scatterplot(wave, x="x", y="y", color="grey", alpha=0.6, ax=ax)
    ax.text(0.03, 0.05, f"CV MSE = {cv_mse[d]:.3f}" + (" (best)" if d == best_degree else ""), transform=ax.transAxes)
g.figure.suptitle("From too stiff to too bendy", y=1.03)
fits_plot = g.figure

# %%
check("fits_plot")

# %%
stiff = cv_mse.loc[7] < cv_mse.loc[3]
bad = cv_mse.loc[15] > 1.5 * cv_mse.min()
interpretation = {(True, True): "A", (True, False): "B", (False, True): "C", (False, False): "D"}[stiff, bad]
interpretation

# %%
check("interpretation")
