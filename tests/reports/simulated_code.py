"""Generates independent solutions to `penguins`, and copies of some of them.

The upper-case words in the code templates are placeholders, which `generate_solution` replaces.
"""

import random
import re

VARIABLE_NAMES = {
    "DF": ["df", "data", "clean", "complete", "birds", "p"],
    "XX": ["X", "features", "inputs", "A"],
    "YY": ["y", "mass", "target", "weight"],
    "FIT": ["model", "fit", "lm", "reg", "res"],
    "HAT": ["fitted", "pred", "y_hat", "yhat"],
    "AX": ["ax", "axis", "a", "panel"],
}
COLUMNS = '["bill_length_mm", "flipper_length_mm"]'
STEP_IMPLEMENTATIONS = [
    [
        "DF = penguins.dropna()",
        'DF = penguins.dropna(subset=COLS + ["body_mass_g"])',
        'DF = penguins[penguins["body_mass_g"].notna()].copy()',
        "DF = penguins.dropna().reset_index(drop=True)",
    ],
    ["n_complete = len(DF)", "n_complete = DF.shape[0]", 'n_complete = int(DF["body_mass_g"].count())'],
    [
        'XX = DF[COLS]\nYY = DF["body_mass_g"]',
        "XX, YY = DF.loc[:, COLS], DF.body_mass_g",
        'YY = DF["body_mass_g"].astype(float)\nXX = DF[COLS].copy()',
    ],
    [
        (
            "from sklearn.linear_model import LinearRegression\nFIT = LinearRegression().fit(XX, YY)\n"
            "bill_slope, flipper_slope = FIT.coef_\nintercept = FIT.intercept_\nHAT = FIT.predict(XX)"
        ),
        (
            "from sklearn.linear_model import LinearRegression\nFIT = LinearRegression()\nFIT.fit(XX, YY)\n"
            "bill_slope = FIT.coef_[0]\nflipper_slope = FIT.coef_[1]\nintercept = FIT.intercept_\n"
            "HAT = FIT.predict(XX)"
        ),
        (
            "import statsmodels.api as sm\nFIT = sm.OLS(YY, sm.add_constant(XX)).fit()\n"
            "intercept, bill_slope, flipper_slope = FIT.params\nHAT = FIT.fittedvalues"
        ),
        (
            "FIT = np.linalg.lstsq(np.c_[np.ones(len(XX)), XX], YY, rcond=None)[0]\n"
            "intercept, bill_slope, flipper_slope = FIT\nHAT = intercept + XX @ FIT[1:]"
        ),
    ],
    [
        "r_squared = 1 - ((YY - HAT) ** 2).sum() / ((YY - YY.mean()) ** 2).sum()",
        "r_squared = np.corrcoef(YY, HAT)[0, 1] ** 2",
        "from sklearn.metrics import r2_score\nr_squared = r2_score(YY, HAT)",
    ],
    [
        "adjusted_r_squared = 1 - (1 - r_squared) * (n_complete - 1) / (n_complete - 3)",
        "n, k = XX.shape\nadjusted_r_squared = 1 - (1 - r_squared) * (n - 1) / (n - k - 1)",
    ],
    [
        (
            'predicted_mass = intercept + bill_slope * new_penguin["bill_length_mm"][0] + flipper_slope * '
            'new_penguin["flipper_length_mm"][0]'
        ),
        "predicted_mass = (new_penguin[COLS] @ [bill_slope, flipper_slope] + intercept).item()",
    ],
    [
        (
            "pair_plot, AX = plt.subplots(1, 2, SIZE)\nfor i, c in enumerate(COLS):\n"
            "    AX[i].scatter(DF[c], YY, STYLE)\n    AX[i].set(xlabel=c, ylabel=MASS)"
        ),
        (
            "pair_plot, (AX, AX2) = plt.subplots(ncols=2, SIZE)\nAX.scatter(XX.iloc[:, 0], YY, STYLE)\n"
            "AX.set_xlabel(BILL)\nAX.set_ylabel(MASS)\nAX2.scatter(XX.iloc[:, 1], YY, STYLE)\nAX2.set_xlabel(FLIPPER)"
        ),
        'import seaborn as sns\npair_plot = sns.pairplot(DF, x_vars=COLS, y_vars="body_mass_g")',
    ],
    ['AX = plt.figure(SIZE).add_subplot(projection="3d")', 'fig, AX = plt.subplots(subplot_kw={"projection": "3d"})'],
    ["AX.scatter(*XX.to_numpy().T, YY, STYLE)", 'AX.scatter(DF["bill_length_mm"], DF["flipper_length_mm"], YY, STYLE)'],
    [
        "b, f = np.meshgrid(np.linspace(30, 60, GRID), np.linspace(170, 235, GRID))",
        "b, f = np.meshgrid(*(np.linspace(DF[c].min(), DF[c].max(), GRID) for c in COLS))",
    ],
    [
        "AX.plot_surface(b, f, intercept + bill_slope * b + flipper_slope * f, alpha=0.4)",
        "z = b * bill_slope + f * flipper_slope + intercept\nAX.plot_wireframe(b, f, z, STYLE)",
    ],
    [
        "AX.set(xlabel=BILL, ylabel=FLIPPER, zlabel=MASS)\nplane_plot = AX",
        "AX.set_xlabel(BILL)\nAX.set_ylabel(FLIPPER)\nAX.set_zlabel(MASS)\nplane_plot = AX\nplt.show()",
    ],
    [
        "fig, AX = plt.subplots(SIZE)\nAX.scatter(HAT, YY - HAT, STYLE)",
        'AX = plt.figure().gca()\ne = YY - HAT\nAX.plot(HAT, e, "o", STYLE)',
    ],
    ["AX.axhline(0, STYLE)", "AX.axhline(y=0, STYLE)", "AX.hlines(0, HAT.min(), HAT.max())"],
    [
        "AX.set(xlabel=FITTED, ylabel=RESIDUAL)\nresidual_plot = AX",
        "plt.xlabel(FITTED)\nplt.ylabel(RESIDUAL)\nresidual_plot = plt.gca()",
    ],
]
OPTIONAL_STATEMENTS = [
    "print(n_complete)",
    "print(DF.head())",
    "DF.describe()",
    "print(DF.shape)",
    "DF.info()",
    "print(len(penguins) - len(DF))",
]
AXIS_LABELS = {
    "BILL": "bill length",
    "FLIPPER": "flipper length",
    "MASS": "body mass",
    "FITTED": "fitted",
    "RESIDUAL": "residual",
}


