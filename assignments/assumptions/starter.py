# %% [markdown]
# # When the assumptions fail
#
# A regression's standard errors and p-values assume that its errors have a constant variance, are normal, and are
# independent of one another, in time and in space. In part one you find which assumption each of five data sets breaks.
# In part two you find the single row that has the most say in a fit.
#
# The data are simulated.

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
from scipy import stats

samples = pd.read_csv("data/samples.csv")
samples.head()

# %% [markdown]
# ## Part one: five fleets
#
# Each row is one day, **in time order**. On that day five fleets, `a` to `e`, each drove a van of weight `x` (tonnes)
# near the place (`east`, `north`), and recorded its fuel economy.
#
# ### 1. Three tests
#
# Regress each fleet's column on `x` alone, with an intercept, and test its raw residuals $e$. Give each answer as a
# dict or a Series keyed by the column, such as `{"a": 0.31, ...}`.
#
# | Answer | Asks | What to give | Fails if |
# |---|---|---|---|
# | `breusch_pagan_p` | Is the variance constant? | the Breusch-Pagan p-value | p < 0.01 |
# | `shapiro_p` | Are the errors normal? | the p-value from `stats.shapiro` | p < 0.01 |
# | `durbin_watson` | Does one day's error carry over to the next? | the statistic $d$ | it is outside 1.4 to 2.6 |
#
# For Breusch-Pagan, regress $e^2$ on `x`, and compare $nR^2$ with $\chi^2$ on 1 degree of freedom. statsmodels has it
# as `het_breuschpagan`, whose F form is right too, as is the original form of the test. Durbin and Watson's statistic
# is $d = \sum (e_t - e_{t-1})^2 / \sum e_t^2$, in the order of the file. statsmodels' function for it has
# the same name as your answer, so call it through its module: `sm.stats.durbin_watson`.

# %%
breusch_pagan_p = ...
shapiro_p = ...
durbin_watson = ...

# %%
check("breusch_pagan_p")
check("shapiro_p")
check("durbin_watson")

# %% [markdown]
# ### 2. Your verdicts
#
# Three fleets fail one test each. Two pass them all, but no test so far has looked at *where* the vans were. Plot those
# two fleets' residuals as colours over `east` and `north`: one shows patches, where nearby places have similar
# residuals.
#
# Give each fleet one of `"none"`, `"unequal variance"`, `"non-normal"`, `"time"` and `"space"`. Each is used once: type
# them in.

# %%
# Draw your maps here. They are not graded.

# %%
verdicts = {"a": ..., "b": ..., "c": ..., "d": ..., "e": ...}

# %%
check("verdicts")

# %% [markdown]
# ### 3. The map
#
# Keep the map for the fleet that you called `"space"` in `residual_map`: a point for each row, with `east` across,
# `north` up, and the residual as its colour (`scatter(..., c=residuals)`).

# %%
residual_map = ...

# %%
check("residual_map")

# %% [markdown]
# ## Part two: one row that matters
#
# ### 4. Leverage and influence
#
# Regress `y` on `x` in `data/influence.csv`, with an intercept. A row's **leverage** $h_i$ measures how unusual its $x$
# is. Its **standardised residual** $r_i$ measures how unusual its $y$ is, given $x$. It takes both to move the line,
# and **Cook's distance** $D_i$ combines them:
#
# $$h_i = \frac{1}{n} + \frac{(x_i - \bar x)^2}{\sum_j (x_j - \bar x)^2}, \qquad r_i = \frac{e_i}{s\sqrt{1 - h_i}},
# \qquad D_i = \frac{r_i^2}{2} \cdot \frac{h_i}{1 - h_i}$$
#
# Here $s^2 = \sum e_i^2 / (n - 2)$, and the 2 in $D_i$ is the number of coefficients. Give one value for each row. Then
# put the position of the row with the largest Cook's distance, **counting from 0**, in `most_influential`.

# %%
influence = pd.read_csv("data/influence.csv")
leverage = ...
cooks_distance = ...
most_influential = ...

# %%
check("leverage")
check("cooks_distance")
check("most_influential")

# %% [markdown]
# ### 5. Three plots of that fit
#
# Use all the rows, and one cell for each plot. Raw residuals, or a library's studentised ones, will do for $r_i$.
#
# - `qq_plot`: the sorted $r_i$ against normal quantiles. `stats.probplot(r, plot=ax)` draws it.
# - `scale_location_plot`: $\sqrt{|r_i|}$ (up) against the fitted values (across).
# - `leverage_plot`: $r_i$ (up) against the leverage (across). Influential rows are towards its right-hand corners.

# %%
qq_plot = ...

# %%
scale_location_plot = ...

# %%
leverage_plot = ...

# %%
check("qq_plot")
check("scale_location_plot")
check("leverage_plot")

# %% [markdown]
# ### 6. What is that row doing?
#
# A Cook's distance above 1 is usually taken to mean that a fit should not be reported without saying so. Refit without
# your most influential row. Which statement is true? Type its letter, in quotes.
#
# - **A.** Without it the slope is higher, and its Cook's distance is above 1.
# - **B.** Without it the slope is higher, but its Cook's distance is below 1.
# - **C.** Without it the slope is lower, and its Cook's distance is above 1.
# - **D.** Without it the slope is lower, but its Cook's distance is below 1.
# - **E.** It has the largest Cook's distance, so it must be an error and should be deleted.

# %%
interpretation = ...

# %%
check("interpretation")
