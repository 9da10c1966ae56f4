# Written by a model that had seen only the starter.
# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns
from goodfit import check
from sklearn.linear_model import LinearRegression
from sklearn.metrics import r2_score

sns.set_theme(style="whitegrid", palette="colorblind")

penguins = pd.read_csv("data/penguins.csv")
print(penguins.head())
print(penguins.isna().sum())

# %%
predictors = ["bill_length_mm", "flipper_length_mm"]
target = "body_mass_g"

# Only drop rows with a gap in a column that the model uses
clean = penguins.dropna(subset=predictors + [target]).copy()
n_complete = len(clean)
print(f"Kept {n_complete} of {len(penguins)} rows")
print(clean[predictors + [target]].describe().round(1))

# %%
check("n_complete")

# %%
X = clean[predictors]
y = clean[target]
model = LinearRegression().fit(X, y)

bill_slope, flipper_slope = model.coef_
intercept = model.intercept_
print(f"mass = {intercept:.1f} + {bill_slope:.2f} * bill + {flipper_slope:.2f} * flipper")

# %%
check("bill_slope")
check("flipper_slope")
check("intercept")

# %%
clean["fitted"] = model.predict(X)
clean["residual"] = y - clean["fitted"]

n, p = X.shape
r_squared = r2_score(y, clean["fitted"])
adjusted_r_squared = 1 - (1 - r_squared) * (n - 1) / (n - p - 1)
print(f"R^2 = {r_squared:.4f}, adjusted R^2 = {adjusted_r_squared:.4f}")

# %%
check("r_squared")
check("adjusted_r_squared")

# %%
new_penguin = pd.read_csv("data/new_penguin.csv")
predicted_mass = model.predict(new_penguin[predictors])[0]
print(new_penguin)
print(f"Predicted mass: {predicted_mass:.0f} g")

# %%
check("predicted_mass")

# %%
fig, axes = plt.subplots(1, 2, figsize=(12, 5), sharey=True)
for ax, column, name in zip(axes, predictors, ["Bill length", "Flipper length"]):
    sns.scatterplot(data=clean, x=column, y=target, hue="species", style="species", s=55, ax=ax)
    ax.set_title(f"{name} (r = {clean[column].corr(y):.2f})")
    ax.set_xlabel(f"{name} (mm)")
    ax.set_ylabel("Body mass (g)")
fig.suptitle("Body mass against each predictor")
fig.tight_layout()
pair_plot = fig
plt.show()

# %%
check("pair_plot")

# %%
bill_values = np.linspace(clean["bill_length_mm"].min(), clean["bill_length_mm"].max(), 20)
flipper_values = np.linspace(clean["flipper_length_mm"].min(), clean["flipper_length_mm"].max(), 20)
bill_grid, flipper_grid = np.meshgrid(bill_values, flipper_values)
mass_grid = intercept + bill_slope * bill_grid + flipper_slope * flipper_grid

fig = plt.figure(figsize=(9, 7))
ax = fig.add_subplot(projection="3d")
for species, group in clean.groupby("species"):
    ax.scatter(group["bill_length_mm"], group["flipper_length_mm"], group[target], label=species)
ax.plot_surface(bill_grid, flipper_grid, mass_grid, cmap="viridis", alpha=0.4, linewidth=0)
ax.set_title("The fitted plane")
ax.set_xlabel("Bill length (mm)")
ax.set_ylabel("Flipper length (mm)")
ax.set_zlabel("Body mass (g)")
ax.view_init(elev=20, azim=-40)
ax.legend(title="Species")
plane_plot = ax
plt.show()

# %%
check("plane_plot")

# %%
fig, ax = plt.subplots(figsize=(9, 5))
sns.scatterplot(data=clean, x="fitted", y="residual", hue="species", s=55, ax=ax)
ax.axhline(0, color="black", linestyle="--", linewidth=1)
ax.set_title("Residuals against fitted values, by species")
ax.set_xlabel("Fitted mass (g)")
ax.set_ylabel("Residual (g)")
residual_plot = ax
plt.show()

# A species whose mean residual is far from zero is something that the model has missed
print(clean.groupby("species")["residual"].agg(["mean", "std", "count"]).round(1))

# %%
check("residual_plot")

# %%
comparison = pd.DataFrame({"min": X.min(), "max": X.max(), "new": new_penguin[predictors].iloc[0]})
comparison["inside"] = comparison["new"].between(comparison["min"], comparison["max"])
print(comparison)
print(f"Predicted {predicted_mass:.0f} g, against an average of {y.mean():.0f} g")

heavier = predicted_mass > y.mean()
if comparison["inside"].all():
    interpretation = "A" if heavier else "B"
else:
    interpretation = "C" if heavier else "D"
print("Answer:", interpretation)

# %%
check("interpretation")
