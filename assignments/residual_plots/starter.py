# %% [markdown]
# # Residual plots
#
# A straight line can be fitted to anything. Whether it *should* be is a question for the residuals: what
# is left of each observation once the line has had its say. Here you fit a line, look at its residuals,
# and then learn to recognise three ways in which a line can fail.

# %% [markdown]
# **How to answer.** Your data are your own, so your numbers will differ from your classmates'. Replace each `...` with
# code that computes the answer from the data, and leave the numbers unrounded. Only where a question says *type* should
# you type the answer in. Use any library in `requirements.txt`. Draw each plot in one cell, label its axes, and keep
# its Axes or Figure in the answer's variable (with `plt.gca()`, do that before `plt.show()`). Decoration is welcome.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from goodfit import check
from sklearn.linear_model import LinearRegression
from yellowbrick.regressor import ResidualsPlot

line = pd.read_csv("data/line.csv")
line.head()

# %% [markdown]
# ## 1. Fit the line
#
# Least squares chooses the line $\hat y = b_0 + b_1 x$ with the smallest sum of squared vertical misses:
#
# $$b_1 = \frac{\sum (x_i - \bar x)(y_i - \bar y)}{\sum (x_i - \bar x)^2}, \qquad b_0 = \bar y - b_1 \bar x$$
#
# Regress `y` on `x`, using every row of `line`. Put $b_1$ in `slope` and $b_0$ in `intercept`.

# %%
slope = ...
intercept = ...

# %%
check("slope")
check("intercept")

# %% [markdown]
# ## 2. Residuals
#
# A residual is **observed − fitted**, $e_i = y_i - \hat y_i$, so a point above the line has a positive one.
# Put one residual for each row in `residuals`. If all is well they add up to zero, bar rounding.

# %%
residuals = ...

# %%
check("residuals")

# %% [markdown]
# ## 3. How much does the line explain?
#
# $$R^2 = 1 - \frac{\sum e_i^2}{\sum (y_i - \bar y)^2}$$
#
# compares the line's misses with those of always guessing $\bar y$. Put it in `r_squared`, as a number
# between 0 and 1. This is the plain $R^2$, not the adjusted one.

# %%
r_squared = ...

# %%
check("r_squared")

# %% [markdown]
# ## 4. A function for any data
#
# Write `fit_line(x, y)`. It takes two one-dimensional NumPy arrays and returns `(intercept, slope)`, **in that
# order**. It will be tried on data that you have not seen, so it must use its arguments and not `line`.


# %%
def fit_line(x, y):
    return ...


# %%
check("fit_line")

# %% [markdown]
# ## 5. Plot the residuals
#
# Plot the residuals (up) against either `x` or the fitted values (across). Add a horizontal line at zero and
# label both axes. If a line suits the data, the points form an even band with no shape to it.
#
# A plot answer looks like this:
#
# ```python
# fig, ax = plt.subplots()
# ax.scatter(across, up)
# residual_plot = ax
# ```

# %%
residual_plot = ...

# %%
check("residual_plot")

# %% [markdown]
# ## 6. The same plot from yellowbrick
#
# yellowbrick wraps a scikit-learn model and draws its diagnostics. Make a `ResidualsPlot(LinearRegression())`,
# call its `fit(X, y)` on **all** the rows of `line` (no test split), and then its `show()`, which adds the labels.
# `X` must have two dimensions: `line[["x"]]`, not `line["x"]`. Keep the visualizer in `yellowbrick_plot`.
#
# Compare it with yours. It is upside down, because yellowbrick draws fitted − observed.

# %%
yellowbrick_plot = ...

# %%
check("yellowbrick_plot")

# %% [markdown]
# ## 7. Read the residuals
#
# `data/patterns.csv` has one predictor, `x`, and four responses, `a` to `d`. Its rows are in time order.
# Regress each response on `x`, and plot its residuals twice: against `x`, and against the row number.
# Each of these describes exactly one response:
#
# | Pattern | What you see | What it means |
# |---|---|---|
# | `"none"` | an even band in both plots | the line is adequate |
# | `"curved"` | an arch or a bowl against `x` | the relation is not straight |
# | `"funnel"` | a spread that grows with `x` | the variance is not constant |
# | `"dependent"` | long runs above and below zero against the row number | each error carries over to the next |
#
# Type what you see into `patterns`.

# %%
series = pd.read_csv("data/patterns.csv")
# Draw your plots here. They are not graded.

# %%
patterns = {"a": ..., "b": ..., "c": ..., "d": ...}

# %%
check("patterns")

# %% [markdown]
# ## 8. What does your line say?
#
# Go back to your fit of `line`. Which statement is true of it? Type its letter, in quotes.
#
# - **A.** On average y rises as x rises, and the line accounts for more than half of the variation in y.
# - **B.** On average y rises as x rises, but the line accounts for less than half of the variation in y.
# - **C.** On average y falls as x rises, and the line accounts for more than half of the variation in y.
# - **D.** On average y falls as x rises, but the line accounts for less than half of the variation in y.
# - **E.** A share $R^2$ of the points lie exactly on the line.

# %%
interpretation = ...

# %%
check("interpretation")
