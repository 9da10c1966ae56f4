# Written by a model that had seen only the starter.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from goodfit import check
from scipy import stats

houses = pd.read_csv("data/houses.csv")
houses

# %%
import statsmodels.api as sm
import statsmodels.formula.api as smf

fit = smf.ols("price ~ size", houses).fit()
intercept, slope = fit.params
fit.summary2().tables[1]

# %%
check("slope")
check("intercept")

# %%
r_squared = fit.rsquared
residual_se = fit.scale**0.5

# %%
check("r_squared")
check("residual_se")

# %%
slope_se = fit.bse["size"]
slope_p = fit.pvalues["size"]

# %%
check("slope_se")
check("slope_p")

# %%
at120 = fit.get_prediction(pd.DataFrame({"size": [120]})).summary_frame()
confidence_interval = at120[["mean_ci_lower", "mean_ci_upper"]]
prediction_interval = at120.loc[0, ["obs_ci_lower", "obs_ci_upper"]]
at120

# %%
check("confidence_interval")
check("prediction_interval")

# %%
shapiro_p = stats.shapiro(fit.resid).pvalue

# %%
check("shapiro_p")

# %%
grid = pd.DataFrame({"size": np.linspace(houses["size"].min(), houses["size"].max(), 80)})
bands = fit.get_prediction(grid).summary_frame().set_index(grid["size"])
band_plot = houses.plot.scatter("size", "price", color="k")
bands.drop(columns="mean_se").plot(ax=band_plot, style=["k-", "b--", "b--", "r:", "r:"])
band_plot.set(xlabel="Size (square metres)", ylabel="Price (thousands)")

# %%
check("band_plot")

# %%
aug = pd.DataFrame(
    {
        "fitted": fit.fittedvalues,
        "residual": fit.resid,
        "root_std": np.sqrt(np.abs(fit.get_influence().resid_studentized_internal)),
    }
)
diagnostic_plot, ((a, b), (c, d)) = plt.subplots(2, 2, figsize=(9, 7), layout="constrained")
aug.plot.scatter("fitted", "residual", ax=a)
a.hlines(0, aug.fitted.min(), aug.fitted.max(), linestyles="dotted")
sm.qqplot(fit.resid, line="q", ax=b)
aug.plot.scatter("fitted", "root_std", ax=c)
aug.residual.plot.hist(ax=d, bins=6, edgecolor="white")
d.set_xlabel("residual")

# %%
check("diagnostic_plot")

# %%
r = at120.iloc[0]
interpretation = np.select(
    [r.obs_ci_upper < 300, r.obs_ci_lower > 300, r.mean_ci_lower <= 300 <= r.mean_ci_upper], ["C", "D", "A"], "B"
).item()

# %%
check("interpretation")
