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
model = LinearRegression().fit(line[["x"]], line["y"])
slope = model.coef_[0]
intercept = model.intercept_
print(slope, intercept)

# %%
check("slope")
check("intercept")

# %%
pred = model.predict(line[["x"]])
residuals = line["y"] - pred

# %%
check("residuals")

# %%
r_squared = 1 - np.sum(residuals**2) / np.sum((line.y - line.y.mean()) ** 2)
print(r_squared)

# %%
check("r_squared")


# %%
def fit_line(x, y):
    b1 = np.cov(x, y)[0, 1] / np.var(x)  # Slip: cov divides by n - 1 but var by n
    b0 = y.mean() - b1 * x.mean()
    return b0, b1


# %%
check("fit_line")

# %%
fig, ax = plt.subplots()
ax.scatter(line["y"], residuals)  # Slip: observed y across, not the fitted values
ax.axhline(0, color="red")
ax.set_xlabel("y")
ax.set_ylabel("residuals")
residual_plot = ax

# %%
check("residual_plot")

# %%
from sklearn.model_selection import train_test_split

# Slip: splits the rows, as in yellowbrick's example
X_train, X_test, y_train, y_test = train_test_split(line[["x"]], line["y"], test_size=0.2, random_state=42)
plt.figure()
yellowbrick_plot = ResidualsPlot(LinearRegression())
yellowbrick_plot.fit(X_train, y_train)
yellowbrick_plot.score(X_test, y_test)
yellowbrick_plot.show()

# %%
check("yellowbrick_plot")

# %%
series = pd.read_csv("data/patterns.csv")
fig, axs = plt.subplots(2, 4, figsize=(16, 7))
for i, c in enumerate("abcd"):
    e = series[c] - np.polyval(np.polyfit(series.x, series[c], 1), series.x)
    axs[0, i].scatter(series.x, e)
    axs[0, i].set_title(c)
    axs[1, i].plot(e)
plt.show()

# %%
patterns = {"a": "curved", "b": "none", "c": "dependent", "d": "funnel"}

# %%
check("patterns")

# %%
interpretation = "D"

# %%
check("interpretation")
