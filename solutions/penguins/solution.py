# %% [markdown]
# # Weighing penguins with a ruler: a solution

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from goodfit import check
from sklearn.linear_model import LinearRegression

predictors = ["bill_length_mm", "flipper_length_mm"]
complete = pd.read_csv("data/penguins.csv").dropna()
X, mass = complete[predictors], complete["body_mass_g"]
n_complete = len(complete)

# %%
model = LinearRegression().fit(X, mass)
bill_slope, flipper_slope = model.coef_
intercept = model.intercept_
r_squared = model.score(X, mass)
adjusted_r_squared = 1 - (1 - r_squared) * (n_complete - 1) / (n_complete - 3)
new_penguin = pd.read_csv("data/new_penguin.csv")
predicted_mass = model.predict(new_penguin[predictors])[0]

# %%
pair_plot, axes = plt.subplots(1, 2, sharey=True, figsize=(9, 4))
for ax, column in zip(axes, predictors, strict=True):
    ax.scatter(X[column], mass)
    ax.set(xlabel=column, ylabel="body_mass_g")

# %%
plane_plot = plt.figure().add_subplot(projection="3d")
plane_plot.scatter(X["bill_length_mm"], X["flipper_length_mm"], mass)
bill, flipper = np.meshgrid(*(np.linspace(X[column].min(), X[column].max(), 10) for column in predictors))
plane_plot.plot_surface(bill, flipper, intercept + bill_slope * bill + flipper_slope * flipper, alpha=0.4)
plane_plot.set(xlabel="Bill (mm)", ylabel="Flipper (mm)", zlabel="Mass (g)")

# %%
fitted = model.predict(X)
fig, residual_plot = plt.subplots()
residual_plot.scatter(fitted, mass - fitted)
residual_plot.axhline(0, color="grey")
residual_plot.set(xlabel="Fitted mass (g)", ylabel="Residual (g)")

# %%
measured = new_penguin.loc[0, predictors]
if ((X.min() <= measured) & (measured <= X.max())).all():
    interpretation = "A" if predicted_mass > mass.mean() else "B"
else:
    interpretation = "C" if predicted_mass > mass.mean() else "D"
check()
