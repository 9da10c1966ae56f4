# Written by a model that had seen only the starter.
# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import statsmodels.api as sm
import statsmodels.formula.api as smf
from goodfit import check

exam = pd.read_csv("data/exam.csv")
exam.head()


# %%
def sigmoid(z):
    return 1 / (1 + np.exp(-z))


# %%
check("sigmoid")

# %%
fit = smf.logit("passed ~ hours", data=exam).fit()
print(fit.summary())
print(fit.get_margeff().summary())  # average marginal effect

intercept = fit.params["Intercept"]
slope = fit.params["hours"]

# %%
check("intercept")
check("slope")

# %%
odds = np.exp(fit.conf_int().set_axis(["2.5 %", "97.5 %"], axis=1).assign(OR=fit.params))
print(odds)

odds_ratio = odds.loc["hours", "OR"]
boundary = -intercept / slope
print(f"A pass is more likely than not after {boundary:.2f} hours")

# %%
check("odds_ratio")
check("boundary")

# %%
pass_probability = fit.predict(pd.DataFrame({"hours": [4]})).iloc[0]

confusion = fit.pred_table(threshold=0.5)
accuracy = np.trace(confusion) / confusion.sum()
print(confusion)
print(f"P(pass | 4 hours) = {pass_probability:.3f}, correctly predicted = {accuracy:.1%}")

# %%
check("pass_probability")
check("accuracy")

# %%
grid = pd.DataFrame({"hours": np.linspace(exam["hours"].min(), exam["hours"].max(), 200)})

fig, ax = plt.subplots()
ax.scatter(exam["hours"], exam["passed"], facecolors="none", edgecolors="black", label="Students")
ax.plot(grid["hours"], fit.predict(grid), color="red", label="Logit fit")
ax.axhline(0.5, color="grey", linestyle=":")
ax.axvline(boundary, color="grey", linestyle=":")
ax.set(xlabel="Hours studied", ylabel="P(passed = 1)")
ax.legend()
sigmoid_plot = ax
plt.show()

# %%
check("sigmoid_plot")

# %%
fig, ax = plt.subplots()
ax.set_xlim(exam["hours"].min(), exam["hours"].max())
ax.set_ylim(fit.fittedvalues.min() - 0.5, fit.fittedvalues.max() + 0.5)  # for a logit these are log-odds
sm.graphics.abline_plot(intercept=intercept, slope=slope, ax=ax, color="red")
ax.axhline(0, color="grey", linestyle=":")
ax.axvline(boundary, color="grey", linestyle=":")
ax.set(xlabel="Hours studied", ylabel="Fitted log-odds of passing")
log_odds_plot = ax
plt.show()

# %%
check("log_odds_plot")

# %%
if odds_ratio > 3:
    interpretation = "A" if pass_probability > 0.5 else "B"
else:
    interpretation = "C" if pass_probability > 0.5 else "D"
print(interpretation)

# %%
check("interpretation")
