# Written by a model that had seen only the starter.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from goodfit import check
from scipy import stats

samples = pd.read_csv("data/samples.csv")
samples.head()

# %%
x = samples["x"].values.reshape(-1, 1)
n = len(x)
X = np.hstack([np.ones((n, 1)), x])
H = X @ np.linalg.inv(X.T @ X) @ X.T
names = "abcde"
E = np.zeros((n, 5))
breusch_pagan_p = {}
shapiro_p = {}
durbin_watson = {}
for k in range(5):
    y = samples[[names[k]]].values
    e = y - H @ y
    E[:, [k]] = e
    u = e**2
    R2 = 1 - np.sum((u - H @ u) ** 2) / np.sum((u - u.mean()) ** 2)
    breusch_pagan_p[names[k]] = 1 - stats.chi2.cdf(n * R2, 1)
    W, p = stats.shapiro(e.ravel())
    shapiro_p[names[k]] = p
    d = np.diff(e, axis=0)
    durbin_watson[names[k]] = (d.T @ d) / (e.T @ e)
print(breusch_pagan_p, shapiro_p, durbin_watson, sep="\n")

# %%
check("breusch_pagan_p")
check("shapiro_p")
check("durbin_watson")

# %%
x = samples["east"].values
y = samples["north"].values
D = np.hypot(x[:, None] - x, y[:, None] - y) + np.diag(np.full(n, np.inf))
nn = np.argsort(D, axis=1)[:, :5]  # five nearest places
verdicts = {}
left = []
for k, c in enumerate(names):
    if durbin_watson[c] < 1.4:
        verdicts[c] = "time"
    elif breusch_pagan_p[c] < 0.01:
        verdicts[c] = "unequal variance"
    elif shapiro_p[c] < 0.01:
        verdicts[c] = "non-normal"
    else:
        left.append(k)
I = []
plt.figure(figsize=(10, 4))
for j, k in enumerate(left):
    e = E[:, k]
    I.append(e @ e[nn].mean(1) / (e @ e))
    verdicts[names[k]] = "none"
    plt.subplot(1, len(left), j + 1)
    plt.scatter(x, y, 30, e, cmap="jet")
    plt.colorbar()
    plt.xlabel("east")
    plt.ylabel("north")
    plt.title("%s: I = %.2f" % (names[k], I[-1]))
plt.show()
ks = left[np.argmax(I)]
verdicts[names[ks]] = "space"
verdicts

# %%
check("verdicts")

# %%
plt.figure()
plt.scatter(x, y, 40, E[:, ks], cmap="jet")
plt.colorbar(label="residual")
i = np.argmax(abs(E[:, ks]))
plt.plot(x[i], y[i], "ko", ms=14, mfc="none")
plt.text(x[i] + 2, y[i] + 2, "largest")
plt.axis("equal")
plt.grid(True)
plt.xlabel("east")
plt.ylabel("north")
residual_map = plt.gca()
plt.show()

# %%
check("residual_map")

# %%
influence = pd.read_csv("data/influence.csv")
x = influence[["x"]].values
y = influence[["y"]].values
n = len(y)
X = np.c_[np.ones(n), x]
b = np.linalg.solve(X.T @ X, X.T @ y)
yh = X @ b
e = y - yh
h = 1 / n + (x - x.mean()) ** 2 / np.sum((x - x.mean()) ** 2)
s = np.sqrt(e.T @ e / (n - 2))
r = e / (s * np.sqrt(1 - h))
leverage = h
cooks_distance = r**2 / 2 * h / (1 - h)
most_influential = i = np.argmax(cooks_distance)

# %%
check("leverage")
check("cooks_distance")
check("most_influential")

# %%
q = stats.norm.ppf((np.arange(1, n + 1) - 0.5) / n)
plt.figure()
plt.plot(q, np.sort(r, axis=0), "b+")
plt.plot([-3, 3], [-3, 3], "r-.")
plt.xlabel("Standard normal quantiles")
plt.ylabel("Sorted standardised residuals")
plt.grid(True)
qq_plot = plt.gcf()
plt.show()

# %%
plt.plot(yh, np.sqrt(abs(r)), "o")
plt.plot(yh[i], np.sqrt(abs(r[i])), "r*", ms=14)
plt.xlabel("fitted")
plt.ylabel(r"$\sqrt{|r|}$")
plt.grid(True)
scale_location_plot = plt.gca()
plt.show()

# %%
k = np.arange(n) != i
plt.plot(h[k], r[k], "bo")
plt.plot(h[i], r[i], "rs", ms=10)
plt.text(h[i, 0], r[i, 0] + 0.25, "row %d" % i, ha="right")
hh = np.linspace(0.02, h.max() * 1.1, 100)
for d in [0.5, 1]:
    plt.plot(hh, np.sqrt(2 * d * (1 - hh) / hh), "r:", hh, -np.sqrt(2 * d * (1 - hh) / hh), "r:")
plt.ylim(-abs(r).max() - 1, abs(r).max() + 1)
plt.xlabel("leverage")
plt.ylabel("standardised residual")
plt.grid(True)
leverage_plot = plt.gca()
plt.show()

# %%
check("qq_plot")
check("scale_location_plot")
check("leverage_plot")

# %%
b2 = np.linalg.lstsq(X[k], y[k], rcond=None)[0]
if b2[1] > b[1]:
    interpretation = "A" if cooks_distance[i] > 1 else "B"
else:
    interpretation = "C" if cooks_distance[i] > 1 else "D"
interpretation

# %%
check("interpretation")
