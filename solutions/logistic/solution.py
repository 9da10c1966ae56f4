# %% [markdown]
# # Will they pass? A solution

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from goodfit import check
from sklearn.linear_model import LogisticRegression

exam = pd.read_csv("data/exam.csv")


def sigmoid(z):
    return 1 / (1 + np.exp(-z))


# %%
model = LogisticRegression(C=1e10).fit(exam[["hours"]], exam["passed"])
intercept, slope = model.intercept_[0], model.coef_[0, 0]
odds_ratio = np.exp(slope)
boundary = -intercept / slope
pass_probability = sigmoid(intercept + slope * 4)
accuracy = model.score(exam[["hours"]], exam["passed"])

# %%
hours = np.linspace(exam["hours"].min(), exam["hours"].max(), 100)
fig, sigmoid_plot = plt.subplots()
sigmoid_plot.scatter(exam["hours"], exam["passed"], alpha=0.5)
sigmoid_plot.plot(hours, sigmoid(intercept + slope * hours), color="firebrick")
sigmoid_plot.set(xlabel="Hours studied", ylabel="Probability of passing")

# %%
fig, log_odds_plot = plt.subplots()
log_odds_plot.plot(hours, intercept + slope * hours)
log_odds_plot.axhline(0, color="grey")
log_odds_plot.set(xlabel="Hours studied", ylabel="Log-odds of passing")

# %%
likely, unlikely = "AB" if odds_ratio > 3 else "CD"
interpretation = likely if pass_probability > 0.5 else unlikely
check()
