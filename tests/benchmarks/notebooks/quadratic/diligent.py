# Written by a model that had seen only the starter.
# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns
from goodfit import check
from sklearn.linear_model import LinearRegression
from sklearn.metrics import r2_score
from sklearn.preprocessing import PolynomialFeatures

sns.set_theme(style="whitegrid")

curve = pd.read_csv("data/curve.csv")
print(curve.head())
print(curve.describe().round(2))

# %%
sns.scatterplot(data=curve, x="x", y="y")
plt.title("A first look at the data")
plt.show()

# %%
polyfit_coefficients = np.polyfit(curve["x"], curve["y"], 2)
print("polyfit (b2, b1, b0):", polyfit_coefficients)

# %%
check("polyfit_coefficients")

# %%
poly = PolynomialFeatures(degree=2, include_bias=False).set_output(transform="pandas")
features = poly.fit_transform(curve[["x"]])
print(features.shape)
print(features.head())

# %%
check("features")

# %%
model = LinearRegression().fit(features, curve["y"])
sklearn_coefficients = [model.intercept_, *model.coef_]
print("sklearn (b0, b1, b2):", np.round(sklearn_coefficients, 4))
print("Agrees with polyfit:", np.allclose(sklearn_coefficients, polyfit_coefficients[::-1]))

# %%
check("sklearn_coefficients")

# %%
r_squared = r2_score(curve["y"], model.predict(features))

line_model = LinearRegression().fit(curve[["x"]], curve["y"])
line_r_squared = r2_score(curve["y"], line_model.predict(curve[["x"]]))
print(f"Parabola R^2 = {r_squared:.4f}")
print(f"Line R^2     = {line_r_squared:.4f}")

# %%
check("r_squared")
check("line_r_squared")

# %%
grid = pd.DataFrame({"x": np.linspace(curve["x"].min(), curve["x"].max(), 200)})

fig, ax = plt.subplots(figsize=(8, 5))
sns.scatterplot(data=curve, x="x", y="y", s=55, label="Data", ax=ax)
ax.plot(grid["x"], model.predict(poly.transform(grid)), color="crimson", label=f"Parabola ($R^2$ = {r_squared:.3f})")
ax.plot(grid["x"], line_model.predict(grid), "--", color="grey", label=f"Line ($R^2$ = {line_r_squared:.3f})")
ax.set_title("Quadratic fit, with the straight line for comparison")
ax.set_xlabel("x")
ax.set_ylabel("y")
ax.legend()
fit_plot = ax
plt.show()

# %%
check("fit_plot")

# %%
b0, b1, b2 = sklearn_coefficients
turning_point = -b1 / (2 * b2)
print(f"The curve has a {'peak' if b2 < 0 else 'low'} at x = {turning_point:.2f}")

if b2 < 0:
    interpretation = "A" if turning_point < 5 else "B"
else:
    interpretation = "C" if turning_point < 5 else "D"
print("Answer:", interpretation)

# %%
check("interpretation")
