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
polyfit_coefficients = pd.Series(np.polyfit(curve.x, curve.y, 2), index=["I(x ** 2)", "x", "Intercept"])

# %%
check("polyfit_coefficients")

# %%
features = PolynomialFeatures(2, include_bias=False).set_output(transform="pandas").fit_transform(curve[["x"]])

# %%
check("features")

# %%
model = LinearRegression().fit(features, curve.y)
sklearn_coefficients = {"(Intercept)": model.intercept_, **dict(zip(features.columns, model.coef_))}
sklearn_coefficients

# %%
check("sklearn_coefficients")

# %%
import statsmodels.api as sm
import statsmodels.formula.api as smf

quad = smf.ols("y ~ x + I(x**2)", curve).fit()
straight = smf.ols("y ~ x", curve).fit()
r_squared, line_r_squared = quad.rsquared, straight.rsquared
sm.stats.anova_lm(straight, quad)

# %%
check("r_squared")
check("line_r_squared")

# %%
grid = pd.DataFrame({"x": np.linspace(curve.x.min(), curve.x.max())})
fit_plot = grid.assign(parabola=quad.predict(grid), line=straight.predict(grid)).plot(x="x", style=["r-", "k--"])
curve.plot.scatter("x", "y", ax=fit_plot, color="none", edgecolor="k")

# %%
check("fit_plot")

# %%
b0, b1, b2 = quad.params
turn = -b1 / (2 * b2)
interpretation = "ABCD"[2 * int(b2 > 0) + int(turn > 5)]

# %%
check("interpretation")
