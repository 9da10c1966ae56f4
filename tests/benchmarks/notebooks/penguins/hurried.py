# Written by a model that had seen only the starter.
# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from goodfit import check

penguins = pd.read_csv("data/penguins.csv")
penguins.isna().sum()

# %%
df = penguins.dropna()
n_complete = len(df)

# %%
check("n_complete")

# %%
import statsmodels.formula.api as smf

model = smf.ols("body_mass_g ~ bill_length_mm + flipper_length_mm", data=df).fit()
intercept, bill_slope, flipper_slope = model.params
print(model.params)

# %%
check("bill_slope")
check("flipper_slope")
check("intercept")

# %%
from sklearn.metrics import r2_score

pred = model.predict(df)
r_squared = r2_score(pred, df["body_mass_g"])  # Slip: fitted and observed are swapped
adjusted_r_squared = 1 - (1 - r_squared) * (n_complete - 1) / (n_complete - 2 - 1)

# %%
check("r_squared")
check("adjusted_r_squared")

# %%
new_penguin = pd.read_csv("data/new_penguin.csv")
predicted_mass = model.predict(new_penguin)[0]
print(new_penguin, predicted_mass)

# %%
check("predicted_mass")

# %%
import seaborn as sns

pair_plot = sns.pairplot(df, x_vars=["bill_length_mm", "flipper_length_mm"], y_vars=["body_mass_g"], height=4)

# %%
check("pair_plot")

# %%
ax = plt.figure().add_subplot(projection="3d")
ax.scatter(df.bill_length_mm, df.flipper_length_mm, df.body_mass_g)
bill_values = np.linspace(df.bill_length_mm.min(), df.bill_length_mm.max(), 20)
flipper_values = np.linspace(df.flipper_length_mm.min(), df.flipper_length_mm.max(), 20)
bill_grid, flipper_grid = np.meshgrid(bill_values, flipper_values)
mass_grid = intercept + bill_slope * bill_grid + flipper_slope * flipper_grid
ax.plot_surface(bill_grid, flipper_grid, mass_grid, alpha=0.4)
ax.set_xlabel("bill")
ax.set_ylabel("flipper")
ax.set_zlabel("mass")
plane_plot = ax

# %%
check("plane_plot")

# %%
resid = pred - df["body_mass_g"]  # Slip: fitted minus observed
plt.figure()
residual_plot = sns.scatterplot(x=pred, y=resid, hue=df["species"])
plt.axhline(0, color="k")
plt.xlabel("fitted")
plt.ylabel("residual")
plt.show()

# %%
check("residual_plot")

# %%
print(df[["bill_length_mm", "flipper_length_mm", "body_mass_g"]].describe())
interpretation = "A"

# %%
check("interpretation")
