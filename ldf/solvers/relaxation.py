"""Relaxation: whenever w·y < b, set w ← w + η (b − w·y) y / |y|².

With η = 1 the sample lands exactly on w·y = b; above 1 it overshoots. On separable classes it
converges for 0 < η < 2, though up to η = 1 perhaps only in the limit.

>>> import ldf
>>> print(ldf.trace([[1], [-1]], [1, 2], solver="relaxation:rate=1").hyperplanes[0])
g(x) = x1
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

from ..linalg import add_scaled, dot, rounding
from ..protocols import Problem, Step
from ..util.options import check_number


@dataclass(frozen=True)
class Relaxation:
    """Correct each sample in proportion to how far it falls short of its margin."""

    rate: float = 1.5
    margin: float = 1  # multiplies every b

    online = uses_margins = True

    def solve(self, problem: Problem) -> Iterator[Step]:
        w, eta, margin = problem.initial, problem.number(self.rate), problem.number(self.margin)
        enough = rounding(eta, 1e-9) * margin
        heaviest = max(problem.sample_weights)  # lighter samples take shorter steps
        for epoch in count(1):
            before = w
            for i, y in enumerate(problem.samples):
                shortfall = margin * problem.margins[i] - dot(w, y)
                if shortfall > enough:
                    share = problem.sample_weights[i] / heaviest
                    w = add_scaled(w, eta * share * shortfall / dot(y, y), y)
                    yield Step(w, epoch, (i,))
            if w is before:
                return

    def __post_init__(self) -> None:
        check_number("rate", self.rate, most=2)
        check_number("margin", self.margin)
