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
x = houses["size"]
y = houses["price"]
n = len(houses)

result = stats.linregress(x, y)
slope = result.slope
intercept = result.intercept
print("slope:", slope)
print("intercept:", intercept)

# %%
check("slope")
check("intercept")

# %%
y_hat = intercept + slope * x
e = y - y_hat
r_squared = 1 - sum(e**2) / sum((y - y.mean()) ** 2)
residual_se = np.sqrt(sum(e**2) / (n - 2))
print("R squared:", r_squared)
print("s:", residual_se)

# %%
check("r_squared")
check("residual_se")

# %%
Sxx = sum((x - x.mean()) ** 2)
slope_se = residual_se / np.sqrt(Sxx)
t = slope / slope_se
slope_p = 2 * stats.t.sf(abs(t), n - 2)
print("SE:", slope_se)
print("t:", t)
print("p-value:", slope_p)

# %%
check("slope_se")
check("slope_p")

# %%
x0 = 120
y0 = intercept + slope * x0
t_star = stats.t.ppf(0.975, n - 2)

margin1 = t_star * residual_se * np.sqrt(1 / n + (x0 - x.mean()) ** 2 / Sxx)
confidence_interval = (y0 - margin1, y0 + margin1)

margin2 = t_star * residual_se * np.sqrt(1 + 1 / n + (x0 - x.mean()) ** 2 / Sxx)
prediction_interval = (y0 - margin2, y0 + margin2)

print("Confidence interval:", confidence_interval)
print("Prediction interval:", prediction_interval)

# %%
check("confidence_interval")
check("prediction_interval")

# %%
w, shapiro_p = stats.shapiro(e)
print("Shapiro p-value:", shapiro_p)

# %%
check("shapiro_p")

# %%
grid = np.linspace(x.min(), x.max(), 100)
line = []
ci_lower = []
ci_upper = []
pi_lower = []
pi_upper = []
for x0 in grid:
    y0 = intercept + slope * x0
    margin1 = t_star * residual_se * np.sqrt(1 / n + (x0 - x.mean()) ** 2 / Sxx)
    margin2 = t_star * residual_se * np.sqrt(1 + 1 / n + (x0 - x.mean()) ** 2 / Sxx)
    line.append(y0)
    ci_lower.append(y0 - margin1)
    ci_upper.append(y0 + margin1)
    pi_lower.append(y0 - margin2)
    pi_upper.append(y0 + margin2)

plt.figure()
plt.scatter(x, y, label="houses")
plt.plot(grid, line, color="red", label="fitted line")
plt.plot(grid, ci_lower, "g--", label="95% confidence interval")
plt.plot(grid, ci_upper, "g--")
plt.plot(grid, pi_lower, "k:", label="95% prediction interval")
plt.plot(grid, pi_upper, "k:")
plt.xlabel("Size (square metres)")
plt.ylabel("Price (thousands)")
plt.title("House prices")
plt.legend()
band_plot = plt.gca()
plt.show()

# %%
check("band_plot")

# %%
diagnostic_plot = plt.figure(figsize=(10, 8))

plt.subplot(2, 2, 1)
plt.scatter(y_hat, e)
plt.axhline(0, color="red")
plt.xlabel("Fitted values")
plt.ylabel("Residuals")
plt.title("Residuals")

ax = plt.subplot(2, 2, 2)
stats.probplot(e, plot=ax)
plt.xlabel("Normal quantiles")
plt.ylabel("Sorted residuals")
plt.title("Normal Q-Q")

plt.subplot(2, 2, 3)
plt.scatter(y_hat, np.sqrt(abs(e / residual_se)))
plt.xlabel("Fitted values")
plt.ylabel("sqrt(|standardised residuals|)")
plt.title("Scale-location")

plt.subplot(2, 2, 4)
plt.hist(e)
plt.xlabel("Residuals")
plt.ylabel("Count")
plt.title("Histogram")

plt.tight_layout()
plt.show()

# %%
check("diagnostic_plot")

# %%
if prediction_interval[1] < 300:
    interpretation = "C"
elif prediction_interval[0] > 300:
    interpretation = "D"
elif confidence_interval[0] <= 300 and confidence_interval[1] >= 300:
    interpretation = "A"
else:
    interpretation = "B"
print(interpretation)

# %%
check("interpretation")
