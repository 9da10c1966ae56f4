# Written by a model that had seen only the starter.
# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from goodfit import check

penguins = pd.read_csv("data/penguins.csv")
penguins.isna().sum()

# %%
print("Rows before:", len(penguins))
penguins = penguins.dropna()
n_complete = len(penguins)
print("Rows after:", n_complete)

# %%
check("n_complete")

# %%
from sklearn.linear_model import LinearRegression

X = penguins[["bill_length_mm", "flipper_length_mm"]]
y = penguins["body_mass_g"]

model = LinearRegression()
model.fit(X, y)
bill_slope = model.coef_[0]
flipper_slope = model.coef_[1]
intercept = model.intercept_
print("bill slope:", bill_slope)
print("flipper slope:", flipper_slope)
print("intercept:", intercept)

# %%
check("bill_slope")
check("flipper_slope")
check("intercept")

# %%
y_hat = model.predict(X)
n = n_complete
p = 2
r_squared = 1 - sum((y - y_hat) ** 2) / sum((y - y.mean()) ** 2)
adjusted_r_squared = 1 - (1 - r_squared) * (n - 1) / (n - p - 1)
print("R squared:", r_squared)
print("Adjusted R squared:", adjusted_r_squared)

# %%
check("r_squared")
check("adjusted_r_squared")

# %%
new_penguin = pd.read_csv("data/new_penguin.csv")
print(new_penguin)
new_bill = new_penguin["bill_length_mm"][0]
new_flipper = new_penguin["flipper_length_mm"][0]
predicted_mass = intercept + bill_slope * new_bill + flipper_slope * new_flipper
print("Predicted mass:", predicted_mass)

# %%
check("predicted_mass")

# %%
bill = penguins["bill_length_mm"]
flipper = penguins["flipper_length_mm"]

pair_plot = plt.figure(figsize=(10, 4))

plt.subplot(1, 2, 1)
plt.scatter(bill, y)
plt.xlabel("Bill length (mm)")
plt.ylabel("Body mass (g)")

plt.subplot(1, 2, 2)
plt.scatter(flipper, y)
plt.xlabel("Flipper length (mm)")
plt.ylabel("Body mass (g)")

plt.tight_layout()
plt.show()

# %%
check("pair_plot")

# %%
bill_values = np.linspace(bill.min(), bill.max(), 20)
flipper_values = np.linspace(flipper.min(), flipper.max(), 20)

ax = plt.figure().add_subplot(projection="3d")
bill_grid, flipper_grid = np.meshgrid(bill_values, flipper_values)
mass_grid = intercept + bill_slope * bill_grid + flipper_slope * flipper_grid
ax.plot_surface(bill_grid, flipper_grid, mass_grid, alpha=0.4)
ax.scatter(bill, flipper, y, color="red")
ax.set_xlabel("Bill length (mm)")
ax.set_ylabel("Flipper length (mm)")
ax.set_zlabel("Body mass (g)")
plane_plot = ax
plt.show()

# %%
check("plane_plot")

# %%
penguins["fitted"] = y_hat
penguins["residual"] = y - y_hat

plt.figure()
for species in penguins["species"].unique():
    group = penguins[penguins["species"] == species]
    plt.scatter(group["fitted"], group["residual"], label=species)
plt.axhline(0, color="black")
plt.xlabel("Fitted mass (g)")
plt.ylabel("Residual (g)")
plt.title("Residual plot")
plt.legend()
residual_plot = plt.gca()
plt.show()

# %%
check("residual_plot")

# %%
print("Average mass:", y.mean(), "predicted:", predicted_mass)
print("Bills go from", bill.min(), "to", bill.max(), "new one:", new_bill)
print("Flippers go from", flipper.min(), "to", flipper.max(), "new one:", new_flipper)

in_range = True
if new_bill < bill.min() or new_bill > bill.max():
    in_range = False
if new_flipper < flipper.min() or new_flipper > flipper.max():
    in_range = False

if predicted_mass > y.mean() and in_range:
    interpretation = "A"
elif in_range:
    interpretation = "B"
elif predicted_mass > y.mean():
    interpretation = "C"
else:
    interpretation = "D"
print(interpretation)

# %%
check("interpretation")
