"""Each column's mean and spread, and standardising by them: z = (x − mean) / spread."""

from __future__ import annotations

from functools import reduce
from math import dist, fsum, hypot, sqrt
from operator import mul, sub
from typing import Callable, NamedTuple

from .vectors import BLOCK, Numbers, Rows, Vector, subtract, times

CONSTANT = 1e-14  # a spread below this share of the mean is only rounding


class Moments(NamedTuple):
    """The weighted mean and standard deviation of each column.

    >>> Moments.of([[1, 7], [5, 7]], [1, 1])
    Moments(weight=2.0, mean=[3.0, 7.0], spread=[2.0, 0.0])
    """

    weight: float
    mean: Vector
    spread: Vector

    @staticmethod
    def of(rows: Rows, c: Numbers) -> Moments:
        """The moments of the rows, row i counting cᵢ times."""
        if len(rows) == 1:
            return Moments(c[0], list(map(float, rows[0])), [0.0] * len(rows[0]))
        if len(rows) > BLOCK:
            blocks = [slice(start, start + BLOCK) for start in range(0, len(rows), BLOCK)]
            return reduce(Moments.merged, (Moments.of(rows[b], c[b]) for b in blocks))
        total = fsum(c)
        n = len(rows)
        columns = list(zip(*rows))
        if c.count(c[0]) == n:  # the usual case, in which the weights cancel
            means = [fsum(column) / n for column in columns]
            spreads = [dist(column, (m,) * n) / sqrt(n) for column, m in zip(columns, means)]
        else:
            roots = [sqrt(ci / total) for ci in c]
            means = [fsum(times(c, column)) / total for column in columns]
            spreads = [hypot(*times(roots, subtract(x, [m] * n))) for x, m in zip(columns, means)]
        return Moments(total, means, spreads)

    def merged(self, other: Moments) -> Moments:
        """The moments of both sets of rows together."""
        total = self.weight + other.weight
        share = other.weight / total
        a, b = sqrt(self.weight / total), sqrt(share)
        shift = list(map(sub, other.mean, self.mean))
        return Moments(
            total,
            [m + share * d for m, d in zip(self.mean, shift)],
            [hypot(a * s, b * t, a * b * d) for s, t, d in zip(self.spread, other.spread, shift)],
        )

    def scaler(self, rescale: bool = True) -> Scaler:
        """The change of units that centres and, if asked, rescales. Constant columns become 0."""
        factors = [
            1 / s if s > CONSTANT * abs(m) and s >= 1e-300 else 0.0
            for m, s in zip(self.mean, self.spread)
        ]
        if not rescale:
            factors = [1.0 if factor else 0.0 for factor in factors]
        return Scaler(self.mean, factors)


class Scaler(NamedTuple):
    """A change of units: z = (x − origin) · factor."""

    origin: Vector
    factors: Vector

    @staticmethod
    def identity(width: int, number: Callable[[int], float]) -> Scaler:
        """No change of units, only of the kind of number."""
        return Scaler([number(0)] * width, [number(1)] * width)

    def __call__(self, x: Numbers) -> Vector:
        return list(map(mul, map(sub, x, self.origin), self.factors))

    def count_varying(self) -> int:
        """How many columns are not constant, or 1 if none is."""
        return max(1, len(self.factors) - self.factors.count(0))
