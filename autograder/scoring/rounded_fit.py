"""A least-squares fit in which chosen intermediate quantities are rounded, as in a calculation by hand."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from shared.reference import Array, LinearFit

Rounder = Callable[[Any], Any]

FIT_QUANTITIES = (
    "coefficients",
    "fitted",
    "predictions",
    "residuals",
    "residual_sum_of_squares",
    "residual_variance",
    "residual_se",
    "correlation",
    "r_squared",
    "standard_errors",
    "t_statistics",
    "critical_value",
    "leverage",
)


@dataclass(frozen=True)
class RoundedFit(LinearFit):
    """`rounders` has a function for each of `FIT_QUANTITIES` that is rounded. Later quantities use the result."""

    rounders: Mapping[str, Rounder] = field(default_factory=dict)

    def _round_value(self, quantity: str, value: Any) -> Any:
        return self.rounders[quantity](value) if quantity in self.rounders else value

    @cached_property
    def fitted(self) -> Array:
        return self._round_value("fitted", super().fitted)

    @cached_property
    def residuals(self) -> Array:
        return self._round_value("residuals", super().residuals)

    @property
    def residual_sum_of_squares(self) -> float:
        return self._round_value("residual_sum_of_squares", super().residual_sum_of_squares)

    @property
    def residual_se(self) -> float:
        return self._round_value(
            "residual_se", np.sqrt(self._round_value("residual_variance", super().residual_se ** 2))
        )

    @cached_property
    def r_squared(self) -> float:
        r_squared = super().r_squared
        return self._round_value(
            "r_squared", np.sign(r_squared) * self._round_value("correlation", np.sqrt(abs(r_squared))) ** 2
        )

    @property
    def standard_errors(self) -> Array:
        return self._round_value("standard_errors", super().standard_errors)

    @property
    def t_statistics(self) -> Array:
        return self._round_value("t_statistics", super().t_statistics)

    @cached_property
    def leverage(self) -> Array:
        return self._round_value("leverage", super().leverage)

    def predict(self, X: ArrayLike) -> Array:
        return self._round_value("predictions", super().predict(X))

    def _compute_intervals(self, estimates: Array, standard_errors: Array, level: float) -> Array:
        critical_value = self._round_value(
            "critical_value", super()._compute_intervals(np.zeros(1), np.ones(1), level)[0, 1]
        )
        half_widths = critical_value * self._round_value("standard_errors", standard_errors)
        return np.column_stack([estimates - half_widths, estimates + half_widths])


def round_fit(fit: LinearFit, rounders: Mapping[str, Rounder]) -> RoundedFit:
    values = {item.name: getattr(fit, item.name) for item in fields(LinearFit)}
    if "coefficients" in rounders:
        values["coefficients"] = rounders["coefficients"](fit.coefficients)
    return RoundedFit(**values, rounders=rounders)