def generate_solution(rng):
    lines = [rng.choice(implementations) for implementations in STEP_IMPLEMENTATIONS]
    for statement in rng.sample(OPTIONAL_STATEMENTS, rng.randint(0, 2)):
        lines.insert(rng.randint(2, 7), statement)
    convert_case, suffix = rng.choice([str.lower, str.title, str.capitalize]), rng.choice(["", " value"])
    constants = {placeholder: rng.choice(names) for placeholder, names in VARIABLE_NAMES.items()}
    constants |= {placeholder: repr(convert_case(label + suffix)) for placeholder, label in AXIS_LABELS.items()}
    constants["COLS"] = COLUMNS
    # These placeholders get a new value at each occurrence.
    generators = {
        "GRID": lambda: str(rng.choice([10, 20, 30])),
        "SIZE": lambda: f"figsize=({rng.randint(6, 12)}, {rng.randint(4, 6)})",
        "STYLE": lambda: rng.choice(
            [f"alpha=0.{rng.randint(4, 8)}", f"color={rng.choice(['red', 'k', 'grey', 'C0'])!r}"]
        ),
    }
    pattern = "|".join(sorted([*constants, *generators], key=len, reverse=True))
    return re.sub(pattern, lambda match: constants.get(match[0]) or generators[match[0]](), "\n".join(lines))


def obfuscate_code(code, rng):
    """Rename the variables, add comments, change the quotation marks, and append one statement."""
    names = "|".join(name for names in VARIABLE_NAMES.values() for name in names)
    code = re.sub(rf"(?<![.\w'\"])({names})\b(?![='\"])", lambda match: f"my_{match[0]}", code).replace('"', "'")
    lines = [f"{line}  # step {index}" for index, line in enumerate(code.splitlines())]
    return "\n".join([*lines, f"print('done', {rng.random()})"])


def generate_class(class_size, copy_count, seed):
    """Return the code by student id, and the set of {original, copy} pairs of ids."""
    rng = random.Random(seed)
    code_by_student = {f"s{index:04}": generate_solution(rng) for index in range(class_size - copy_count)}
    original_ids = rng.sample(sorted(code_by_student), copy_count)
    pairs = sorted((original_id, f"copy{index}") for index, original_id in enumerate(original_ids))
    copies = {copy_id: obfuscate_code(code_by_student[original_id], rng) for original_id, copy_id in pairs}
    return code_by_student | copies, set(map(frozenset, pairs))
