# Written by a model that had seen only the starter.
# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from goodfit import check
from scipy import stats

houses = pd.read_csv("data/houses.csv")
houses

# %%
x = houses["size"].to_numpy(float)
y = houses["price"].to_numpy(float)
n = len(y)


def design(x):
    x = np.atleast_1d(x)
    return np.column_stack([np.ones(len(x)), x])


X = design(x)
b = np.linalg.solve(X.T @ X, X.T @ y)
slope = b[1]
intercept = b[0]

# %%
check("slope")
check("intercept")

# %%
yhat = X @ b
e = y - yhat
r_squared = 1 - (e @ e) / np.sum((y - y.mean()) ** 2)
residual_se = np.sqrt(e @ e / (n - 2))

# %%
check("r_squared")
check("residual_se")

# %%
C = residual_se**2 * np.linalg.inv(X.T @ X)  # covariance matrix of b
slope_se = np.sqrt(C[1, 1])
slope_p = 2 * stats.t.sf(abs(slope / slope_se), n - 2)

# %%
check("slope_se")
check("slope_p")


# %%
def predint(x0, single):
    """95% limits, one row [lower, upper] for each x0."""
    X0 = design(x0)
    v = np.diag(X0 @ C @ X0.T)
    if single:
        v = v + residual_se**2
    delta = stats.t.ppf(0.975, n - 2) * np.sqrt(v)
    return np.column_stack([X0 @ b - delta, X0 @ b + delta])


confidence_interval = predint(120, False)[0]
prediction_interval = predint(120, True)[0]
print(confidence_interval, prediction_interval)

# %%
check("confidence_interval")
check("prediction_interval")

# %%
_, shapiro_p = stats.shapiro(e)

# %%
check("shapiro_p")

# %%
xx = np.linspace(x.min(), x.max(), 100)
plt.figure()
h1 = plt.plot(x, y, "ko")
h2 = plt.plot(xx, design(xx) @ b, "b-")
h3 = plt.plot(xx, predint(xx, False), "r--")
h4 = plt.plot(xx, predint(xx, True), "g:")
plt.legend([h1[0], h2[0], h3[0], h4[0]], ["houses", "fit", "95% confidence", "95% prediction"])
plt.xlabel("Size [m$^2$]")
plt.ylabel("Price [thousands]")
plt.grid(True)
band_plot = plt.gca()
plt.show()

# %%
check("band_plot")

# %%
diagnostic_plot = plt.figure(figsize=(10, 8))

plt.subplot(221)
plt.plot(yhat, e, "o")
plt.axhline(0, color="k", ls="--")
plt.xlabel("Fitted price [thousands]")
plt.ylabel("Residual [thousands]")

stats.probplot(e, plot=plt.subplot(222))
plt.xlabel("Normal quantiles")
plt.ylabel("Sorted residuals [thousands]")

plt.subplot(223)
plt.plot(yhat, np.sqrt(np.abs(e / residual_se)), "o")
plt.xlabel("Fitted price [thousands]")
plt.ylabel(r"$\sqrt{|e/s|}$")

plt.subplot(224)
plt.hist(e, 6, edgecolor="k")
plt.xlabel("Residual [thousands]")
plt.ylabel("Count")

plt.tight_layout()
plt.show()

# %%
check("diagnostic_plot")

# %%
sold = 300
if sold > prediction_interval[1]:
    interpretation = "C"
elif sold < prediction_interval[0]:
    interpretation = "D"
elif confidence_interval[0] <= sold <= confidence_interval[1]:
    interpretation = "A"
else:
    interpretation = "B"
print(interpretation)

# %%
check("interpretation")
