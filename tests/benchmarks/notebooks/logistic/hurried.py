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


# %%
check("sigmoid")

# %%
from sklearn.linear_model import LogisticRegression

X = exam[["hours"]].values
y = exam["passed"]
clf = LogisticRegression(max_iter=10000).fit(X, y)  # Slip: the default penalty is still on
intercept = clf.intercept_[0]
slope = clf.coef_[0][0]

# %%
check("intercept")
check("slope")

# %%
odds_ratio = np.exp(slope)
boundary = -intercept / slope
print(odds_ratio, boundary)

# %%
check("odds_ratio")
check("boundary")

# %%
pass_probability = clf.predict_proba([[4]])[0][0]  # Slip: column 0 is the chance of failing
accuracy = clf.score(X, y)
print(pass_probability, accuracy)

# %%
check("pass_probability")
check("accuracy")

# %%
import seaborn as sns

hs = np.linspace(exam.hours.min(), exam.hours.max(), 200)
p = sigmoid(intercept + slope * hs)
plt.figure()
sigmoid_plot = sns.scatterplot(data=exam, x="hours", y="passed")
plt.plot(hs, p, color="red")
plt.show()

# %%
check("sigmoid_plot")

# %%
plt.figure()
plt.plot(hs, np.log10(p / (1 - p)))  # Slip: log base 10, not the natural log
plt.axhline(0, ls="--", color="grey")
plt.axvline(boundary, ls="--", color="grey")
plt.xlabel("hours")
plt.ylabel("log odds")
log_odds_plot = plt.gca()
plt.show()

# %%
check("log_odds_plot")

# %%
interpretation = "A"

# %%
check("interpretation")
