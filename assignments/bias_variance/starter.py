# %% [markdown]
# # Too stiff, too bendy: choosing a model
#
# A polynomial of higher degree always fits the data that it has seen at least as well. That does not make it better. A
# model that is too stiff misses the pattern (*bias*), and one that is too bendy chases the noise (*variance*). You will
# fit degrees **1, 3, 7 and 15** to one wavy data set, and judge them in five ways.
#
# Give one number for each degree: a list in the order 1, 3, 7, 15, or a dict or
# Series keyed by degree. Every model is fitted by ordinary least squares, with an intercept and no penalty.
# Since x lies between −1 and 1, its powers need no scaling.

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

wave = pd.read_csv("data/wave.csv")
degrees = [1, 3, 7, 15]
wave.head()

# %% [markdown]
# ## 1. The flattering measure
#
# Fit each degree to **all** the rows. With $\text{RSS} = \sum (y_i - \hat y_i)^2$, put
# $R^2 = 1 - \text{RSS} / \sum (y_i - \bar y)^2$ for each in `training_r_squared`. Notice that it only ever rises.

# %%
training_r_squared = ...

# %%
check("training_r_squared")

# %% [markdown]
# ## 2. Charge for each coefficient
#
# A polynomial of degree $d$ has $k = d + 1$ coefficients. These three measures weigh fit against $k$:
#
# $$R^2_\text{adj} = 1 - (1 - R^2)\,\frac{n - 1}{n - k}, \qquad \text{AIC} = n \ln\frac{\text{RSS}}{n} + 2k, \qquad
# \text{BIC} = n \ln\frac{\text{RSS}}{n} + k \ln n$$
#
# A higher adjusted $R^2$ is better, and a *lower* AIC or BIC. Only the differences between models matter for those two,
# so a library's version, which adds the same constant to every degree, is just as right, and so are differences from
# the best.

# %%
adjusted_r_squared = ...
aic = ...
bic = ...

# %%
check("adjusted_r_squared")
check("aic")
check("bic")

# %% [markdown]
# ## 3. Test on rows that the model has not seen
#
# The `fold` column splits the rows into five equal groups. **Use those folds**, not a split of your own. For each fold,
# fit to the other four and take the mean squared error on the one left out. Put the average of the five in `cv_mse`,
# for each degree.

# %%
cv_mse = ...

# %%
check("cv_mse")

# %% [markdown]
# ## 4. Choose
#
# Which of the four degrees predicts best, going by `cv_mse`? Type it into `best_degree`.

# %%
best_degree = ...

# %%
check("best_degree")

# %% [markdown]
# ## 5. See why
#
# Draw the data as points with the four fitted curves (from all the rows) across their range, either on one set of axes
# or on four that each show the points. Evaluate the curves on a fine grid from `np.linspace`. Label the axes, draw it
# all in one cell, and keep the Figure in `fits_plot`.

# %%
fits_plot = ...

# %%
check("fits_plot")

# %% [markdown]
# ## 6. What went wrong, and how badly?
#
# Which statement is true of your `cv_mse`? Type its letter, in quotes.
#
# - **A.** Degree 3 is too stiff, since 7 beats it. Degree 15 has an error more than 50% above the best.
# - **B.** Degree 3 is too stiff, since 7 beats it. Degree 15 has an error less than 50% above the best.
# - **C.** Degree 7 is already too bendy, since 3 beats it. Degree 15 has an error more than 50% above the best.
# - **D.** Degree 7 is already too bendy, since 3 beats it. Degree 15 has an error less than 50% above the best.
# - **E.** Degree 15 has the highest training $R^2$, so it will predict new data best.

# %%
interpretation = ...

# %%
check("interpretation")
