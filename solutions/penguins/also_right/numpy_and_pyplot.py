# Written by a model that had seen only the starter.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from goodfit import check

penguins = pd.read_csv("data/penguins.csv")
penguins.isna().sum()

# %%
A = penguins[["bill_length_mm", "flipper_length_mm", "body_mass_g"]].values
ok = ~np.isnan(A).any(axis=1)
A = A[ok]
n_complete = n = ok.sum()

# %%
check("n_complete")

# %%
X = np.c_[np.ones(n), A[:, :2]]
y = A[:, 2:]
Q, R = np.linalg.qr(X)
b = np.linalg.solve(R, Q.T @ y)
bill_slope = b[1, 0]
flipper_slope = b[2, 0]
intercept = b[0, 0]

# %%
check("bill_slope")
check("flipper_slope")
check("intercept")

# %%
e = y - X @ b
r_squared = 1 - sum(e**2) / sum((y - np.mean(y)) ** 2)
adjusted_r_squared = 1 - (1 - r_squared) * (n - 1) / (n - 3)

# %%
check("r_squared")
check("adjusted_r_squared")

# %%
new_penguin = pd.read_csv("data/new_penguin.csv")
x = new_penguin.values
predicted_mass = np.c_[1, x] @ b

# %%
check("predicted_mass")

# %%
lab = ["bill length (mm)", "flipper length (mm)"]
pair_plot = plt.figure(figsize=(10, 4))
for j in range(2):
    plt.subplot(1, 2, j + 1)
    plt.plot(A[:, j], y, "o", mfc="none")
    plt.plot(x[0, j], predicted_mass, "r*", ms=14)
    plt.xlabel(lab[j])
    plt.ylabel("mass (g)")
    plt.grid(True)
plt.show()

# %%
check("pair_plot")

# %%
plt.figure()
plt.subplot(projection="3d")
plt.plot(A[:, 0], A[:, 1], A[:, 2], "o", ms=3)
U, V = np.meshgrid(np.linspace(A[:, 0].min(), A[:, 0].max(), 15), np.linspace(A[:, 1].min(), A[:, 1].max(), 15))
plt.gca().plot_wireframe(U, V, b[0] + b[1] * U + b[2] * V, color="gray", lw=0.5)  # mesh()
plt.xlabel(lab[0])
plt.ylabel(lab[1])
plt.gca().set_zlabel("mass (g)")
plane_plot = plt.gca()
plt.show()

# %%
check("plane_plot")

# %%
sp = penguins["species"].values[ok]
yh = X @ b
for s, m in zip(sorted(set(sp)), ["ro", "gs", "b^"]):
    plt.plot(yh[sp == s], e[sp == s], m, label=s)
plt.plot(plt.xlim(), [0, 0], "k-")
plt.xlabel("fitted mass (g)")
plt.ylabel("residual (g)")
plt.legend()
plt.grid(True)
residual_plot = plt.gca()
plt.show()

# %%
check("residual_plot")

# %%
out = np.any((x < A[:, :2].min(0)) | (x > A[:, :2].max(0)))
interpretation = chr(ord("A") + 2 * int(out) + int(predicted_mass.item() < y.mean()))
interpretation

# %%
check("interpretation")
