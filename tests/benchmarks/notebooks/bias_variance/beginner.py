# Written by a model that had seen only the starter.
# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from goodfit import check

wave = pd.read_csv("data/wave.csv")
degrees = [1, 3, 7, 15]
wave.head()

# %%
x = wave["x"]
y = wave["y"]
n = len(wave)

training_r_squared = []
for d in degrees:
    coefs = np.polyfit(x, y, d)
    y_hat = np.polyval(coefs, x)
    rss = sum((y - y_hat) ** 2)
    tss = sum((y - y.mean()) ** 2)
    r2 = 1 - rss / tss
    training_r_squared.append(r2)
    print("degree", d, "R squared:", r2)

# %%
check("training_r_squared")

# %%
adjusted_r_squared = []
aic = []
bic = []
for d in degrees:
    coefs = np.polyfit(x, y, d)
    y_hat = np.polyval(coefs, x)
    rss = sum((y - y_hat) ** 2)
    tss = sum((y - y.mean()) ** 2)
    r2 = 1 - rss / tss
    k = d + 1
    adjusted_r_squared.append(1 - (1 - r2) * (n - 1) / (n - k))
    aic.append(n * np.log(rss / n) + 2 * k)
    bic.append(n * np.log(rss / n) + k * np.log(n))

print("Adjusted R squared:", adjusted_r_squared)
print("AIC:", aic)
print("BIC:", bic)

# %%
check("adjusted_r_squared")
check("aic")
check("bic")

# %%
cv_mse = []
for d in degrees:
    errors = []
    for fold in wave["fold"].unique():
        train = wave[wave["fold"] != fold]
        test = wave[wave["fold"] == fold]
        coefs = np.polyfit(train["x"], train["y"], d)
        predictions = np.polyval(coefs, test["x"])
        mse = np.mean((test["y"] - predictions) ** 2)
        errors.append(mse)
    cv_mse.append(np.mean(errors))
    print("degree", d, "CV MSE:", np.mean(errors))

# %%
check("cv_mse")

# %%
best_degree = degrees[cv_mse.index(min(cv_mse))]
print("The best degree is", best_degree)

# %%
check("best_degree")

# %%
grid = np.linspace(x.min(), x.max(), 300)

fits_plot = plt.figure(figsize=(10, 6))
plt.scatter(x, y, color="gray", label="data")
for d in degrees:
    coefs = np.polyfit(x, y, d)
    plt.plot(grid, np.polyval(coefs, grid), label="degree " + str(d))
plt.xlabel("x")
plt.ylabel("y")
plt.title("Four polynomial fits")
plt.legend()
plt.show()

# %%
check("fits_plot")

# %%
mse3 = cv_mse[1]
mse7 = cv_mse[2]
mse15 = cv_mse[3]
ratio = mse15 / min(cv_mse)
print("Degree 15 divided by the best:", ratio)

if mse7 < mse3 and ratio > 1.5:
    interpretation = "A"
elif mse7 < mse3:
    interpretation = "B"
elif ratio > 1.5:
    interpretation = "C"
else:
    interpretation = "D"
print(interpretation)

# %%
check("interpretation")
