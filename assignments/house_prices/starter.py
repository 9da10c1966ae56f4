# %% [markdown]
# # House prices: how sure is the line?
#
# You have the `size` (square metres) and `price` (thousands) of a handful of simulated houses. Another handful would
# give another line. This assignment is about *how different* it could be, and about two intervals that are often
# confused: one for the average house of a given size, and one for a single house.
#
# Write `houses["size"]`, since `houses.size` means something else in pandas.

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

houses = pd.read_csv("data/houses.csv")
houses

# %% [markdown]
# ## 1. Fit the line
#
# Regress `price` ($y$) on `size` ($x$), with an intercept: $\hat y = b_0 + b_1 x$.

# %%
slope = ...
intercept = ...

# %%
check("slope")
check("intercept")

# %% [markdown]
# ## 2. How far do houses stray from it?
#
# With residuals $e_i = y_i - \hat y_i$,
#
# $$R^2 = 1 - \frac{\sum e_i^2}{\sum (y_i - \bar y)^2}, \qquad s = \sqrt{\frac{\sum e_i^2}{n - 2}}$$
#
# $s$ is the residual standard error, the typical miss in thousands. It divides by $n - 2$ because two coefficients were
# fitted. Put the plain $R^2$ in `r_squared` and $s$ in `residual_se`.

# %%
r_squared = ...
residual_se = ...

# %%
check("r_squared")
check("residual_se")

# %% [markdown]
# ## 3. Could the true slope be zero?
#
# With $S_{xx} = \sum (x_i - \bar x)^2$, the slope's standard error is $s / \sqrt{S_{xx}}$. Put it in `slope_se`.
#
# If size made no difference, $b_1 / \text{SE}$ would follow a $t$ distribution with $n - 2$ degrees of freedom. Put the
# **two-sided** p-value in `slope_p`. With so few houses, the normal distribution is not close enough.

# %%
slope_se = ...
slope_p = ...

# %%
check("slope_se")
check("slope_p")

# %% [markdown]
# ## 4. Two intervals at 120 square metres
#
# The **confidence interval** is for the *mean* price of all houses of size $x_0$. The **prediction interval** is for
# the price of *one* such house, so it has that house's own scatter in it too, which is the extra 1:
#
# $$\hat y_0 \pm t^* s \sqrt{\frac{1}{n} + \frac{(x_0 - \bar x)^2}{S_{xx}}}, \qquad
# \hat y_0 \pm t^* s \sqrt{1 + \frac{1}{n} + \frac{(x_0 - \bar x)^2}{S_{xx}}}$$
#
# For 95%, $t^*$ is `stats.t.ppf(0.975, n - 2)`. Give each interval at $x_0 = 120$ as `(lower, upper)`.

# %%
confidence_interval = ...
prediction_interval = ...

# %%
check("confidence_interval")
check("prediction_interval")

# %% [markdown]
# ## 5. Are the errors normal?
#
# Those intervals assume that the *errors* are normal; the prices need not be. Run the Shapiro-Wilk test
# (`stats.shapiro`) on the raw residuals, and put its p-value in `shapiro_p`. A small one would count against normality.

# %%
shapiro_p = ...

# %%
check("shapiro_p")

# %% [markdown]
# ## 6. Draw the bands
#
# On one set of axes, draw the houses as points, the fitted line, and both 95% intervals at every size across the data,
# each as a filled band or a pair of lines. Use the formulas above on a grid from `np.linspace`: the band that
# `sns.regplot` draws is a bootstrap, and is not the same. Label the axes, draw it all in one cell, and keep the Axes or
# the Figure in `band_plot`.

# %%
band_plot = ...

# %%
check("band_plot")

# %% [markdown]
# ## 7. Four diagnostics
#
# Draw one figure with these four plots, in any order, label every axis, and keep the **Figure** in `diagnostic_plot`.
#
# | Plot | Across | Up | Look for |
# |---|---|---|---|
# | residuals | fitted values | residuals | a curve |
# | normal Q-Q (`stats.probplot(e, plot=ax)`) | normal quantiles | sorted residuals | points off the line |
# | scale-location | fitted values | the square root of the absolute standardised residuals | a changing spread |
# | histogram | residuals | count | skew |
#
# To standardise the residuals, divide them by $s$. A library's standardised or studentised residuals are right too.

# %%
diagnostic_plot = ...

# %%
check("diagnostic_plot")

# %% [markdown]
# ## 8. Is this price a surprise?
#
# A house of 120 square metres has just sold for 300 thousand. Which statement is true, going by your intervals? Type
# its letter, in quotes.
#
# - **A.** That is a plausible price for one such house, and 300 is also plausible as the mean for that size.
# - **B.** That is a plausible price for one such house, though 300 is not plausible as the mean for that size.
# - **C.** That is surprisingly high, even for one house.
# - **D.** That is surprisingly low, even for one house.
# - **E.** There is no need to look: 95% of such houses sell within the confidence interval.

# %%
interpretation = ...

# %%
check("interpretation")
