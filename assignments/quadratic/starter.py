# %% [markdown]
# # Fitting a curve with linear regression
#
# Some things rise and then fall, or fall and then rise, and no straight line can follow them. A parabola can:
#
# $$\hat y = \beta_0 + \beta_1 x + \beta_2 x^2$$
#
# This is still *linear* regression, because it is linear in the $\beta$s: $x^2$ is just a second column. You will
# fit it in two ways and see that they agree.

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
from sklearn.preprocessing import PolynomialFeatures

curve = pd.read_csv("data/curve.csv")
curve.head()

# %% [markdown]
# ## 1. With NumPy
#
# `np.polyfit(x, y, degree)` fits a polynomial by least squares. It lists the **highest power first**, and so
# should `polyfit_coefficients`: $(\beta_2, \beta_1, \beta_0)$.

# %%
polyfit_coefficients = ...

# %%
check("polyfit_coefficients")

# %% [markdown]
# ## 2. Make the columns
#
# scikit-learn splits the job in two. First `PolynomialFeatures` turns a table with the one column $x$ into a table
# of its powers. By default it also adds a "bias" column of ones. Switch that off, because `LinearRegression` fits
# an intercept of its own.
#
# Put the transformed table in `features`: one row for each observation, and the two columns $x$ and $x^2$.

# %%
features = ...

# %%
check("features")

# %% [markdown]
# ## 3. With scikit-learn
#
# Now regress `y` on `features`. Put all three coefficients in `sklearn_coefficients`, this time with the
# **lowest power first**: $(\beta_0, \beta_1, \beta_2)$. The model keeps $\beta_0$ in `intercept_` and the rest in
# `coef_`. They should be the numbers from step 1, in reverse.

# %%
sklearn_coefficients = ...

# %%
check("sklearn_coefficients")

# %% [markdown]
# ## 4. Was the curve worth it?
#
# $$R^2 = 1 - \frac{\sum (y_i - \hat y_i)^2}{\sum (y_i - \bar y)^2}$$
#
# Put the parabola's plain (not adjusted) $R^2$ in `r_squared`. Then fit a straight line to the same data, and put
# its $R^2$ in `line_r_squared`.

# %%
r_squared = ...
line_r_squared = ...

# %%
check("r_squared")
check("line_r_squared")

# %% [markdown]
# ## 5. Draw it
#
# Draw the data as points, and the fitted parabola as a curve across their whole range. Label both axes, draw it all
# in one cell, and keep the Axes or the Figure in `fit_plot`.
#
# `plot` joins points in the order given, and your rows are not sorted. Evaluate the curve on a grid from
# `np.linspace`, or it will zigzag.

# %%
fit_plot = ...

# %%
check("fit_plot")

# %% [markdown]
# ## 6. What does your curve say?
#
# A parabola turns where its slope, $\beta_1 + 2\beta_2 x$, is zero. Which statement is true of yours? Type its
# letter, in quotes.
#
# - **A.** The fitted y rises to a peak at some x below 5, and then falls.
# - **B.** The fitted y rises to a peak at some x above 5, and then falls.
# - **C.** The fitted y falls to a low at some x below 5, and then rises.
# - **D.** The fitted y falls to a low at some x above 5, and then rises.
# - **E.** Each extra unit of x changes the fitted y by $\beta_1$, wherever x starts.

# %%
interpretation = ...

# %%
check("interpretation")
