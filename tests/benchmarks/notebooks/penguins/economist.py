# Written by a model that had seen only the starter.
# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import statsmodels.api as sm
import statsmodels.formula.api as smf
from goodfit import check

penguins = pd.read_csv("data/penguins.csv")
penguins.isna().sum()

# %%
complete = penguins.dropna()  # na.omit()
n_complete = len(complete)
print(complete.describe())

# %%
check("n_complete")

# %%
fit = smf.ols("body_mass_g ~ bill_length_mm + flipper_length_mm", data=complete).fit()
print(fit.summary())

bill_slope = fit.params["bill_length_mm"]
flipper_slope = fit.params["flipper_length_mm"]
intercept = fit.params["Intercept"]

# %%
# Added-variable plots: each slope with the other predictor partialled out (Frisch-Waugh-Lovell)
sm.graphics.plot_partregress_grid(fit, fig=plt.figure(figsize=(9, 7)))
plt.show()

# %%
check("bill_slope")
check("flipper_slope")
check("intercept")

# %%
r_squared = fit.rsquared
adjusted_r_squared = fit.rsquared_adj

# %%
check("r_squared")
check("adjusted_r_squared")

# %%
new_penguin = pd.read_csv("data/new_penguin.csv")
print(fit.get_prediction(new_penguin).summary_frame())
predicted_mass = fit.predict(new_penguin).iloc[0]

# %%
check("predicted_mass")

# %%
labels = {"bill_length_mm": "Bill length (mm)", "flipper_length_mm": "Flipper length (mm)"}

pair_plot, axes = plt.subplots(1, 2, figsize=(10, 4.5), layout="constrained")
for ax, (column, label) in zip(axes, labels.items()):
    ax.scatter(complete[column], complete["body_mass_g"], facecolors="none", edgecolors="black")
    simple = smf.ols(f"body_mass_g ~ {column}", data=complete).fit()
    sm.graphics.abline_plot(model_results=simple, ax=ax, color="red")
    ax.set(xlabel=label, ylabel="Body mass (g)")
plt.show()

# %%
check("pair_plot")

# %%
bill, flipper = complete["bill_length_mm"], complete["flipper_length_mm"]
bill_grid, flipper_grid = np.meshgrid(
    np.linspace(bill.min(), bill.max(), 15), np.linspace(flipper.min(), flipper.max(), 15)
)
newdata = pd.DataFrame({"bill_length_mm": bill_grid.ravel(), "flipper_length_mm": flipper_grid.ravel()})
mass_grid = fit.predict(newdata).to_numpy().reshape(bill_grid.shape)

ax = plt.figure(figsize=(8, 7)).add_subplot(projection="3d")
ax.scatter(bill, flipper, complete["body_mass_g"], color="black", s=12)
ax.plot_surface(bill_grid, flipper_grid, mass_grid, alpha=0.4)
ax.set(xlabel="Bill length (mm)", ylabel="Flipper length (mm)", zlabel="Body mass (g)")
plane_plot = ax
plt.show()

# %%
check("plane_plot")

# %%
augmented = complete.assign(fitted=fit.fittedvalues, resid=fit.resid)

fig, ax = plt.subplots()
for species, group in augmented.groupby("species"):
    ax.scatter(group["fitted"], group["resid"], label=species, alpha=0.8)
smooth = sm.nonparametric.lowess(fit.resid, fit.fittedvalues)
ax.plot(smooth[:, 0], smooth[:, 1], color="red", label="lowess")
ax.axhline(0, color="grey", linestyle="--")
ax.set(xlabel="Fitted values (g)", ylabel="Residuals (g)", title="Residuals vs Fitted")
ax.legend()
residual_plot = ax
plt.show()

# Is species an omitted variable? F test on the dummies.
with_species = smf.ols("body_mass_g ~ bill_length_mm + flipper_length_mm + C(species)", data=complete).fit()
print(sm.stats.anova_lm(fit, with_species))

# %%
check("residual_plot")

# %%
heavier = predicted_mass > complete["body_mass_g"].mean()
in_range = all(complete[c].min() <= new_penguin[c].iloc[0] <= complete[c].max() for c in labels)
if in_range:
    interpretation = "A" if heavier else "B"
else:
    interpretation = "C" if heavier else "D"
print(interpretation)

# %%
check("interpretation")
