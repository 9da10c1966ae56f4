# Written by a model that had seen only the starter.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from goodfit import check
from sklearn.linear_model import LinearRegression
from sklearn.preprocessing import PolynomialFeatures

curve = pd.read_csv("data/curve.csv")
curve.head()

# %%
x = curve["x"].values
y = curve[["y"]].values
polyfit_coefficients = b = np.polyfit(x, y, 2)
b

# %%
check("polyfit_coefficients")

# %%
features = X = PolynomialFeatures(2, include_bias=False).fit_transform(x[:, None])

# %%
check("features")

# %%
m = LinearRegression().fit(X, y)
sklearn_coefficients = np.vstack([m.intercept_, m.coef_.T])
sklearn_coefficients

# %%
check("sklearn_coefficients")

# %%
SST = len(y) * np.var(y)
r_squared = 1 - np.sum((y - np.vander(x, 3) @ b) ** 2) / SST
X = np.vander(x, 2)
line_r_squared = 1 - np.linalg.lstsq(X, y, rcond=None)[1] / SST

# %%
check("r_squared")
check("line_r_squared")

# %%
plt.plot(x, y, "o")
x = np.linspace(min(x), max(x))
plt.plot(x, np.polyval(b, x), "r-")
xv = (-b[1] / (2 * b[0])).item()
yv = np.polyval(b, xv).item()
plt.plot(xv, yv, "kd", ms=10)
plt.text(xv, yv + 2, "turning point")
plt.axvline(xv, ls=":", c="k")
plt.xlabel("x")
plt.ylabel("y")
plt.grid(True)
fit_plot = plt.gca()
plt.show()

# %%
check("fit_plot")

# %%
if b[0] < 0:
    interpretation = "A" if xv < 5 else "B"
else:
    interpretation = "C" if xv < 5 else "D"

# %%
check("interpretation")
