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
import statsmodels.api as sm
import statsmodels.formula.api as smf

fit = smf.glm("passed ~ hours", exam, family=sm.families.Binomial()).fit()
intercept, slope = fit.params["Intercept"], fit.params["hours"]
fit.summary()

# %%
check("intercept")
check("slope")

# %%
odds_ratio = np.exp(fit.params).drop("Intercept")
boundary = -intercept / slope

# %%
check("odds_ratio")
check("boundary")

# %%
pass_probability = fit.predict({"hours": [4]})
accuracy = (fit.fittedvalues.gt(0.5) == exam.passed).mean()

# %%
check("pass_probability")
check("accuracy")

# %%
grid = pd.DataFrame({"hours": np.linspace(exam.hours.min(), exam.hours.max(), 200)})
pred = fit.get_prediction(grid).summary_frame().set_index(grid.hours)
sigmoid_plot = exam.plot("hours", "passed", style="|", color="k", legend=False)
pred[["mean", "mean_ci_lower", "mean_ci_upper"]].plot(ax=sigmoid_plot, style=["b-", "b--", "b--"])
sigmoid_plot.hlines(0.5, 0, boundary, colors="grey", linestyles="dotted")
sigmoid_plot.vlines(boundary, 0, 0.5, colors="grey", linestyles="dotted")
sigmoid_plot.set_ylabel("P(pass)")

# %%
check("sigmoid_plot")

# %%
log_odds_plot = grid.assign(eta=fit.predict(grid, which="linear")).plot("hours", "eta", ylabel="log-odds", legend=False)
log_odds_plot.axhline(0, ls="--", c="grey")
log_odds_plot.axvline(boundary, ls="--", c="grey")

# %%
check("log_odds_plot")

# %%
interpretation = {(True, True): "A", (True, False): "B", (False, True): "C", (False, False): "D"}[
    odds_ratio.item() > 3, pass_probability.item() > 0.5
]

# %%
check("interpretation")
