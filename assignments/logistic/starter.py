# %% [markdown]
# # Will they pass? Logistic regression
#
# You have the hours that some (simulated) students studied, and whether each passed. A straight line would predict
# chances below 0 and above 1. Logistic regression fits a line to the *log-odds* instead, and bends it into a
# probability with the sigmoid function $\sigma$:
#
# $$\log\frac{p}{1 - p} = b_0 + b_1 \cdot \text{hours}, \qquad p = \sigma(b_0 + b_1 \cdot \text{hours}), \qquad
# \sigma(z) = \frac{1}{1 + e^{-z}}$$
#
# Here $p$ is the probability of passing (`passed` = 1), and the log is the natural one.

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

exam = pd.read_csv("data/exam.csv")
exam.head()

# %% [markdown]
# ## 1. The sigmoid
#
# Write `sigmoid(z)`. It must work on one number and on a whole NumPy array, so use `np.exp` and not `math.exp`.


# %%
def sigmoid(z):
    return ...


# %%
check("sigmoid")

# %% [markdown]
# ## 2. Fit the model
#
# Find the $b_0$ (`intercept`) and $b_1$ (`slope`) that make the observed results most likely, from all the rows,
# **with no penalty**. There are two traps:
#
# - scikit-learn's `LogisticRegression()` shrinks the slope unless told not to. A huge `C`, as in
#   `LogisticRegression(C=1e10)`, turns that off. statsmodels' `Logit` has no penalty, but `sm.Logit` needs
#   `sm.add_constant`.
# - If you write your own gradient descent, it creeps: after 3,000 steps at a rate of 0.05 it is still about 10%
#   short. Go on until the gradient of the mean loss is below $10^{-6}$.

# %%
intercept = ...
slope = ...

# %%
check("intercept")
check("slope")

# %% [markdown]
# ## 3. Read the coefficients
#
# Each extra hour *adds* $b_1$ to the log-odds, so it *multiplies* the odds by $e^{b_1}$. That is the `odds_ratio`.
#
# Passing becomes more likely than failing where the log-odds cross zero. Solve $b_0 + b_1 \cdot \text{hours} = 0$,
# and put that number of hours in `boundary`.

# %%
odds_ratio = ...
boundary = ...

# %%
check("odds_ratio")
check("boundary")

# %% [markdown]
# ## 4. Predict
#
# Put the probability of **passing** after **4 hours** of study in `pass_probability`.
#
# Then predict a pass for each student in your data whose probability is above 0.5. Put the share of those
# predictions, pass or fail, that are right in `accuracy`. Both answers lie between 0 and 1.

# %%
pass_probability = ...
accuracy = ...

# %%
check("pass_probability")
check("accuracy")

# %% [markdown]
# ## 5. Draw the curve
#
# Draw the data as points (hours across, 0 or 1 up), and the fitted probability as a curve across their whole range.
# Evaluate it on a grid from `np.linspace`, since the rows are not sorted.

# %%
sigmoid_plot = ...

# %%
check("sigmoid_plot")

# %% [markdown]
# ## 6. Draw the log-odds
#
# Now draw the fitted log-odds against hours, across the same range. On this scale the model is a straight line,
# and it crosses zero at your `boundary`.

# %%
log_odds_plot = ...

# %%
check("log_odds_plot")

# %% [markdown]
# ## 7. What does your model say?
#
# Which statement is true of your fit? Type its letter, in quotes.
#
# - **A.** An extra hour more than triples the odds of passing, and 4 hours make a pass more likely than not.
# - **B.** An extra hour more than triples the odds of passing, but after 4 hours a fail is still more likely.
# - **C.** An extra hour less than triples the odds of passing, and 4 hours make a pass more likely than not.
# - **D.** An extra hour less than triples the odds of passing, and after 4 hours a fail is still more likely.
# - **E.** An extra hour multiplies the *probability* of passing by `odds_ratio`.

# %%
interpretation = ...

# %%
check("interpretation")
