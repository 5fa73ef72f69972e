"""Ho-Kashyap: repeat w = Y⁺b, e = Y w − b, b ← b + η (e + |e|).

This is least squares that also learns its targets, which may only rise. If Y w > 0 the classes
are separated. If e ≤ 0 and e ≠ 0 they are inseparable. Separable classes get their verdict in
finitely many steps for 0 < η < 1; inseparable ones may never get theirs.

>>> import ldf
>>> ldf.trace(*ldf.datasets.load("xor"), solver="ho-kashyap").status
'inseparable'
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

from ..linalg import matvec, rounding, subtract
from ..linalg.orthogonal import pseudo_inverse
from ..protocols import Problem, Step
from ..util.options import check_choice, check_number


@dataclass(frozen=True)
class HoKashyap:
    """Least squares with rising targets, which can tell that classes are inseparable."""

    rate: float = 0.5
    stop: str = "separated"  # at Y w > 0; or "zero": only at e = 0

    uses_margins = True

    def solve(self, problem: Problem) -> Iterator[Step]:
        Y, b, eta = problem.samples, problem.margins, problem.number(self.rate)
        Y_plus = pseudo_inverse(Y, problem.sample_weights)
        fitted = not any(problem.initial)  # e proves nothing about a w that was merely given
        w = Y_plus(b) if fitted else problem.initial
        noise = rounding(eta, 1e-12) * max(b)
        for epoch in count(1):
            leads = matvec(Y, w)
            e = subtract(leads, b)
            separated = min(leads) > noise
            inseparable = fitted and max(e) <= noise and not separated
            yield Step(w, epoch, notes={"b": b, "e": e}, inseparable=inseparable)
            if inseparable or (separated and (self.stop != "zero" or max(map(abs, e)) <= noise)):
                return
            b = [bi + eta * (ei + abs(ei)) for bi, ei in zip(b, e)]
            w, fitted = Y_plus(b), True

    def __post_init__(self) -> None:
        check_number("rate", self.rate, most=1)
        check_choice("stop", self.stop, "separated", "zero")
