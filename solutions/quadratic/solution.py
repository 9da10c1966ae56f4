# %% [markdown]
# # Fitting a curve with linear regression: a solution

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from goodfit import check
from sklearn.linear_model import LinearRegression
from sklearn.preprocessing import PolynomialFeatures

curve = pd.read_csv("data/curve.csv")
polyfit_coefficients = np.polyfit(curve["x"], curve["y"], 2)

# %%
features = PolynomialFeatures(degree=2, include_bias=False).fit_transform(curve[["x"]])
model = LinearRegression().fit(features, curve["y"])
sklearn_coefficients = [model.intercept_, *model.coef_]
r_squared = model.score(features, curve["y"])
line_r_squared = LinearRegression().fit(curve[["x"]], curve["y"]).score(curve[["x"]], curve["y"])

# %%
grid = np.linspace(curve["x"].min(), curve["x"].max(), 100)
fig, fit_plot = plt.subplots()
fit_plot.scatter(curve["x"], curve["y"])
fit_plot.plot(grid, np.polyval(polyfit_coefficients, grid), color="firebrick")
fit_plot.set(xlabel="x", ylabel="y")

# %%
b0, b1, b2 = sklearn_coefficients
turn = -b1 / (2 * b2)
before_five, after_five = "AB" if b2 < 0 else "CD"
interpretation = before_five if turn < 5 else after_five
check()
