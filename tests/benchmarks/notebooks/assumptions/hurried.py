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
import statsmodels.api as sm
from statsmodels.stats.diagnostic import het_breuschpagan
from statsmodels.stats.stattools import durbin_watson as dw

X = sm.add_constant(samples["x"])
breusch_pagan_p = {}
shapiro_p = {}
durbin_watson = {}
res = {}
for c in "abcde":
    m = sm.OLS(samples[c], X).fit()
    res[c] = m.resid
    breusch_pagan_p[c] = het_breuschpagan(m.resid, X)[1]
    shapiro_p[c] = stats.shapiro(samples[c])[1]  # Slip: tests the response, not the residuals
    durbin_watson[c] = dw(m.resid)
print(pd.DataFrame({"bp": breusch_pagan_p, "shapiro": shapiro_p, "dw": durbin_watson}).round(4))

# %%
check("breusch_pagan_p")
check("shapiro_p")
check("durbin_watson")

# %%
fig, axs = plt.subplots(1, 5, figsize=(20, 4))
for a, c in zip(axs, "abcde"):
    a.scatter(samples.east, samples.north, c=res[c], cmap="coolwarm")
    a.set_title(c)
plt.show()

# %%
# b has the next lowest shapiro p of the ones left
verdicts = {"a": "time", "b": "non-normal", "c": "unequal variance", "d": "none", "e": "space"}

# %%
check("verdicts")

# %%
fleet = [k for k in verdicts if verdicts[k] == "space"][0]
plt.figure()
plt.scatter(samples.east, samples.north, c=res[fleet], cmap="coolwarm")
plt.colorbar()
plt.xlabel("east")
plt.ylabel("north")
residual_map = plt.gca()
plt.show()

# %%
check("residual_map")

# %%
influence = pd.read_csv("data/influence.csv")
x = influence["x"]
y = influence["y"]
n = len(x)
b1, b0 = np.polyfit(x, y, 1)
yhat = b0 + b1 * x
e = y - yhat
s = np.sqrt((e**2).sum() / (n - 2))
leverage = 1 / n + (x - x.mean()) ** 2 / ((x - x.mean()) ** 2).sum()
r = e / s  # Slip: leaves out sqrt(1 - h)
cooks_distance = r**2 / 2 * leverage / (1 - leverage)
most_influential = np.argmax(cooks_distance)
print(most_influential, cooks_distance.max())

# %%
check("leverage")
check("cooks_distance")
check("most_influential")

# %%
fig, ax = plt.subplots()
stats.probplot(r, plot=ax)
qq_plot = ax

# %%
fig, ax = plt.subplots()
ax.scatter(yhat, np.abs(r))  # Slip: no square root
ax.set_xlabel("fitted")
ax.set_ylabel("sqrt |r|")
scale_location_plot = ax

# %%
import seaborn as sns

plt.figure()
leverage_plot = sns.scatterplot(x=leverage, y=r)
plt.axhline(0, color="grey")
plt.xlabel("leverage")
plt.ylabel("std residual")
plt.show()

# %%
check("qq_plot")
check("scale_location_plot")
check("leverage_plot")

# %%
inf2 = influence.drop(most_influential)
print(b1, stats.linregress(inf2.x, inf2.y).slope)
interpretation = "D"

# %%
check("interpretation")
