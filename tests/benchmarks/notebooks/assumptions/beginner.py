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

fleets = ["a", "b", "c", "d", "e"]
breusch_pagan_p = {}
shapiro_p = {}
durbin_watson = {}
all_residuals = {}

for fleet in fleets:
    X = sm.add_constant(samples["x"])
    model = sm.OLS(samples[fleet], X).fit()
    e = model.resid
    all_residuals[fleet] = e

    breusch_pagan_p[fleet] = het_breuschpagan(e, X)[1]
    shapiro_p[fleet] = stats.shapiro(e)[1]

    top = 0
    for t in range(1, len(e)):
        top = top + (e[t] - e[t - 1]) ** 2
    durbin_watson[fleet] = top / sum(e**2)

    print("Fleet", fleet)
    print("Breusch-Pagan p:", breusch_pagan_p[fleet])
    print("Shapiro p:", shapiro_p[fleet])
    print("Durbin-Watson:", durbin_watson[fleet])
    print()

# %%
check("breusch_pagan_p")
check("shapiro_p")
check("durbin_watson")

# %%
# find the two fleets that pass all three tests
passed = []
for fleet in fleets:
    if breusch_pagan_p[fleet] >= 0.01 and shapiro_p[fleet] >= 0.01 and 1.4 <= durbin_watson[fleet] <= 2.6:
        passed.append(fleet)
print("These pass everything:", passed)

for fleet in passed:
    plt.figure()
    plt.scatter(samples["east"], samples["north"], c=all_residuals[fleet], cmap="coolwarm")
    plt.colorbar(label="residual")
    plt.xlabel("east")
    plt.ylabel("north")
    plt.title("Fleet " + fleet)
    plt.show()

# %%
# if there are patches, a residual should be like the residual of the closest other place
closest = []
for i in range(len(samples)):
    distance = np.sqrt((samples["east"] - samples["east"][i]) ** 2 + (samples["north"] - samples["north"][i]) ** 2)
    distance = distance.drop(i)
    closest.append(distance.idxmin())

space_fleet = ""
biggest = -1
for fleet in passed:
    e = all_residuals[fleet]
    correlation = np.corrcoef(e, e[closest])[0, 1]
    print(fleet, "correlation with closest place:", correlation)
    if correlation > biggest:
        biggest = correlation
        space_fleet = fleet

# %%
verdicts = {}
for fleet in fleets:
    if breusch_pagan_p[fleet] < 0.01:
        verdicts[fleet] = "unequal variance"
    elif shapiro_p[fleet] < 0.01:
        verdicts[fleet] = "non-normal"
    elif durbin_watson[fleet] < 1.4 or durbin_watson[fleet] > 2.6:
        verdicts[fleet] = "time"
    elif fleet == space_fleet:
        verdicts[fleet] = "space"
    else:
        verdicts[fleet] = "none"
print(verdicts)

# %%
check("verdicts")

# %%
plt.figure()
plt.scatter(samples["east"], samples["north"], c=all_residuals[space_fleet], cmap="coolwarm")
plt.colorbar(label="residual")
plt.xlabel("east")
plt.ylabel("north")
plt.title("Residuals of fleet " + space_fleet)
residual_map = plt.gcf()
plt.show()

# %%
check("residual_map")

# %%
influence = pd.read_csv("data/influence.csv")
x = influence["x"]
y = influence["y"]
n = len(influence)

model = sm.OLS(y, sm.add_constant(x)).fit()
fitted = model.fittedvalues
e = y - fitted
s = np.sqrt(sum(e**2) / (n - 2))

leverage = 1 / n + (x - x.mean()) ** 2 / sum((x - x.mean()) ** 2)
r = e / (s * np.sqrt(1 - leverage))
cooks_distance = r**2 / 2 * leverage / (1 - leverage)
most_influential = np.argmax(cooks_distance)
print("Most influential row:", most_influential)
print("Its Cook's distance:", cooks_distance[most_influential])

# %%
check("leverage")
check("cooks_distance")
check("most_influential")

# %%
plt.figure()
ax = plt.gca()
stats.probplot(r, plot=ax)
plt.xlabel("Normal quantiles")
plt.ylabel("Standardised residuals")
plt.title("Q-Q plot")
qq_plot = ax
plt.show()

# %%
plt.figure()
plt.scatter(fitted, np.sqrt(abs(r)))
plt.xlabel("Fitted values")
plt.ylabel("sqrt(|standardised residual|)")
plt.title("Scale-location plot")
scale_location_plot = plt.gca()
plt.show()

# %%
plt.figure()
plt.scatter(leverage, r)
plt.axhline(0, color="red")
plt.xlabel("Leverage")
plt.ylabel("Standardised residual")
plt.title("Residuals vs leverage")
leverage_plot = plt.gca()
plt.show()

# %%
check("qq_plot")
check("scale_location_plot")
check("leverage_plot")

# %%
influence2 = influence.drop(most_influential)
model2 = sm.OLS(influence2["y"], sm.add_constant(influence2["x"])).fit()
old_slope = model.params["x"]
new_slope = model2.params["x"]
D = cooks_distance[most_influential]
print("Slope with the row:", old_slope)
print("Slope without the row:", new_slope)

if new_slope > old_slope and D > 1:
    interpretation = "A"
elif new_slope > old_slope:
    interpretation = "B"
elif D > 1:
    interpretation = "C"
else:
    interpretation = "D"
print(interpretation)

# %%
check("interpretation")
