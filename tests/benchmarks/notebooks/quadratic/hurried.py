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
poly = PolynomialFeatures(degree=2)  # Slip: the bias column is left on
features = poly.fit_transform(curve[["x"]])

# %%
check("features")

# %%
model = LinearRegression().fit(features, y)
sklearn_coefficients = model.coef_  # Slip: takes the bias column's 0 for the intercept

# %%
check("sklearn_coefficients")

# %%
from scipy import stats

r_squared = model.score(features, y)
line_r_squared = stats.linregress(x, y).rvalue  # Slip: r, not squared

# %%
check("r_squared")
check("line_r_squared")

# %%
xs = np.linspace(x.min(), x.max(), 100)
curve.plot.scatter(x="x", y="y")
plt.plot(xs, np.polyval(polyfit_coefficients, xs), "r")
fit_plot = plt.gca()
plt.show()

# %%
check("fit_plot")

# %%
print(-polyfit_coefficients[1] / (2 * polyfit_coefficients[0]))
interpretation = "B"

# %%
check("interpretation")
