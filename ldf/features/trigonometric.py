"""Trigonometric features: each input x, with sin(k ω x) and cos(k ω x) for k = 1 … order.

Here ω = 2π / period. It suits boundaries that repeat, such as y = sin x, and it always sees the
inputs in their own units.

>>> Trigonometric().names(["x"]), Trigonometric()([0.0])
(['x', 'sin(x)', 'cos(x)'], [0.0, 0.0, 1.0])
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from math import cos, sin, tau

from ..checks import check_count, check_number
from ..linalg import Matrix, Vector


@dataclass(frozen=True)
class Trigonometric:
    """The inputs, with their sines and cosines."""

    order: int = 1
    period: float | None = None  # None is 2π

    def __call__(self, x: Vector) -> Vector:
        features = list(x)
        for k in self._frequencies():
            features += [sin(k * xj) for xj in x]
            features += [cos(k * xj) for xj in x]
        return features

    def _frequencies(self) -> Vector:
        omega = tau / (self.period or tau)
        return [k * omega for k in range(1, self.order + 1)]

    def fit(self, rows: Matrix, sample_weights: Vector, standardize: bool) -> Trigonometric:
        return self

    def names(self, inputs: Sequence[str]) -> list[str]:
        return self.formulas(inputs, digits=6)

    def formulas(self, inputs: Sequence[str], digits: int = 17) -> list[str]:
        formulas = list(inputs)
        for k in self._frequencies():
            factor = "" if k == 1 else f"{k:.{digits}g}*"
            formulas += [f"sin({factor}{x})" for x in inputs]
            formulas += [f"cos({factor}{x})" for x in inputs]
        return formulas

    def __post_init__(self) -> None:
        check_count("order", self.order, most=100)
        if self.period is not None:
            check_number("period", self.period)
