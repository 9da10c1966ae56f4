# Written by a model that had seen only the starter.
# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from goodfit import check
from scipy import linalg

wave = pd.read_csv("data/wave.csv")
degrees = [1, 3, 7, 15]
wave.head()

# %%
x = wave["x"].to_numpy()
y = wave["y"].to_numpy()
fold = wave["fold"].to_numpy()
n = len(y)


def qrfit(x, y, d):
    # QR, because the normal equations square the condition number of the Vandermonde matrix
    Q, R = linalg.qr(np.vander(x, d + 1), mode="economic")
    return linalg.solve_triangular(R, Q.T @ y)


polys = [qrfit(x, y, d) for d in degrees]
RSS = np.array([linalg.norm(y - np.polyval(p, x)) ** 2 for p in polys])
TSS = linalg.norm(y - y.mean()) ** 2
training_r_squared = 1 - RSS / TSS
print(training_r_squared)

# %%
check("training_r_squared")

# %%
k = np.array(degrees) + 1
adjusted_r_squared = 1 - (1 - training_r_squared) * (n - 1) / (n - k)
aic = n * np.log(RSS / n) + 2 * k
bic = n * np.log(RSS / n) + k * np.log(n)
print(np.column_stack([degrees, adjusted_r_squared, aic, bic]))

# %%
check("adjusted_r_squared")
check("aic")
check("bic")

# %%
folds = np.unique(fold)
MSE = np.zeros((len(folds), len(degrees)))
for i, f in enumerate(folds):
    test = fold == f
    for j, d in enumerate(degrees):
        p = qrfit(x[~test], y[~test], d)
        MSE[i, j] = np.mean((y[test] - np.polyval(p, x[test])) ** 2)
cv_mse = MSE.mean(axis=0)
print(cv_mse)

# %%
check("cv_mse")

# %%
best_degree = degrees[np.argmin(cv_mse)]

# %%
check("best_degree")

# %%
xx = np.linspace(x.min(), x.max(), 500)
fits_plot = plt.figure(figsize=(10, 7))
for j, d in enumerate(degrees):
    plt.subplot(2, 2, j + 1)
    plt.plot(x, y, "k.", xx, np.polyval(polys[j], xx), "r-")
    plt.xlabel("x")
    plt.ylabel("y")
    plt.title("Degree %d (CV MSE = %.3g)" % (d, cv_mse[j]))
    plt.legend(["data", "fit"])
    plt.grid(True)
plt.tight_layout()
plt.show()

# %%
check("fits_plot")

# %%
_, mse3, mse7, mse15 = cv_mse
much_worse = mse15 > 1.5 * cv_mse.min()
if mse7 < mse3:
    interpretation = "A" if much_worse else "B"
else:
    interpretation = "C" if much_worse else "D"
print(interpretation)

# %%
check("interpretation")
