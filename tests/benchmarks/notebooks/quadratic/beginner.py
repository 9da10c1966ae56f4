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
x = curve["x"]
y = curve["y"]
polyfit_coefficients = np.polyfit(x, y, 2)
print(polyfit_coefficients)

# %%
check("polyfit_coefficients")

# %%
poly = PolynomialFeatures(degree=2, include_bias=False)
features = poly.fit_transform(curve[["x"]])
print(features[:5])

# %%
check("features")

# %%
model = LinearRegression()
model.fit(features, y)
b0 = model.intercept_
b1 = model.coef_[0]
b2 = model.coef_[1]
sklearn_coefficients = [b0, b1, b2]
print(b0, b1, b2)

# %%
check("sklearn_coefficients")

# %%
y_hat = model.predict(features)
r_squared = 1 - sum((y - y_hat) ** 2) / sum((y - y.mean()) ** 2)
print("R squared of the parabola:", r_squared)

line_model = LinearRegression()
line_model.fit(curve[["x"]], y)
y_hat2 = line_model.predict(curve[["x"]])
line_r_squared = 1 - sum((y - y_hat2) ** 2) / sum((y - y.mean()) ** 2)
print("R squared of the line:", line_r_squared)

# %%
check("r_squared")
check("line_r_squared")

# %%
x_grid = np.linspace(x.min(), x.max(), 100)
y_grid = b0 + b1 * x_grid + b2 * x_grid**2

plt.figure()
plt.scatter(x, y, label="data")
plt.plot(x_grid, y_grid, color="red", label="parabola")
plt.xlabel("x")
plt.ylabel("y")
plt.title("Quadratic fit")
plt.legend()
fit_plot = plt.gca()
plt.show()

# %%
check("fit_plot")

# %%
turning_point = -b1 / (2 * b2)
print("It turns at x =", turning_point)

# a negative b2 means a peak
if b2 < 0 and turning_point < 5:
    interpretation = "A"
elif b2 < 0:
    interpretation = "B"
elif turning_point < 5:
    interpretation = "C"
else:
    interpretation = "D"
print(interpretation)

# %%
check("interpretation")
