# Written by a model that had seen only the starter.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from goodfit import check

exam = pd.read_csv("data/exam.csv")
exam.head()


# %%
def sigmoid(z):
    return 1.0 / (1.0 + np.exp(-z))


# %%
check("sigmoid")

# %%
x = exam[["hours"]].values
y = exam[["passed"]].values
X = np.c_[np.ones_like(x), x]
b = np.zeros((2, 1))
for it in range(50):  # Newton-Raphson
    p = sigmoid(X @ b)
    g = X.T @ (p - y) / len(y)
    if np.linalg.norm(g) < 1e-6:
        break
    b -= np.linalg.solve(X.T @ (p * (1 - p) * X) / len(y), g)
intercept, slope = b
print(it, b)

# %%
check("intercept")
check("slope")

# %%
odds_ratio = np.exp(slope)
boundary = -intercept / slope

# %%
check("odds_ratio")
check("boundary")

# %%
pass_probability = sigmoid(np.array([[1, 4]]) @ b)
accuracy = sum((sigmoid(X @ b) > 0.5) == y) / len(y)

# %%
check("pass_probability")
check("accuracy")

# %%
plt.plot(x[y == 1], y[y == 1], "go", x[y == 0], y[y == 0], "rx")
x = np.linspace(x.min(), x.max(), 200)
X = np.c_[np.ones(200), x]
plt.plot(x, sigmoid(X @ b), "b", lw=2)
plt.plot([x[0], boundary[0], boundary[0]], [0.5, 0.5, 0], "k:")
plt.plot(4, pass_probability, "k*", ms=12)
plt.text(4.2, pass_probability.item(), "4 h")
plt.xlabel("hours")
plt.ylabel("P(pass)")
plt.grid(True)
sigmoid_plot = plt.gcf()
plt.show()

# %%
check("sigmoid_plot")

# %%
x = np.array([x[0], x[-1]])
y = b[0] + b[1] * x
plt.plot(x, y, "-", x, [0, 0], "k--", boundary, 0, "ro")
plt.text(boundary[0], -0.6, "boundary = %.2f" % boundary[0])
plt.xlabel("hours")
plt.ylabel("log-odds")
plt.grid(True)
log_odds_plot = plt.gca()
plt.show()

# %%
check("log_odds_plot")

# %%
L = np.array([["A", "B"], ["C", "D"]])
interpretation = L[int(odds_ratio[0] <= 3), int(pass_probability[0, 0] <= 0.5)]
interpretation

# %%
check("interpretation")
