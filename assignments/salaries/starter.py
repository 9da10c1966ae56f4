# %% [markdown]
# # What goes with a higher salary?
#
# You have the `salary` (thousands) of some simulated employees, with their years of `experience`, years of `education`
# and `performance` rating. Multiple regression asks what each is worth *when the other two are held fixed*, and how
# sure we can be. You will build the whole of a regression's summary table.
#
# Where an answer has one number for each coefficient, list **the intercept first,
# then experience, education and performance**, or give a Series or dict in any order, labelled with those names
# (`const` will do for the intercept).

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

salaries = pd.read_csv("data/salaries.csv")
salaries.describe()

# %% [markdown]
# ## 1. The coefficients
#
# Regress `salary` on the three predictors in their own units, with an intercept. If $X$ is a column of ones followed by
# the predictors, least squares gives $b = (X^\top X)^{-1} X^\top y$. Put all four numbers in `coefficients`.

# %%
coefficients = ...

# %%
check("coefficients")

# %% [markdown]
# ## 2. Their standard errors
#
# With $n$ rows and $p = 3$ predictors, the errors' variance is estimated by $s^2 = \sum e_i^2 / (n - p - 1)$. The
# standard errors are the square roots of the diagonal of $s^2 (X^\top X)^{-1}$.

# %%
standard_errors = ...

# %%
check("standard_errors")

# %% [markdown]
# ## 3. Test each coefficient
#
# $t = b / \text{SE}$ says how many standard errors a coefficient is from zero. Keep its sign. Its **two-sided** p-value
# comes from the $t$ distribution with $n - p - 1$ degrees of freedom.

# %%
t_statistics = ...
p_values = ...

# %%
check("t_statistics")
check("p_values")

# %% [markdown]
# ## 4. Test them all at once
#
# The F test asks whether *any* of the three slopes differs from zero. Its p-value is the upper tail of the F
# distribution with $p$ and $n - p - 1$ degrees of freedom. The adjusted $R^2$ charges the plain one for each predictor.
#
# $$F = \frac{R^2 / p}{(1 - R^2) / (n - p - 1)}, \qquad R^2_\text{adj} = 1 - (1 - R^2)\,\frac{n - 1}{n - p - 1}$$

# %%
f_statistic = ...
f_p_value = ...
adjusted_r_squared = ...

# %%
check("f_statistic")
check("f_p_value")
check("adjusted_r_squared")

# %% [markdown]
# ## 5. Do the predictors overlap?
#
# When predictors move together, it is hard to say which deserves the credit, and their standard errors grow. Regress
# predictor $j$ on the other two, **with an intercept**, to get $R_j^2$. Its variance inflation factor is
# $1 / (1 - R_j^2)$: 1 means no overlap, and more than about 5 is a worry.
#
# Put the three factors in `vif`, in the order experience, education, performance, or labelled. The intercept has none.

# %%
vif = ...

# %%
check("vif")

# %% [markdown]
# ## 6. Draw the slopes
#
# Draw each of the three slopes as a point or a bar, with its **95% confidence interval**, $b \pm t^* \cdot \text{SE}$,
# as an error bar. $t^*$ is `stats.t.ppf(0.975, n - p - 1)`. They may run across or up. Note that `errorbar` wants the
# distance from the point to each end, not the ends themselves.
#
# Keep the plot in `coefficient_plot`.

# %%
coefficient_plot = ...

# %%
check("coefficient_plot")

# %% [markdown]
# ## 7. What can you claim?
#
# At the 5% level, and with the other predictors held fixed, which statement is true of your data? Type its letter, in
# quotes.
#
# - **A.** There is evidence that salary goes with education, and that it goes with performance.
# - **B.** There is evidence for education, but not enough for performance.
# - **C.** There is evidence for performance, but not enough for education.
# - **D.** There is not enough evidence for either.
# - **E.** Each p-value is the probability that its predictor has no effect.

# %%
interpretation = ...

# %%
check("interpretation")
