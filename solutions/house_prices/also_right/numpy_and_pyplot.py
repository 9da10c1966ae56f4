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
x = houses[["size"]].values
y = houses[["price"]].values
n = len(y)
X = np.hstack((np.ones((n, 1)), x))
C = np.linalg.inv(X.T @ X)
b = C @ X.T @ y
slope = b[1]
intercept = b[0]

# %%
check("slope")
check("intercept")

# %%
e = y - X @ b
r_squared = 1 - (e.T @ e) / ((y - y.mean()).T @ (y - y.mean()))
residual_se = s = np.sqrt(e.T @ e / (n - 2))

# %%
check("r_squared")
check("residual_se")

# %%
slope_se = s * np.sqrt(C[1, 1])
slope_p = 2 * (1 - stats.t.cdf(abs(slope / slope_se), n - 2))

# %%
check("slope_se")
check("slope_p")

# %%
t = stats.t.ppf(0.975, n - 2)
x0 = np.array([[1], [120]])
y0 = x0.T @ b
v = x0.T @ C @ x0
confidence_interval = (y0 - t * s * np.sqrt(v), y0 + t * s * np.sqrt(v))
prediction_interval = y0 + np.array([-1, 1]) * t * s * np.sqrt(1 + v)
print(confidence_interval, prediction_interval)

# %%
check("confidence_interval")
check("prediction_interval")

# %%
W, shapiro_p = stats.shapiro(e)

# %%
check("shapiro_p")

# %%
xx = np.linspace(x.min(), x.max(), 100)
XX = np.c_[np.ones(100), xx]
yy = XX @ b
v = np.diag(XX @ C @ XX.T).reshape(-1, 1)
ci = yy + t * s * np.sqrt(v) * [-1, 1]
pi = yy + t * s * np.sqrt(1 + v) * [-1, 1]
plt.figure()
plt.fill(np.r_[xx, xx[::-1]], np.r_[ci[:, 0], ci[::-1, 1]], "c", alpha=0.3, label="95% CI")
plt.plot(xx, pi, "r--")
plt.plot(xx, yy, "b-", label="fit")
plt.plot(x, y, "ko", label="houses")
plt.plot(120, 300, "mp", ms=12)
plt.text(123, 300, "just sold")
plt.xlabel("size (m^2)")
plt.ylabel("price (thousands)")
plt.legend()
plt.grid(True)
band_plot = plt.gca()
plt.show()

# %%
check("band_plot")

# %%
yh = X @ b
plt.figure(figsize=(9, 7))
plt.subplot(221)
plt.stem(yh.ravel(), e.ravel())
plt.xlabel("fitted")
plt.ylabel("residual")
plt.grid(True)
plt.subplot(222)
q = stats.norm.ppf((np.arange(n) + 0.5) / n)
plt.plot(q, np.sort(e.ravel()), "o", q, s.item() * q, "r--")
plt.xlabel("normal quantile")
plt.ylabel("sorted residual")
plt.grid(True)
plt.subplot(223)
plt.plot(yh, np.sqrt(abs(e / s)), "o")
plt.xlabel("fitted")
plt.ylabel("sqrt(|e/s|)")
plt.grid(True)
plt.subplot(224)
c, ed = np.histogram(e, 6)
plt.bar((ed[1:] + ed[:-1]) / 2, c, 0.9 * np.diff(ed))
plt.xlabel("residual")
plt.ylabel("count")
plt.tight_layout()
diagnostic_plot = plt.gcf()
plt.show()

# %%
check("diagnostic_plot")

# %%
lo, hi = prediction_interval.ravel()
if hi < 300:
    interpretation = "C"
elif lo > 300:
    interpretation = "D"
elif confidence_interval[0] <= 300 <= confidence_interval[1]:
    interpretation = "A"
else:
    interpretation = "B"
interpretation

# %%
check("interpretation")
