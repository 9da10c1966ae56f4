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
x = wave[["x"]].values
y = wave[["y"]].values
n = len(y)
RSS = np.zeros((4, 1))
B = []
for i, d in enumerate(degrees):
    X = x ** np.arange(d + 1)
    b = np.linalg.solve(X.T @ X, X.T @ y)
    B.append(b)
    RSS[i] = np.linalg.norm(y - X @ b) ** 2
training_r_squared = 1 - RSS / np.sum((y - y.mean()) ** 2)
training_r_squared

# %%
check("training_r_squared")

# %%
k = np.array(degrees).reshape(-1, 1) + 1
adjusted_r_squared = 1 - (1 - training_r_squared) * (n - 1) / (n - k)
aic = n * np.log(RSS / n) + 2 * k
bic = n * np.log(RSS / n) + k * np.log(n)

# %%
check("adjusted_r_squared")
check("aic")
check("bic")

# %%
f = wave["fold"].values
M = np.zeros((5, 4))
for j, d in enumerate(degrees):
    X = x ** np.arange(d + 1)
    for i, k in enumerate(np.unique(f)):
        t = f == k
        b = np.linalg.inv(X[~t].T @ X[~t]) @ X[~t].T @ y[~t]
        M[i, j] = np.mean((y[t] - X[t] @ b) ** 2)
cv_mse = M.mean(0)
cv_mse

# %%
check("cv_mse")

# %%
best_degree = degrees[np.argmin(cv_mse)]

# %%
check("best_degree")

# %%
xx = np.linspace(x.min(), x.max(), 400).reshape(-1, 1)
plt.figure(figsize=(10, 7))
for i, d in enumerate(degrees):
    plt.subplot(2, 2, i + 1)
    plt.plot(x, y, "k.", xx, xx ** np.arange(d + 1) @ B[i], "r-")
    plt.title("degree %d" % d)
    plt.grid(True)
    plt.text(0.05, 0.05, "CV = %.3f" % cv_mse[i], transform=plt.gca().transAxes)
    plt.xlabel("x")
    plt.ylabel("y")
plt.tight_layout()
fits_plot = plt.gcf()
plt.show()

# %%
check("fits_plot")

# %%
interpretation = "ABCD"[2 * int(cv_mse[1] < cv_mse[2]) + int(cv_mse[3] <= 1.5 * min(cv_mse))]
interpretation

# %%
check("interpretation")
