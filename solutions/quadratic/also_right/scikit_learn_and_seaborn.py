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

curve = pd.read_csv("data/curve.csv")
curve.head()

# %%
polyfit_coefficients = pd.Series(np.polyfit(curve.x, curve.y, 2), index=["x^2", "x", "intercept"])
polyfit_coefficients

# %%
check("polyfit_coefficients")

# %%
powers = PolynomialFeatures(2, include_bias=False).set_output(transform="pandas")
features = powers.fit_transform(curve[["x"]])
features.head()

# %%
check("features")

# %%
reg = LinearRegression().fit(features, curve.y)
sklearn_coefficients = pd.Series([reg.intercept_, *reg.coef_], index=["intercept", *features.columns])
sklearn_coefficients

# %%
check("sklearn_coefficients")

# %%
r_squared = r2_score(curve.y, reg.predict(features))
line_r_squared = LinearRegression().fit(curve[["x"]], curve.y).score(curve[["x"]], curve.y)

# %%
check("r_squared")
check("line_r_squared")

# %%
b0, b1, b2 = sklearn_coefficients
turn = -b1 / (2 * b2)
plt.figure(figsize=(8, 5))
fit_plot = sns.regplot(
    curve,
    x="x",
    y="y",
    order=2,
    seed=0,
    label="data",
    line_kws={"color": "crimson", "label": f"parabola, $R^2$={r_squared:.2f}"},
)
sns.regplot(
    curve,
    x="x",
    y="y",
    scatter=False,
    ci=None,
    line_kws={"ls": "--", "color": "grey", "label": f"line, $R^2$={line_r_squared:.2f}"},
)
fit_plot.annotate(
    f"turns at {turn:.2f}",
    (turn, np.polyval(polyfit_coefficients, turn)),
    xytext=(0, 40),
    textcoords="offset points",
    arrowprops={"arrowstyle": "->"},
)
fit_plot.set_title("Parabola against straight line")
fit_plot.legend()
sns.despine()

# %%
check("fit_plot")

# %%
options = pd.DataFrame([["A", "B"], ["C", "D"]], index=["peak", "low"], columns=["below", "above"])
interpretation = options.loc["peak" if b2 < 0 else "low", "below" if turn < 5 else "above"]
interpretation

# %%
check("interpretation")
