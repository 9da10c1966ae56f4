# Written by a model that had seen only the starter.
# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from goodfit import check
from scipy import stats
from scipy.spatial.distance import pdist, squareform

samples = pd.read_csv("data/samples.csv")
samples.head()


# %%
def linfit(x, y):
    """Coefficients [b0, b1] and residuals of a straight line, like A\\y."""
    A = np.column_stack([np.ones_like(x), x])
    b = np.linalg.lstsq(A, y, rcond=None)[0]
    return b, y - A @ b


def bptest(x, e):
    u = e**2
    _, v = linfit(x, u)
    R2 = 1 - (v @ v) / np.sum((u - u.mean()) ** 2)
    return stats.chi2.sf(len(e) * R2, 1)


def dwstat(e):
    return np.sum(np.diff(e) ** 2) / (e @ e)


fleets = list("abcde")
weight = samples["x"].to_numpy(float)
res = {f: linfit(weight, samples[f].to_numpy(float))[1] for f in fleets}

breusch_pagan_p = {f: bptest(weight, res[f]) for f in fleets}
shapiro_p = {f: stats.shapiro(res[f])[1] for f in fleets}
durbin_watson = {f: dwstat(res[f]) for f in fleets}
for f in fleets:
    print("%s: BP p = %.3g, SW p = %.3g, d = %.3f" % (f, breusch_pagan_p[f], shapiro_p[f], durbin_watson[f]))

# %%
check("breusch_pagan_p")
check("shapiro_p")
check("durbin_watson")

# %%
P = samples[["east", "north"]].to_numpy(float)


def neighbour_corr(P, e, k=5):
    """Correlation of each residual with the mean of its k nearest neighbours."""
    D = squareform(pdist(P))
    np.fill_diagonal(D, np.inf)
    idx = np.argsort(D, axis=1)[:, :k]
    return np.corrcoef(e, e[idx].mean(axis=1))[0, 1]


def draw_map(ax, f):
    lim = np.abs(res[f]).max()
    sc = ax.scatter(P[:, 0], P[:, 1], s=45, c=res[f], cmap="coolwarm", vmin=-lim, vmax=lim, edgecolors="k")
    ax.figure.colorbar(sc, ax=ax, label="residual")
    ax.set_xlabel("east")
    ax.set_ylabel("north")
    ax.set_title("Fleet " + f)
    ax.axis("equal")


failed = {}
for f in fleets:
    if breusch_pagan_p[f] < 0.01:
        failed[f] = "unequal variance"
    elif shapiro_p[f] < 0.01:
        failed[f] = "non-normal"
    elif not 1.4 <= durbin_watson[f] <= 2.6:
        failed[f] = "time"
passed = [f for f in fleets if f not in failed]

plt.figure(figsize=(11, 4.5))
for i, f in enumerate(passed):
    draw_map(plt.subplot(1, len(passed), i + 1), f)
plt.tight_layout()
plt.show()

# %%
rho = [neighbour_corr(P, res[f]) for f in passed]
patchy = passed[np.argmax(rho)]
verdicts = {f: failed.get(f, "none") for f in fleets}
verdicts[patchy] = "space"
print(passed, np.round(rho, 2), verdicts)

# %%
check("verdicts")

# %%
fig, residual_map = plt.subplots()
draw_map(residual_map, patchy)
plt.show()

# %%
check("residual_map")

# %%
influence = pd.read_csv("data/influence.csv")
x = influence["x"].to_numpy(float)
y = influence["y"].to_numpy(float)
n = len(y)

X = np.column_stack([np.ones(n), x])
H = X @ np.linalg.solve(X.T @ X, X.T)  # hat matrix
yhat = H @ y
e = y - yhat
s = np.linalg.norm(e) / np.sqrt(n - 2)

leverage = np.diag(H)
r = e / (s * np.sqrt(1 - leverage))
cooks_distance = r**2 / 2 * leverage / (1 - leverage)
most_influential = np.argmax(cooks_distance)

# %%
check("leverage")
check("cooks_distance")
check("most_influential")

# %%
plt.figure()
qq_plot = plt.gca()
stats.probplot(r, plot=qq_plot)
plt.xlabel("Normal quantiles")
plt.ylabel("Sorted standardised residuals")
plt.grid(True)
plt.show()

# %%
plt.figure()
plt.plot(yhat, np.sqrt(np.abs(r)), "bo")
plt.xlabel(r"Fitted value $\hat{y}$")
plt.ylabel(r"$\sqrt{|r_i|}$")
plt.title("Scale-location")
plt.grid(True)
scale_location_plot = plt.gca()
plt.show()

# %%
plt.figure()
plt.plot(leverage, r, "bo", label="rows")
plt.plot(leverage[most_influential], r[most_influential], "ro", ms=14, mfc="none", label="most influential")
hh = np.linspace(0.02, 1.1 * leverage.max(), 200)
rr = np.sqrt(2 * (1 - hh) / hh)  # contour D = 1
plt.plot(hh, rr, "r--", label="D = 1")
plt.plot(hh, -rr, "r--")
plt.ylim(np.array([-1, 1]) * (np.abs(r).max() + 1))
plt.xlabel("Leverage $h_i$")
plt.ylabel("Standardised residual $r_i$")
plt.legend()
plt.grid(True)
leverage_plot = plt.gca()
plt.show()

# %%
check("qq_plot")
check("scale_location_plot")
check("leverage_plot")

# %%
keep = np.arange(n) != most_influential
b_all, _ = linfit(x, y)
b_cut, _ = linfit(x[keep], y[keep])
Dmax = cooks_distance[most_influential]
if b_cut[1] > b_all[1]:
    interpretation = "A" if Dmax > 1 else "B"
else:
    interpretation = "C" if Dmax > 1 else "D"
print("slope %.4f -> %.4f, D = %.3f: %s" % (b_all[1], b_cut[1], Dmax, interpretation))

# %%
check("interpretation")
