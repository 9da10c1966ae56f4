# Written by a model that had seen only the starter.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns
from goodfit import check
from sklearn.compose import make_column_transformer
from sklearn.linear_model import LinearRegression
from sklearn.pipeline import Pipeline

penguins = pd.read_csv("data/penguins.csv")
penguins.isna().sum()

# %%
predictors = ["bill_length_mm", "flipper_length_mm"]
birds = penguins.dropna(subset=predictors + ["body_mass_g"])
n_complete = len(birds)

# %%
check("n_complete")

# %%
pipe = Pipeline([("pick", make_column_transformer(("passthrough", predictors))), ("ols", LinearRegression())])
pipe.fit(birds[predictors], birds.body_mass_g)
bill_slope, flipper_slope = pipe["ols"].coef_
intercept = pipe["ols"].intercept_

# %%
check("bill_slope")
check("flipper_slope")
check("intercept")

# %%
r_squared = pipe.score(birds[predictors], birds.body_mass_g)
adjusted_r_squared = 1 - (1 - r_squared) * (n_complete - 1) / (n_complete - len(predictors) - 1)

# %%
check("r_squared")
check("adjusted_r_squared")

# %%
new_penguin = pd.read_csv("data/new_penguin.csv")
predicted_mass = pd.Series(pipe.predict(new_penguin[predictors]), name="body_mass_g")
predicted_mass

# %%
check("predicted_mass")

# %%
pair_plot = sns.pairplot(
    birds,
    x_vars=predictors,
    y_vars=["body_mass_g"],
    hue="species",
    kind="reg",
    height=4,
    plot_kws={"scatter_kws": {"alpha": 0.6}, "seed": 1},
)
pair_plot.figure.suptitle("Body mass against each predictor", y=1.03)
# %%
check("pair_plot")

# %%
ax = plt.figure(figsize=(8, 7)).add_subplot(projection="3d")
for (name, group), colour in zip(birds.groupby("species"), sns.color_palette("colorblind")):
    ax.scatter(group.bill_length_mm, group.flipper_length_mm, group.body_mass_g, color=colour, label=name)
B, F = np.meshgrid(*(np.linspace(birds[c].min(), birds[c].max(), 15) for c in predictors))
M = pipe.predict(pd.DataFrame(np.c_[B.ravel(), F.ravel()], columns=predictors)).reshape(B.shape)
surface = ax.plot_surface(B, F, M, alpha=0.35, cmap="viridis")
ax.figure.colorbar(surface, shrink=0.5, pad=0.12, label="Fitted mass (g)")
ax.scatter(
    new_penguin.bill_length_mm,
    new_penguin.flipper_length_mm,
    predicted_mass,
    marker="*",
    s=200,
    c="red",
    label="New penguin",
)
ax.set(xlabel="Bill (mm)", ylabel="Flipper (mm)", zlabel="Mass (g)", title="The fitted plane")
ax.view_init(18, -50)
ax.legend()
plane_plot = ax

# %%
check("plane_plot")

# %%
from sklearn.metrics import PredictionErrorDisplay

out = birds.assign(fitted=pipe.predict(birds[predictors]), residual=lambda t: t.body_mass_g - t.fitted)
residual_plot = PredictionErrorDisplay.from_predictions(
    out.body_mass_g, out.fitted, scatter_kwargs={"color": "lightgrey"}
).ax_
sns.scatterplot(out, x="fitted", y="residual", hue="species", ax=residual_plot)
means = out.groupby("species")[["fitted", "residual"]].mean()
sns.scatterplot(means, x="fitted", y="residual", marker="X", s=160, color="k", label="species mean", ax=residual_plot)
residual_plot.set_title("Residuals by species")
# %%
check("residual_plot")

# %%
inside = all(new_penguin[c].between(birds[c].min(), birds[c].max()).all() for c in predictors)
heavier = predicted_mass.iloc[0] > birds.body_mass_g.mean()
if inside:
    interpretation = "A" if heavier else "B"
else:
    interpretation = "C" if heavier else "D"
interpretation

# %%
check("interpretation")
