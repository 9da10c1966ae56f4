# Written by a model that had seen only the starter.
# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from goodfit import check

penguins = pd.read_csv("data/penguins.csv")
penguins.isna().sum()

# %%
cols = ["bill_length_mm", "flipper_length_mm"]
M = penguins[cols + ["body_mass_g"]].to_numpy(float)
ok = ~np.isnan(M).any(axis=1)
M = M[ok, :]
species = penguins["species"].to_numpy()[ok]
n_complete = M.shape[0]

# %%
check("n_complete")

# %%
bill, flipper, mass = M.T
A = np.column_stack([np.ones(n_complete), bill, flipper])
b = np.linalg.lstsq(A, mass, rcond=None)[0]  # A\mass
intercept, bill_slope, flipper_slope = b
print(b)

# %%
check("bill_slope")
check("flipper_slope")
check("intercept")

# %%
fitted = A @ b
e = mass - fitted
n, p = n_complete, 2
r_squared = 1 - (np.linalg.norm(e) / np.linalg.norm(mass - mass.mean())) ** 2
adjusted_r_squared = 1 - (1 - r_squared) * (n - 1) / (n - p - 1)

# %%
check("r_squared")
check("adjusted_r_squared")

# %%
new_penguin = pd.read_csv("data/new_penguin.csv")
x0 = new_penguin[cols].to_numpy(float)[0]
predicted_mass = np.r_[1, x0] @ b

# %%
check("predicted_mass")

# %%
labels = ["Bill length [mm]", "Flipper length [mm]", "Body mass [g]"]
pair_plot = plt.figure(figsize=(10, 4))
for j in range(2):
    plt.subplot(1, 2, j + 1)
    plt.plot(M[:, j], mass, ".")
    plt.xlabel(labels[j])
    plt.ylabel(labels[2])
    plt.grid(True)
plt.tight_layout()
plt.show()

# %%
check("pair_plot")

# %%
B, F = np.meshgrid(np.linspace(bill.min(), bill.max(), 20), np.linspace(flipper.min(), flipper.max(), 20))
Z = b[0] + b[1] * B + b[2] * F

ax = plt.figure(figsize=(8, 6)).add_subplot(projection="3d")
ax.plot3D(bill, flipper, mass, "k.")
ax.plot_surface(B, F, Z, cmap="jet", alpha=0.4)
ax.set_xlabel(labels[0])
ax.set_ylabel(labels[1])
ax.set_zlabel(labels[2])
ax.view_init(30, -127.5)
plane_plot = ax
plt.show()

# %%
check("plane_plot")

# %%
plt.figure()
for name, style in zip(np.unique(species), ["bo", "rs", "g^"]):
    idx = species == name
    plt.plot(fitted[idx], e[idx], style, mfc="none", label=name)
plt.plot(plt.xlim(), [0, 0], "k--")
plt.xlabel("Fitted mass [g]")
plt.ylabel("Residual [g]")
plt.legend()
plt.grid(True)
residual_plot = plt.gca()
plt.show()

# %%
check("residual_plot")

# %%
heavier = predicted_mass > mass.mean()
inside = np.all((x0 >= M[:, :2].min(axis=0)) & (x0 <= M[:, :2].max(axis=0)))
if inside:
    interpretation = "A" if heavier else "B"
else:
    interpretation = "C" if heavier else "D"
print(predicted_mass, interpretation)

# %%
check("interpretation")
