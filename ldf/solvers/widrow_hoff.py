"""Widrow-Hoff (LMS): gradient descent on J(w) = ½ Σ (w·y − b)², by w ← w + η (b − w·y) y.

It approaches the least-squares solution, whether or not the classes are separable, provided that
η is small: η |y|² < 2 is enough for single samples. A larger η can diverge.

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


@dataclass(frozen=True)
class WidrowHoff:
    """Move w·y toward its target b, a sample or a batch at a time."""

    rate: float | None = None  # None: a stable rate for the data, halved when J settles
    schedule: str = "constant"
    batch_size: int | str = 1

    online = always_updates = True

    def solve(self, problem: Problem) -> Iterator[Step]:
        Y, b, c, w = problem.samples, problem.margins, problem.sample_weights, problem.initial
        eta = rates(self.rate or self._stable_rate(problem), self.schedule, problem)
        J = start = _loss(problem, w)
        damping = 1
        for epoch in count(1):
            for batch in batches(len(Y), self.batch_size):
                errors = [c[i] * (b[i] - dot(w, Y[i])) for i in batch]
                downhill = combine(errors, Y[batch.start : batch.stop])
                w = add_scaled(w, next(eta) / damping, downhill)
                yield Step(w, epoch, tuple(batch))
            before, J = J, _loss(problem, w)
            if not J <= 10**12 * (start + dot(b, b)):
                raise DivergedError("the squared error keeps growing; lower the rate")
            if J <= rounding(J, 1e-16) * start or abs(before - J) <= rounding(J, 1e-9) * J:
                return
            if (
                self.rate is None
                and len(batch) < len(Y)
                and abs(before - J) < J / (30 * damping) ** 2
            ):
                damping *= 2  # at a fixed rate, small batches keep w circling the minimum
                if damping > 32:
                    return

    def _stable_rate(self, problem: Problem) -> float:
        """1 / Σ c|y|² for the largest batch, and less as a stream goes on."""
        sizes = times(problem.sample_weights, [dot(y, y) for y in problem.samples])
        largest = max(sum(sizes[i] for i in rows) for rows in batches(len(sizes), self.batch_size))
        return 1 / (largest * isqrt(1 + problem.earlier_updates))

    def __post_init__(self) -> None:
        check_descent(1 if self.rate is None else self.rate, self.schedule, self.batch_size)


def _loss(problem: Problem, w: Vector) -> float:
    e = subtract(problem.leads(w), problem.margins)
    return dot(problem.sample_weights, times(e, e)) / 2
