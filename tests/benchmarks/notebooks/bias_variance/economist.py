# Written by a model that had seen only the starter.
# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import statsmodels.formula.api as smf
from goodfit import check
from statsmodels.stats.anova import anova_lm
from statsmodels.tools.eval_measures import mse

wave = pd.read_csv("data/wave.csv")
degrees = [1, 3, 7, 15]
wave.head()


# %%
def poly_formula(degree):
    """y ~ poly(x, degree, raw = TRUE), written out."""
    return "y ~ " + " + ".join(["x"] + [f"I(x**{p})" for p in range(2, degree + 1)])


models = {d: smf.ols(poly_formula(d), data=wave).fit() for d in degrees}
print(anova_lm(*models.values()))

training_r_squared = pd.Series({d: m.rsquared for d, m in models.items()})
print(training_r_squared)

# %%
check("training_r_squared")

# %%
criteria = pd.DataFrame(
    [(m.rsquared_adj, m.aic, m.bic) for m in models.values()], index=degrees, columns=["adj. R2", "AIC", "BIC"]
)
print(criteria)

adjusted_r_squared = criteria["adj. R2"]
aic = criteria["AIC"]
bic = criteria["BIC"]

# %%
check("adjusted_r_squared")
check("aic")
check("bic")

# %%
rows = []
for d in degrees:
    for k, test in wave.groupby("fold"):
        trained = smf.ols(poly_formula(d), data=wave, subset=wave["fold"] != k).fit()
        rows.append({"degree": d, "fold": k, "mse": mse(test["y"], trained.predict(test))})

cv_table = pd.DataFrame(rows).pivot(index="degree", columns="fold", values="mse")
cv_mse = cv_table.mean(axis=1)
print(cv_table.assign(mean=cv_mse).round(3))

# %%
check("cv_mse")

# %%
best_degree = cv_mse.idxmin()
print(models[best_degree].summary())

# %%
check("best_degree")

# %%
grid = pd.DataFrame({"x": np.linspace(wave["x"].min(), wave["x"].max(), 400)})

fits_plot, axes = plt.subplots(2, 2, figsize=(10, 7), layout="constrained")  # par(mfrow = c(2, 2))
for ax, d in zip(axes.flat, degrees):
    ax.plot(wave["x"], wave["y"], "o", color="black", markerfacecolor="none")
    ax.plot(grid["x"], models[d].predict(grid), color="red")
    ax.set(xlabel="x", ylabel="y", title=f"Degree {d} (CV MSE = {cv_mse[d]:.3f})")
plt.show()

# %%
check("fits_plot")

# %%
much_worse = cv_mse[15] > 1.5 * cv_mse.min()
if cv_mse[7] < cv_mse[3]:
    interpretation = "A" if much_worse else "B"
else:
    interpretation = "C" if much_worse else "D"
print(interpretation)

# %%
check("interpretation")
