# Written by a model that had seen only the starter.
# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from goodfit import check
from scipy import stats

salaries = pd.read_csv("data/salaries.csv")
salaries.describe()

# %%
n = len(salaries)
p = 3
ones = np.ones(n)
experience = salaries["experience"].values
education = salaries["education"].values
performance = salaries["performance"].values
y = salaries["salary"].values

X = np.column_stack([ones, experience, education, performance])
coefficients = np.linalg.inv(X.T @ X) @ X.T @ y
print(coefficients)

# %%
check("coefficients")

# %%
e = y - X @ coefficients
s2 = sum(e**2) / (n - p - 1)
matrix = s2 * np.linalg.inv(X.T @ X)

standard_errors = []
for i in range(4):
    standard_errors.append(np.sqrt(matrix[i][i]))
print(standard_errors)

# %%
check("standard_errors")

# %%
names = ["intercept", "experience", "education", "performance"]
t_statistics = []
p_values = []
for i in range(4):
    t = coefficients[i] / standard_errors[i]
    p_value = 2 * stats.t.sf(abs(t), n - p - 1)
    t_statistics.append(t)
    p_values.append(p_value)
    print(names[i], "t =", t, "p =", p_value)

# %%
check("t_statistics")
check("p_values")

# %%
r_squared = 1 - sum(e**2) / sum((y - y.mean()) ** 2)
f_statistic = (r_squared / p) / ((1 - r_squared) / (n - p - 1))
f_p_value = stats.f.sf(f_statistic, p, n - p - 1)
adjusted_r_squared = 1 - (1 - r_squared) * (n - 1) / (n - p - 1)
print("F:", f_statistic)
print("p-value:", f_p_value)
print("Adjusted R squared:", adjusted_r_squared)

# %%
check("f_statistic")
check("f_p_value")
check("adjusted_r_squared")

# %%
# experience
X1 = np.column_stack([ones, education, performance])
b1 = np.linalg.inv(X1.T @ X1) @ X1.T @ experience
e1 = experience - X1 @ b1
r2_1 = 1 - sum(e1**2) / sum((experience - experience.mean()) ** 2)

# education
X2 = np.column_stack([ones, experience, performance])
b2 = np.linalg.inv(X2.T @ X2) @ X2.T @ education
e2 = education - X2 @ b2
r2_2 = 1 - sum(e2**2) / sum((education - education.mean()) ** 2)

# performance
X3 = np.column_stack([ones, experience, education])
b3 = np.linalg.inv(X3.T @ X3) @ X3.T @ performance
e3 = performance - X3 @ b3
r2_3 = 1 - sum(e3**2) / sum((performance - performance.mean()) ** 2)

vif = [1 / (1 - r2_1), 1 / (1 - r2_2), 1 / (1 - r2_3)]
print(vif)

# %%
check("vif")

# %%
t_star = stats.t.ppf(0.975, n - p - 1)
margins = []
for i in range(1, 4):
    margins.append(t_star * standard_errors[i])

plt.figure()
plt.errorbar(["experience", "education", "performance"], coefficients[1:], yerr=margins, fmt="o", capsize=5)
plt.axhline(0, color="red", linestyle="--")
plt.xlabel("Predictor")
plt.ylabel("Slope (thousands per unit)")
plt.title("Slopes with 95% confidence intervals")
coefficient_plot = plt.gca()
plt.show()

# %%
check("coefficient_plot")

# %%
p_education = p_values[2]
p_performance = p_values[3]

if p_education < 0.05 and p_performance < 0.05:
    interpretation = "A"
elif p_education < 0.05:
    interpretation = "B"
elif p_performance < 0.05:
    interpretation = "C"
else:
    interpretation = "D"
print(interpretation)

# %%
check("interpretation")
