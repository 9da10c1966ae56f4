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
    return 1 / (1 + np.exp(-z))


print(sigmoid(0))

# %%
check("sigmoid")

# %%
from sklearn.linear_model import LogisticRegression

X = exam[["hours"]]
y = exam["passed"]

model = LogisticRegression(C=1e10)
model.fit(X, y)
intercept = model.intercept_[0]
slope = model.coef_[0][0]
print("intercept:", intercept)
print("slope:", slope)

# %%
check("intercept")
check("slope")

# %%
odds_ratio = np.exp(slope)
boundary = -intercept / slope
print("odds ratio:", odds_ratio)
print("boundary:", boundary)

# %%
check("odds_ratio")
check("boundary")

# %%
pass_probability = sigmoid(intercept + slope * 4)
print("Probability of passing after 4 hours:", pass_probability)

correct = 0
for i in range(len(exam)):
    p = sigmoid(intercept + slope * exam["hours"][i])
    if p > 0.5:
        prediction = 1
    else:
        prediction = 0
    if prediction == exam["passed"][i]:
        correct = correct + 1
accuracy = correct / len(exam)
print("Accuracy:", accuracy)

# %%
check("pass_probability")
check("accuracy")

# %%
grid = np.linspace(exam["hours"].min(), exam["hours"].max(), 100)

plt.figure()
plt.scatter(exam["hours"], exam["passed"], label="students")
plt.plot(grid, sigmoid(intercept + slope * grid), color="red", label="fitted curve")
plt.xlabel("Hours studied")
plt.ylabel("Probability of passing")
plt.title("Logistic regression")
plt.legend()
sigmoid_plot = plt.gca()
plt.show()

# %%
check("sigmoid_plot")

# %%
grid = np.linspace(exam["hours"].min(), exam["hours"].max(), 100)

plt.figure()
plt.plot(grid, intercept + slope * grid, color="red")
plt.axhline(0, color="gray", linestyle="--")
plt.axvline(boundary, color="gray", linestyle="--")
plt.xlabel("Hours studied")
plt.ylabel("Log-odds of passing")
plt.title("Log-odds")
log_odds_plot = plt.gca()
plt.show()

# %%
check("log_odds_plot")

# %%
if odds_ratio > 3 and pass_probability > 0.5:
    interpretation = "A"
elif odds_ratio > 3:
    interpretation = "B"
elif pass_probability > 0.5:
    interpretation = "C"
else:
    interpretation = "D"
print(interpretation)

# %%
check("interpretation")
