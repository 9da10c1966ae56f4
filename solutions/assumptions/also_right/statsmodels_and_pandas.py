# Written by a model that had seen only the starter.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from goodfit import check
from scipy import stats

samples = pd.read_csv("data/samples.csv")
samples.head()

# %%
import statsmodels.api as sm
import statsmodels.formula.api as smf
from statsmodels.stats import diagnostic, stattools

fits = {k: smf.ols(f"{k} ~ x", samples).fit() for k in "abcde"}
res = pd.DataFrame({k: m.resid for k, m in fits.items()})
breusch_pagan_p = {k: diagnostic.het_breuschpagan(m.resid, m.model.exog)[1] for k, m in fits.items()}
shapiro_p = res.apply(lambda e: stats.shapiro(e).pvalue)
durbin_watson = res.apply(stattools.durbin_watson)
tests = pd.DataFrame({"bp": breusch_pagan_p, "sw": shapiro_p, "dw": durbin_watson})
tests

# %%
check("breusch_pagan_p")
check("shapiro_p")
check("durbin_watson")

# %%
from scipy.spatial import KDTree

verdicts = pd.Series("none", index=res.columns)
for column, label in [("dw", "time"), ("bp", "unequal variance"), ("sw", "non-normal")]:
    verdicts[tests.loc[verdicts == "none", column].idxmin()] = label
xy = samples[["east", "north"]].to_numpy()
near = KDTree(xy).query(xy, k=6)[1][:, 1:]
patchiness = res.loc[:, verdicts == "none"].apply(lambda e: np.corrcoef(e, e.to_numpy()[near].mean(axis=1))[0, 1])
spatial = patchiness.idxmax()
verdicts[spatial] = "space"
verdicts

# %%
check("verdicts")

# %%
residual_map = samples.assign(residual=res[spatial]).plot.scatter(
    "east", "north", c="residual", cmap="RdBu", s=40, title=f"Fleet {spatial}"
)

# %%
check("residual_map")

# %%
influence = pd.read_csv("data/influence.csv")
fit = smf.ols("y ~ x", influence).fit()
measures = fit.get_influence().summary_frame()
leverage = measures["hat_diag"]
cooks_distance = measures["cooks_d"]
most_influential = cooks_distance.idxmax()

# %%
check("leverage")
check("cooks_distance")
check("most_influential")

# %%
qq_plot = sm.qqplot(fit.resid, fit=True, line="45")

# %%
sl = pd.DataFrame(
    {"Fitted values": fit.fittedvalues, "sqrt(|standardised residual|)": measures.standard_resid.abs() ** 0.5}
)
scale_location_plot = sl.plot.scatter(0, 1)
scale_location_plot.plot(*sm.nonparametric.lowess(sl.iloc[:, 1], sl.iloc[:, 0]).T, "r--")

# %%
leverage_plot = sm.graphics.influence_plot(fit, criterion="cooks")

# %%
check("qq_plot")
check("scale_location_plot")
check("leverage_plot")

# %%
without = smf.ols("y ~ x", influence.drop(most_influential)).fit()
higher = without.params["x"] > fit.params["x"]
big = cooks_distance.max() > 1
interpretation = ("A" if big else "B") if higher else ("C" if big else "D")

# %%
check("interpretation")
