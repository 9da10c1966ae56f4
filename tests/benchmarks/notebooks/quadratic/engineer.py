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
x = curve["x"].to_numpy()
y = curve["y"].to_numpy()
p2 = np.polyfit(x, y, 2)
polyfit_coefficients = p2
print(p2)

# %%
check("polyfit_coefficients")

# %%
features = PolynomialFeatures(2, include_bias=False).fit_transform(x.reshape(-1, 1))

# %%
check("features")

# %%
mdl = LinearRegression().fit(features, y)
sklearn_coefficients = np.hstack([mdl.intercept_, mdl.coef_])
print("difference from polyfit: %.2e" % np.linalg.norm(sklearn_coefficients - np.flip(p2)))

# %%
check("sklearn_coefficients")


# %%
def rsq(y, yhat):
    e = y - yhat
    d = y - y.mean()
    return 1 - (e @ e) / (d @ d)


p1 = np.polyfit(x, y, 1)
r_squared = rsq(y, np.polyval(p2, x))
line_r_squared = rsq(y, np.polyval(p1, x))

# %%
check("r_squared")
check("line_r_squared")

# %%
xx = np.linspace(x.min(), x.max(), 200)
plt.figure()
plt.plot(x, y, "bo", xx, np.polyval(p2, xx), "r-", xx, np.polyval(p1, xx), "k--")
plt.legend(["data", "parabola, $R^2$ = %.3f" % r_squared, "line, $R^2$ = %.3f" % line_r_squared])
plt.xlabel("x")
plt.ylabel("y")
plt.grid(True)
fit_plot = plt.gca()
plt.show()

# %%
check("fit_plot")

# %%
x_turn = np.roots(np.polyder(p2))[0]
if p2[0] < 0:  # concave, so a peak
    interpretation = "A" if x_turn < 5 else "B"
else:
    interpretation = "C" if x_turn < 5 else "D"
print(x_turn, interpretation)

# %%
check("interpretation")
