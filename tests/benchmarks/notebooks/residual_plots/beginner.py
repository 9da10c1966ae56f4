# Written by a model that had seen only the starter.
# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from goodfit import check
from sklearn.linear_model import LinearRegression
from yellowbrick.regressor import ResidualsPlot

line = pd.read_csv("data/line.csv")
line.head()

# %%
x = line["x"]
y = line["y"]
x_bar = x.mean()
y_bar = y.mean()

top = 0
bottom = 0
for i in range(len(x)):
    top = top + (x[i] - x_bar) * (y[i] - y_bar)
    bottom = bottom + (x[i] - x_bar) ** 2

slope = top / bottom
intercept = y_bar - slope * x_bar
print("slope:", slope)
print("intercept:", intercept)

# %%
check("slope")
check("intercept")

# %%
fitted = intercept + slope * x
residuals = y - fitted
print("Sum of the residuals:", sum(residuals))

# %%
check("residuals")

# %%
r_squared = 1 - sum(residuals**2) / sum((y - y_bar) ** 2)
print("R squared:", r_squared)

# %%
check("r_squared")


# %%
def fit_line(x, y):
    x_bar = x.mean()
    y_bar = y.mean()
    top = 0
    bottom = 0
    for i in range(len(x)):
        top = top + (x[i] - x_bar) * (y[i] - y_bar)
        bottom = bottom + (x[i] - x_bar) ** 2
    b1 = top / bottom
    b0 = y_bar - b1 * x_bar
    return (b0, b1)


print(fit_line(x.values, y.values))

# %%
check("fit_line")

# %%
fig, ax = plt.subplots()
ax.scatter(x, residuals)
plt.axhline(0, color="red")
plt.xlabel("x")
plt.ylabel("Residual")
plt.title("Residual plot")
residual_plot = ax
plt.show()

# %%
check("residual_plot")

# %%
plt.figure()
yellowbrick_plot = ResidualsPlot(LinearRegression())
yellowbrick_plot.fit(line[["x"]], line["y"])
yellowbrick_plot.show()

# %%
check("yellowbrick_plot")

# %%
series = pd.read_csv("data/patterns.csv")
all_residuals = {}
for column in ["a", "b", "c", "d"]:
    b0, b1 = fit_line(series["x"].values, series[column].values)
    e = series[column] - (b0 + b1 * series["x"])
    all_residuals[column] = e

    plt.figure(figsize=(10, 4))
    plt.subplot(1, 2, 1)
    plt.scatter(series["x"], e)
    plt.axhline(0, color="red")
    plt.xlabel("x")
    plt.ylabel("Residual")
    plt.title(column + " against x")

    plt.subplot(1, 2, 2)
    plt.scatter(range(len(e)), e)
    plt.axhline(0, color="red")
    plt.xlabel("Row number")
    plt.ylabel("Residual")
    plt.title(column + " against row number")
    plt.show()

# %%
# use a correlation to measure each of the three shapes
curve_score = {}
funnel_score = {}
runs_score = {}
for column in ["a", "b", "c", "d"]:
    e = all_residuals[column].values
    curve_score[column] = abs(np.corrcoef(e, (series["x"] - series["x"].mean()) ** 2)[0, 1])
    funnel_score[column] = np.corrcoef(abs(e), series["x"])[0, 1]
    runs_score[column] = np.corrcoef(e[1:], e[:-1])[0, 1]
    print(column, "curve:", curve_score[column], "funnel:", funnel_score[column], "runs:", runs_score[column])

patterns = {"a": "none", "b": "none", "c": "none", "d": "none"}

best = -1
for column in patterns:
    if curve_score[column] > best:
        best = curve_score[column]
        winner = column
patterns[winner] = "curved"

best = -1
for column in patterns:
    if patterns[column] == "none" and runs_score[column] > best:
        best = runs_score[column]
        winner = column
patterns[winner] = "dependent"

best = -1
for column in patterns:
    if patterns[column] == "none" and funnel_score[column] > best:
        best = funnel_score[column]
        winner = column
patterns[winner] = "funnel"

print(patterns)

# %%
check("patterns")

# %%
if slope > 0 and r_squared > 0.5:
    interpretation = "A"
elif slope > 0:
    interpretation = "B"
elif r_squared > 0.5:
    interpretation = "C"
else:
    interpretation = "D"
print(interpretation)

# %%
check("interpretation")
