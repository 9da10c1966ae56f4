# Written by a model that had seen only the starter.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns
from goodfit import check
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import accuracy_score

exam = pd.read_csv("data/exam.csv")
exam.head()


# %%
def sigmoid(z):
    return expit(z)


# %%
check("sigmoid")

# %%
clf = LogisticRegression(C=1e10).fit(exam[["hours"]], exam["passed"])
intercept = clf.intercept_[0]
slope = pd.Series(clf.coef_[0], index=clf.feature_names_in_)
slope

# %%
check("intercept")
check("slope")

# %%
from scipy.optimize import brentq

odds_ratio = np.exp(slope)
boundary = brentq(lambda h: intercept + slope["hours"] * h, -100, 100)

# %%
check("odds_ratio")
check("boundary")

# %%
pass_probability = pd.DataFrame(clf.predict_proba(pd.DataFrame({"hours": [4]})), columns=clf.classes_)[1]
accuracy = accuracy_score(exam.passed, clf.predict(exam[["hours"]]))

# %%
check("pass_probability")
check("accuracy")

# %%
grid = pd.DataFrame({"hours": np.linspace(exam.hours.min(), exam.hours.max(), 300)})
grid = grid.assign(p=clf.predict_proba(grid)[:, 1], log_odds=clf.decision_function(grid))
fig, ax = plt.subplots(figsize=(8, 4.5))
sns.scatterplot(
    exam.assign(result=exam.passed.map({0: "fail", 1: "pass"})),
    x="hours",
    y="passed",
    hue="result",
    style="result",
    alpha=0.6,
    ax=ax,
)
sns.lineplot(grid, x="hours", y="p", color="k", label="fitted probability", ax=ax)
ax.axhline(0.5, ls=":", c="grey")
ax.axvline(boundary, ls="--", c="grey", label=f"boundary: {boundary:.1f} h")
ax.axvspan(boundary, exam.hours.max(), color="green", alpha=0.06)
ax.plot(4, pass_probability[0], "r*", ms=14, label="4 hours")
ax.set(xlabel="Hours studied", ylabel="P(pass)", title=f"Accuracy {accuracy:.0%}")
ax.legend()
sigmoid_plot = fig

# %%
check("sigmoid_plot")

# %%
log_odds_plot = sns.relplot(grid, x="hours", y="log_odds", kind="line", height=4, aspect=1.6)
log_odds_plot.refline(x=boundary, y=0).set_axis_labels("Hours studied", "Log-odds of passing")
log_odds_plot.ax.fill_between(grid.hours, 0, grid.log_odds, where=grid.log_odds > 0, alpha=0.15, color="green")
log_odds_plot.ax.annotate(
    "even odds", (boundary, 0), xytext=(20, -30), textcoords="offset points", arrowprops=dict(arrowstyle="->")
)
log_odds_plot.set(title="A straight line on the log-odds scale")
# %%
check("log_odds_plot")

# %%
interpretation = "ABCD"[2 * int(odds_ratio.item() <= 3) + int(pass_probability.item() <= 0.5)]
interpretation

# %%
check("interpretation")
