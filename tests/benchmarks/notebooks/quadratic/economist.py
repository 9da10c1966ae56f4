# Written by a model that had seen only the starter.
# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import statsmodels.api as sm
import statsmodels.formula.api as smf
from goodfit import check
from sklearn.linear_model import LinearRegression
from sklearn.preprocessing import PolynomialFeatures

curve = pd.read_csv("data/curve.csv")
curve.head()

# %%
polyfit_coefficients = np.polyfit(curve["x"], curve["y"], 2)
print(polyfit_coefficients)

# %%
check("polyfit_coefficients")

# %%
features = PolynomialFeatures(degree=2, include_bias=False).fit_transform(curve[["x"]])
print(features[:6])

# %%
check("features")

# %%
sk_fit = LinearRegression().fit(features, curve["y"])
sklearn_coefficients = np.r_[sk_fit.intercept_, sk_fit.coef_]

# scikit-learn has no standard errors, so here is the same model with a proper table
quadratic = smf.ols("y ~ x + I(x**2)", data=curve).fit()
print(quadratic.summary())
print(pd.DataFrame({"ols": quadratic.params, "polyfit": polyfit_coefficients[::-1], "sklearn": sklearn_coefficients}))

# %%
check("sklearn_coefficients")

# %%
linear = smf.ols("y ~ x", data=curve).fit()
r_squared = quadratic.rsquared
line_r_squared = linear.rsquared

print(f"R2: parabola {r_squared:.3f}, line {line_r_squared:.3f}")
print(sm.stats.anova_lm(linear, quadratic))

# %%
check("r_squared")
check("line_r_squared")

# %%
grid = pd.DataFrame({"x": np.linspace(curve["x"].min(), curve["x"].max(), 200)})
pred = quadratic.get_prediction(grid).summary_frame()

fig, ax = plt.subplots()
ax.scatter(curve["x"], curve["y"], facecolors="none", edgecolors="black", label="Data")
ax.plot(grid["x"], pred["mean"], color="red", label="Quadratic fit")
ax.fill_between(grid["x"], pred["mean_ci_lower"], pred["mean_ci_upper"], color="red", alpha=0.15, label="95% CI")
sm.graphics.abline_plot(model_results=linear, ax=ax, color="grey", linestyle="--", label="Linear fit")
ax.set(xlabel="x", ylabel="y")
ax.legend()
fit_plot = ax
plt.show()

# %%
check("fit_plot")

# %%
b0, b1, b2 = quadratic.params
turning_point = -b1 / (2 * b2)  # first-order condition
if b2 < 0:  # concave, so a maximum
    interpretation = "A" if turning_point < 5 else "B"
else:
    interpretation = "C" if turning_point < 5 else "D"
print(f"Turning point at x = {turning_point:.2f}: {interpretation}")

# %%
check("interpretation")
