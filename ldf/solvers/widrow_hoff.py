"""Widrow-Hoff (LMS): gradient descent on J(w) = ½ Σ (w·y − b)², by w ← w + η (b − w·y) y.

With the whole set as its batch and a small η, it reaches the least-squares solution. With smaller
batches w circles round that solution until η shrinks. For single samples η |y|² < 2 is safe; a
larger η can diverge.

>>> import ldf
>>> t = ldf.trace([[1], [-1]], [1, 2], solver="widrow-hoff:rate=1/2")
>>> print(t.hyperplanes[0], t.status)
g(x) = x1 converged
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from math import isqrt

from ..errors import DivergedError
from ..linalg import Vector, add_scaled, combine, dot, rounding, subtract, times
from ..protocols import Problem, Step
from .schedules import batches, check_descent, rates

BLOWN_UP = 10**12  # times the starting J
SETTLED = 1000  # J has settled when a pass changes it by less than one part in so many
FINEST = 32  # the default rate is divided by up to this


@dataclass(frozen=True)
class WidrowHoff:
    """Move w·y toward its target b, a sample or a batch at a time."""

    rate: float | None = None  # None: a safe rate for the data, halved whenever J settles
    schedule: str = "constant"
    batch_size: int | str = 1

    online = always_updates = uses_margins = True

    def solve(self, problem: Problem) -> Iterator[Step]:
        Y, b, c, w = problem.samples, problem.margins, problem.sample_weights, problem.initial
        pace = _Pace(self, problem)
        for epoch in count(1):
            for batch in pace.batches:
                eta, errors = pace.rate(), [c[i] * (b[i] - dot(w, Y[i])) for i in batch]
                w = add_scaled(w, eta, combine(errors, Y[batch.start : batch.stop]))
                yield Step(w, epoch, tuple(batch), {"η": eta})
            if pace.has_arrived(w):
                return

    def __post_init__(self) -> None:
        check_descent(1 if self.rate is None else self.rate, self.schedule, self.batch_size)


class _Pace:
    """Sets the rate, and watches J at the end of each pass."""

    def __init__(self, solver: WidrowHoff, problem: Problem) -> None:
        self.problem, self.automatic, self.divisor = problem, solver.rate is None, 1
        self.batches = batches(len(problem.samples), solver.batch_size)
        self.rates = rates(solver.rate or self._safe_rate(), solver.schedule, problem)
        self.J = self.start = self._loss(problem.initial)

    def rate(self) -> float:
        return next(self.rates) / self.divisor

    def has_arrived(self, w: Vector) -> bool:
        J, b = self._loss(w), self.problem.margins
        change, self.J = abs(self.J - J), J
        if not J <= BLOWN_UP * (self.start + dot(b, b)):
            raise DivergedError("the squared error keeps growing; lower the rate")
        if J <= rounding(J, 1e-16) * self.start:
            return True
        if len(self.batches) == 1:
            return change <= rounding(J, 1e-9) * J
        if self.automatic and change < J / (SETTLED * self.divisor**2):
            self.divisor *= 2
        return self.divisor > FINEST

    def _safe_rate(self) -> float:
        """1 / Σ c|y|² for the largest batch, and less as a stream goes on."""
        sizes = times(self.problem.sample_weights, [dot(y, y) for y in self.problem.samples])
        largest = max(sum(sizes[i] for i in batch) for batch in self.batches)
        return 1 / (largest * isqrt(1 + self.problem.earlier_updates))

    def _loss(self, w: Vector) -> float:
        e = subtract(self.problem.leads(w), self.problem.margins)
        return dot(self.problem.sample_weights, times(e, e)) / 2
