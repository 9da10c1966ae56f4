# Written by a model that had seen only the starter.
# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns
from goodfit import check
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import accuracy_score

sns.set_theme(style="whitegrid")

exam = pd.read_csv("data/exam.csv")
print(exam.head())
print(exam.groupby("passed")["hours"].describe().round(2))


# %%
def sigmoid(z):
    """Turn log-odds into a probability."""
    return 1 / (1 + np.exp(-z))


print(sigmoid(0), sigmoid(np.array([-2, 0, 2])))

# %%
check("sigmoid")

# %%
X = exam[["hours"]]
y = exam["passed"]

# A huge C turns the penalty off
model = LogisticRegression(C=1e10, max_iter=1000).fit(X, y)
intercept = model.intercept_[0]
slope = model.coef_[0, 0]
print(f"log-odds = {intercept:.4f} + {slope:.4f} * hours")

# %%
check("intercept")
check("slope")

# %%
odds_ratio = np.exp(slope)
boundary = -intercept / slope
print(f"Each extra hour multiplies the odds by {odds_ratio:.2f}")
print(f"A pass becomes more likely than a fail at {boundary:.2f} hours")

# %%
check("odds_ratio")
check("boundary")

# %%
pass_probability = model.predict_proba(pd.DataFrame({"hours": [4]}))[0, 1]

exam["probability"] = model.predict_proba(X)[:, 1]
exam["predicted"] = (exam["probability"] > 0.5).astype(int)
accuracy = accuracy_score(y, exam["predicted"])

print(f"P(pass | 4 hours) = {pass_probability:.3f}")
print(f"Accuracy = {accuracy:.1%}")
print(pd.crosstab(exam["passed"], exam["predicted"]))

# %%
check("pass_probability")
check("accuracy")

# %%
grid = np.linspace(exam["hours"].min(), exam["hours"].max(), 300)
log_odds = intercept + slope * grid
exam["Result"] = exam["passed"].map({0: "Failed", 1: "Passed"})

fig, ax = plt.subplots(figsize=(9, 5))
palette = {"Failed": "tomato", "Passed": "seagreen"}
sns.scatterplot(data=exam, x="hours", y="passed", hue="Result", palette=palette, s=60, alpha=0.7, ax=ax)
ax.plot(grid, sigmoid(log_odds), color="navy", linewidth=2, label="Fitted probability")
ax.axhline(0.5, color="grey", linestyle=":")
ax.axvline(boundary, color="grey", linestyle="--", label=f"Boundary ({boundary:.2f} h)")
ax.set_title("Probability of passing against hours studied")
ax.set_xlabel("Hours studied")
ax.set_ylabel("Probability of passing")
ax.legend(loc="center right")
sigmoid_plot = ax
plt.show()

# %%
check("sigmoid_plot")

# %%
fig, ax = plt.subplots(figsize=(9, 5))
sns.lineplot(x=grid, y=log_odds, color="navy", linewidth=2, label="Fitted log-odds", ax=ax)
ax.axhline(0, color="grey", linestyle=":")
ax.scatter([boundary], [0], color="crimson", s=70, zorder=3, label=f"Boundary ({boundary:.2f} h)")
ax.set_title("On the log-odds scale the model is a straight line")
ax.set_xlabel("Hours studied")
ax.set_ylabel("Log-odds of passing")
ax.legend()
log_odds_plot = ax
plt.show()

# %%
check("log_odds_plot")

# %%
if odds_ratio > 3:
    interpretation = "A" if pass_probability > 0.5 else "B"
else:
    interpretation = "C" if pass_probability > 0.5 else "D"
print("Answer:", interpretation)

# %%
check("interpretation")
