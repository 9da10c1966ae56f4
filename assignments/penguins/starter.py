# %% [markdown]
# # Weighing penguins with a ruler
#
# A penguin is easier to measure than to weigh. How well can its body mass be predicted from the lengths of
# its bill and its flipper? With two predictors, the fitted line becomes a plane:
#
# $$\widehat{\text{mass}} = b_0 + b_1 \cdot \text{bill} + b_2 \cdot \text{flipper}$$
#
# You have your own random sample of the real Palmer penguins, measured in Antarctica by Kristen Gorman and the
# Palmer Station LTER (Gorman, Williams and Fraser 2014; packaged by Horst, Hill and Gorman 2020,
# doi:10.5281/zenodo.3960218).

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

penguins = pd.read_csv("data/penguins.csv")
penguins.isna().sum()

# %% [markdown]
# ## 1. Deal with the gaps
#
# Some penguins have gaps in their records. Drop those rows; do not fill the gaps in. You may drop every row
# with a gap anywhere, or only those with a gap in `bill_length_mm`, `flipper_length_mm` or `body_mass_g`.
# Both are right, as long as you **use the same rows for everything below**.
#
# Put the number of rows that you kept in `n_complete`.

# %%
n_complete = ...

# %%
check("n_complete")

# %% [markdown]
# ## 2. Fit the plane
#
# Regress `body_mass_g` on `bill_length_mm` and `flipper_length_mm` together, with an intercept. Use all the rows
# that you kept (no train/test split), in their own units (no scaling).
#
# Each slope compares penguins that are alike in the *other* predictor: $b_1$ is the extra mass, in grams, that
# goes with one more millimetre of bill when the flipper stays the same. So it can be much smaller than the slope
# on bill length alone, or even negative.

# %%
bill_slope = ...
flipper_slope = ...
intercept = ...

# %%
check("bill_slope")
check("flipper_slope")
check("intercept")

# %% [markdown]
# ## 3. How good is the fit?
#
# $R^2$ never falls when a predictor is added, even a useless one. The adjusted $R^2$ charges for each:
#
# $$R^2 = 1 - \frac{\sum (y_i - \hat y_i)^2}{\sum (y_i - \bar y)^2}, \qquad
# R^2_\text{adj} = 1 - (1 - R^2)\,\frac{n - 1}{n - p - 1}$$
#
# Here $n$ is the number of rows and $p$ the number of predictors, not counting the intercept.

# %%
r_squared = ...
adjusted_r_squared = ...

# %%
check("r_squared")
check("adjusted_r_squared")

# %% [markdown]
# ## 4. Predict
#
# One more penguin was measured but not weighed. Put its predicted mass, in grams, in `predicted_mass`.

# %%
new_penguin = pd.read_csv("data/new_penguin.csv")
predicted_mass = ...

# %%
check("predicted_mass")

# %% [markdown]
# ## 5. Mass against each predictor
#
# Draw one figure with two scatter plots: mass (up) against bill length, and mass against flipper length. Keep the
# **Figure** (or a seaborn grid) in `pair_plot`.

# %%
pair_plot = ...

# %%
check("pair_plot")

# %% [markdown]
# ## 6. See the plane
#
# Draw the penguins as points in three dimensions, with mass as the height, and your fitted plane through them, as a
# surface or a wireframe. Label all three axes and keep the plot in `plane_plot`. These will help:
#
# ```python
# ax = plt.figure().add_subplot(projection="3d")
# bill_grid, flipper_grid = np.meshgrid(bill_values, flipper_values)  # values that span the data
# ax.plot_surface(bill_grid, flipper_grid, mass_grid, alpha=0.4)
# ```

# %%
plane_plot = ...

# %%
check("plane_plot")

# %% [markdown]
# ## 7. Plot the residuals
#
# With more than one predictor, the residuals (observed − fitted, up) are plotted against the fitted values
# (across). Add a horizontal line at zero, and keep the plot in `residual_plot`. For your own interest, colour the
# points by species: has the model missed something?

# %%
residual_plot = ...

# %%
check("residual_plot")

# %% [markdown]
# ## 8. Can the prediction be trusted?
#
# Compare the new penguin with the ones that you fitted. Which statement is true? Type its letter, in quotes.
#
# - **A.** It is predicted to be heavier than their average, and both its measurements are within their range.
# - **B.** It is predicted to be lighter than their average, and both its measurements are within their range.
# - **C.** It is predicted to be heavier than their average, but a measurement is outside their range, so this is
#   an extrapolation.
# - **D.** It is predicted to be lighter than their average, but a measurement is outside their range, so this is
#   an extrapolation.
# - **E.** The fit shows that lengthening its flipper by 1 mm would make it gain `flipper_slope` grams.

# %%
interpretation = ...

# %%
check("interpretation")
