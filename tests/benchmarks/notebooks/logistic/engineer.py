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
def newton_logit(X, y, tol=1e-10, maxit=100):
    """Maximum likelihood by Newton-Raphson."""
    b = np.zeros(X.shape[1])
    for _ in range(maxit):
        p = sigmoid(X @ b)
        g = X.T @ (p - y) / len(y)
        if np.linalg.norm(g) < tol:
            return b
        H = X.T @ np.diag(p * (1 - p)) @ X / len(y)
        b = b - np.linalg.solve(H, g)
    raise RuntimeError("Newton did not converge")


x = exam["hours"].to_numpy(float)
y = exam["passed"].to_numpy(float)
X = np.c_[np.ones(len(x)), x]
b = newton_logit(X, y)
intercept, slope = b
print("b0 = %.4f, b1 = %.4f" % (intercept, slope))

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
pass_probability = sigmoid(np.array([1, 4]) @ b)
accuracy = np.mean((sigmoid(X @ b) > 0.5) == y)

# %%
check("pass_probability")
check("accuracy")

# %%
xx = np.linspace(x.min(), x.max(), 200)
zz = intercept + slope * xx

plt.figure()
plt.plot(x, y, "bx", label="students")
plt.plot(xx, sigmoid(zz), "r-", lw=2, label="fit")
plt.plot([boundary, boundary], [0, 1], "k--", label="boundary")
plt.xlabel("Study time [h]")
plt.ylabel("P(pass)")
plt.legend()
plt.grid(True)
sigmoid_plot = plt.gca()
plt.show()

# %%
check("sigmoid_plot")

# %%
plt.figure()
plt.plot(xx, zz, "r-", lw=2)
plt.plot(xx, np.zeros_like(xx), "k--")
plt.plot(boundary, 0, "ko")
plt.text(boundary, -0.5, "  %.2f h" % boundary)
plt.xlabel("Study time [h]")
plt.ylabel(r"$\ln(p/(1-p))$")
plt.grid(True)
log_odds_plot = plt.gca()
plt.show()

# %%
check("log_odds_plot")

# %%
if odds_ratio > 3:
    interpretation = "A" if pass_probability > 0.5 else "B"
else:
    interpretation = "C" if pass_probability > 0.5 else "D"
print(odds_ratio, pass_probability, interpretation)

# %%
check("interpretation")
