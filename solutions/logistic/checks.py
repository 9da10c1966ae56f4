"""The scheme for the logistic assignment."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

import numpy as np
from pandas import DataFrame
from scipy.special import ndtr

from autograder.checks import Curve, Plot, Points, choice, function, number, plot, requirement, step
from shared import reference
from shared.reference import Array

# Iterative solvers stop before the exact optimum. scikit-learn stops when the mean gradient is below this value.
SOLVER_GRADIENT_TOLERANCE = 1e-4
RELATIVE_TOLERANCE = 0.005


@dataclass(frozen=True)
class BinaryModel:
    """A model of the pass probability. `inverse_link` maps the linear predictor to a probability."""

    intercept: float
    slope: float
    inverse_link: Callable[[Array], Array] = reference.sigmoid

    def predict_log_odds(self, hours: Array) -> Array:
        return self.intercept + self.slope * hours

    def predict_probability(self, hours: Array) -> Array:
        return self.inverse_link(self.predict_log_odds(hours))


@step
def hours(exam_csv: DataFrame) -> Array:
    return exam_csv["hours"].to_numpy()


@step
def passed(exam_csv: DataFrame) -> Array:
    return exam_csv["passed"].to_numpy()


@step
def exact_fit(hours: Array, passed: Array) -> reference.LogisticFit:
    """The unpenalized maximum-likelihood fit."""
    return reference.logistic(hours, passed)


@step
def fit(exact_fit: reference.LogisticFit) -> BinaryModel:
    return BinaryModel(*exact_fit.coefficients)


@fit.mistake(credit=0.5)
def default_penalty(hours: Array, passed: Array) -> BinaryModel:
    """That comes from `LogisticRegression()` with its default L2 penalty, which shrinks the slope.
    Turn it off with `C=1e10`.
    """
    return BinaryModel(*reference.logistic(hours, passed, penalty=[0, 1]).coefficients)


@fit.mistake(credit=0.5)
def liblinear_penalty(hours: Array, passed: Array) -> BinaryModel:
    """That comes from `solver="liblinear"` with its default penalty, which shrinks the intercept as well as the
    slope. Use the default solver, with `C=1e10`.
    """
    return BinaryModel(*reference.logistic(hours, passed, penalty=[1, 1]).coefficients)


@fit.mistake(credit=0)
def linear_fit(hours: Array, passed: Array) -> BinaryModel:
    """That comes from a straight line fitted to the 0s and 1s by least squares. Fit a logistic regression."""
    intercept, slope = reference.ols(hours, passed).coefficients
    return BinaryModel(intercept, slope, inverse_link=lambda linear_predictor: linear_predictor)


@fit.mistake(credit=0.5)
def probit_fit(exact_fit: reference.LogisticFit) -> BinaryModel:
    """That comes from a probit model, whose coefficients are not log-odds. Use `Logit`."""
    design, sign = exact_fit.design, 2 * exact_fit.response - 1
    coefficients = exact_fit.coefficients / 1.7
    for _ in range(6):  # Newton's method, from an initial value near the optimum.
        z = design @ coefficients
        inverse_mills_ratio = sign * np.exp(-(z**2) / 2) / np.sqrt(2 * np.pi) / ndtr(sign * z)
        hessian = design.T * (inverse_mills_ratio * (inverse_mills_ratio + z)) @ design
        coefficients = coefficients + np.linalg.solve(hessian, design.T @ inverse_mills_ratio)
    return BinaryModel(coefficients[0], coefficients[1], inverse_link=ndtr)


@fit.mistake(credit=0.5)
def labels_flipped(right: BinaryModel) -> BinaryModel:
    """The sign is reversed, so the model is for the chance of failing. The response should be `passed` itself."""
    return BinaryModel(-right.intercept, -right.slope)


@fit.mistake(credit=0.25)
def no_intercept(hours: Array, passed: Array) -> BinaryModel:
    """That comes from a fit with no intercept. `sm.Logit` adds none: give it `sm.add_constant(X)`."""
    return BinaryModel(0, reference.logistic(hours, passed, penalty=[1e12, 0]).coefficients[1])


@fit.mistake(credit=0.5)
def standardised_predictors(right: BinaryModel, hours: Array) -> BinaryModel:
    """That comes from a fit to standardised hours. Fit the hours as they are, so that the slope is per hour."""
    return BinaryModel(right.intercept + right.slope * hours.mean(), right.slope * hours.std())


@fit.mistake(credit=0.5)
def stopped_early(exact_fit: reference.LogisticFit, given: Mapping[str, float]) -> BinaryModel | None:
    """The fit is on its way to the answer but has not arrived, as when gradient descent is stopped early.
    Run many more steps, until the coefficients stop changing.
    """
    design, response = exact_fit.design, exact_fit.response
    optimal_intercept, optimal_slope = exact_fit.coefficients
    if not 0.2 < given.get("intercept", 0) / optimal_intercept < 1:
        return None
    # Gradient descent converges first in the direction of maximum curvature. Solve for the slope at which the
    # derivative in that direction is zero, given the student's intercept.
    coefficients = np.array([given["intercept"], optimal_slope * given["intercept"] / optimal_intercept])
    for _ in range(6):
        probabilities = reference.sigmoid(design @ coefficients)
        hessian = design.T * (probabilities * (1 - probabilities)) @ design
        max_curvature_direction = np.linalg.eigh(hessian).eigenvectors[:, -1]
        directional_derivative = max_curvature_direction @ design.T @ (probabilities - response)
        coefficients[1] -= directional_derivative / (max_curvature_direction @ hessian[:, 1])
    return BinaryModel(*coefficients)


@fit.follow_through
def build_model_from_answers(right: BinaryModel, intercept: float, slope: float) -> BinaryModel:
    return replace(right, intercept=intercept, slope=slope)


def generate_sigmoid_inputs(rng: np.random.RandomState) -> list[tuple[Array | float]]:
    return [(rng.uniform(-6, 6, 8),), (rng.uniform(0.5, 3),), (rng.uniform(-3, -0.5),), (np.array([-30.0, 0, 30]),)]


@function(points=1, inputs=generate_sigmoid_inputs, floor=1e-6)
def sigmoid(z: Array) -> Array:
    """A function that gives 1 / (1 + exp(−z)), for a number or an array."""
    return reference.sigmoid(z)


@sigmoid.mistake(credit=0.5)
def sigmoid_sign(z: Array) -> Array:
    """It falls as z rises, because the minus sign in exp(−z) is missing."""
    return reference.sigmoid(-z)


@number(points=1, tolerance=RELATIVE_TOLERANCE)
def intercept(fit: BinaryModel) -> float:
    """The intercept of the unpenalised logistic fit of passed on hours."""
    return fit.intercept


@number(points=1, tolerance=RELATIVE_TOLERANCE)
def slope(fit: BinaryModel) -> float:
    """The slope of the same fit."""
    return fit.slope


@number(points=1, tolerance=RELATIVE_TOLERANCE, between=(0, None))
def odds_ratio(slope: float) -> float:
    """The factor by which one more hour multiplies the odds."""
    return np.exp(slope)


@odds_ratio.mistake(credit=0.25)
def log_odds_for_odds(slope: float) -> float:
    """That is the change in the log-odds. The odds ratio is `np.exp` of it."""
    return slope


@number(points=1, tolerance=RELATIVE_TOLERANCE)
def boundary(intercept: float, slope: float) -> float:
    """The hours at which the probability of passing is one half."""
    return -intercept / slope


@boundary.mistake(credit=0.5)
def boundary_sign(right: float) -> float:
    """The sign is wrong. b₀ + b₁ × hours = 0 gives hours = −b₀ / b₁."""
    return -right


@number(points=1, tolerance=RELATIVE_TOLERANCE, between=(0, 1))
def pass_probability(fit: BinaryModel) -> float:
    """The fitted probability of passing after 4 hours."""
    return fit.predict_probability(np.array([4]))[0]


@pass_probability.mistake(credit=0.5)
def probability_of_failing(right: float) -> float:
    """That is the probability of failing. `predict_proba` has a column for each class: passing is `[:, 1]`."""
    return 1 - right


@pass_probability.mistake(credit=0.25)
def log_odds_for_probability(fit: BinaryModel) -> float:
    """That is the log-odds. Put it through the sigmoid."""
    return fit.predict_log_odds(np.array([4]))[0]


@number(points=1, between=(0, 1))
def accuracy(fit: BinaryModel, hours: Array, passed: Array) -> float:
    """The share of all the students whose result the model predicts correctly, at a threshold of 0.5."""
    return float(np.mean((fit.predict_probability(hours) > 0.5) == passed))


@accuracy.mistake(credit=0.75)
def percentage_for_share(right: float) -> float:
    """That is a percentage. Give a share between 0 and 1."""
    return 100 * right


@plot(points=2)
def sigmoid_plot(fit: BinaryModel, hours: Array, passed: Array, exam_csv: DataFrame) -> Plot:
    """The results as points, and the fitted probability of passing across their range."""
    return Plot(
        Points("the results as points", hours, passed, jitter=0.2, costs=0.5),
        Curve("the fitted probability", fit.predict_probability, over=hours),
        variables=exam_csv,
    )


@sigmoid_plot.mistake(credit=0.5)
def curve_of_failing(fit: BinaryModel, hours: Array, passed: Array) -> Plot:
    """Its curve is the probability of failing. In `predict_proba`, passing is the column `[:, 1]`."""
    return Plot(Points("", hours, passed, jitter=0.2), Curve("", lambda x: 1 - fit.predict_probability(x), over=hours))


@plot(points=1)
def log_odds_plot(fit: BinaryModel, hours: Array) -> Plot:
    """The fitted log-odds, b₀ + b₁ × hours, across the range of the data."""
    return Plot(Curve("the fitted log-odds against hours", fit.predict_log_odds, over=hours, costs=1))


@choice(points=1, options="ABCDE")
def interpretation(odds_ratio: float, pass_probability: float) -> str:
    """The statement that is true of your fit.

    Compare the odds ratio with 3, and the probability at 4 hours with one half.
    """
    if odds_ratio > 3:
        return "A" if pass_probability > 0.5 else "B"
    return "C" if pass_probability > 0.5 else "D"


@interpretation.mistake(credit=0)
def odds_read_as_probability() -> str:
    """The odds, p / (1 − p), are what is multiplied. A probability could not go on growing like that:
    it would pass 1.
    """
    return "E"


@requirement
def has_unambiguous_interpretation(odds_ratio: float, pass_probability: float) -> bool:
    return 1.6 < odds_ratio < 8 and abs(odds_ratio - 3) > 0.2 and 0.08 < abs(pass_probability - 0.5) < 0.4


@requirement
def is_solver_error_within_tolerance(exact_fit: reference.LogisticFit) -> bool:
    max_errors = np.abs(exact_fit.covariance).sum(axis=1) * len(exact_fit.response) * SOLVER_GRADIENT_TOLERANCE
    return bool((max_errors < RELATIVE_TOLERANCE * np.abs(exact_fit.coefficients)).all())


@requirement
def is_early_stopping_detectable(exact_fit: reference.LogisticFit) -> bool:
    # After 3,000 steps at a learning rate of 0.05, the relative error in the direction of minimum curvature is
    # about half of the exponential below.
    min_curvature = 1 / (len(exact_fit.response) * np.linalg.eigvalsh(exact_fit.covariance)[-1])
    return bool(np.exp(-3000 * 0.05 * min_curvature) > 10 * RELATIVE_TOLERANCE)


@requirement
def has_margin_around_boundary(hours: Array, boundary: float) -> bool:
    return bool(np.abs(hours - boundary).min() > 0.015)
