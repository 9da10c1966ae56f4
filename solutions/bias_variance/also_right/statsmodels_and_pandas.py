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
import statsmodels.api as sm
import statsmodels.formula.api as smf


def poly(x, d):
    """Like R's poly(): a well-conditioned basis."""
    lo, hi = wave.x.min(), wave.x.max()
    return np.polynomial.legendre.legvander(2 * (np.asarray(x) - lo) / (hi - lo) - 1, d)[:, 1:]


def lm(d, data):
    return smf.ols(f"y ~ poly(x, {d})", data).fit()


models = {d: lm(d, wave) for d in degrees}
glance = pd.DataFrame(
    {d: {"r2": m.rsquared, "adj": m.rsquared_adj, "AIC": m.aic, "BIC": m.bic} for d, m in models.items()}
).T
training_r_squared = glance.r2
glance

# %%
check("training_r_squared")

# %%
adjusted_r_squared = glance["adj"]
aic = glance["AIC"] - glance["AIC"].min()  # delta AIC
bic = glance["BIC"].to_dict()

# %%
check("adjusted_r_squared")
check("aic")
check("bic")

# %%
errors = pd.DataFrame(
    {
        d: {k: ((test.y - lm(d, wave.drop(test.index)).predict(test)) ** 2).mean() for k, test in wave.groupby("fold")}
        for d in degrees
    }
)
cv_mse = errors.mean()
cv_mse

# %%
check("cv_mse")

# %%
best_degree = cv_mse.idxmin()

# %%
check("best_degree")

# %%
grid = pd.DataFrame({"x": np.linspace(wave.x.min(), wave.x.max(), 400)})
curves = grid.assign(**{f"degree {d}": m.predict(grid) for d, m in models.items()}).set_index("x")
axes = curves.plot(subplots=True, layout=(2, 2), sharex=True, sharey=True, style="--", figsize=(10, 7))
for ax in axes.flat:
    wave.plot.scatter("x", "y", ax=ax, color="grey", s=10)
fits_plot = axes[0, 0].figure

# %%
check("fits_plot")

# %%
far = cv_mse[15] > 1.5 * cv_mse.min()
interpretation = ("A" if far else "B") if cv_mse[7] < cv_mse[3] else ("C" if far else "D")

# %%
check("interpretation")
