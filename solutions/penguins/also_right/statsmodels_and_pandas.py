# Written by a model that had seen only the starter.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from goodfit import check

penguins = pd.read_csv("data/penguins.csv")
penguins.isna().sum()

# %%
predictors = ["bill_length_mm", "flipper_length_mm"]
kept = penguins.dropna(subset=predictors + ["body_mass_g"])
n_complete = len(kept)

# %%
check("n_complete")

# %%
import statsmodels.api as sm
import statsmodels.formula.api as smf

fit = smf.ols("body_mass_g ~ bill_length_mm + flipper_length_mm", penguins).fit()
intercept, bill_slope, flipper_slope = fit.params

# %%
check("bill_slope")
check("flipper_slope")
check("intercept")

# %%
r_squared, adjusted_r_squared = fit.rsquared, fit.rsquared_adj

# %%
check("r_squared")
check("adjusted_r_squared")

# %%
new_penguin = pd.read_csv("data/new_penguin.csv")
predicted_mass = fit.predict(new_penguin)

# %%
check("predicted_mass")

# %%
pair_plot, axes = plt.subplots(1, 2, sharey=True, figsize=(10, 4))
for ax, column in zip(axes, predictors):
    kept.plot.scatter(column, "body_mass_g", ax=ax)
    sm.graphics.abline_plot(model_results=smf.ols(f"body_mass_g ~ {column}", kept).fit(), ax=ax, ls="--", color="red")

# %%
check("pair_plot")

# %%
B, F = np.meshgrid(*[np.linspace(kept[c].min(), kept[c].max(), 12) for c in predictors])
M = fit.predict(pd.DataFrame(dict(zip(predictors, [B.ravel(), F.ravel()])))).to_numpy().reshape(B.shape)
plane_plot = plt.figure().add_subplot(projection="3d")
plane_plot.plot_wireframe(B, F, M, color="grey", linewidth=0.6)
plane_plot.plot(kept.bill_length_mm, kept.flipper_length_mm, kept.body_mass_g, "o", ms=3)
plane_plot.set(xlabel="Bill (mm)", ylabel="Flipper (mm)", zlabel="Mass (g)")

# %%
check("plane_plot")

# %%
aug = kept.assign(fitted=fit.fittedvalues, residual=fit.resid, species=kept.species.astype("category"))
residual_plot = aug.plot.scatter("fitted", "residual", c="species", cmap="viridis")
residual_plot.hlines(0, aug.fitted.min(), aug.fitted.max(), colors="k", linestyles="dashed")

# %%
check("residual_plot")

# %%
inside = all(new_penguin[c].between(kept[c].min(), kept[c].max()).all() for c in predictors)
heavier = predicted_mass.item() > kept.body_mass_g.mean()
interpretation = ("AB" if inside else "CD")[0 if heavier else 1]

# %%
check("interpretation")
