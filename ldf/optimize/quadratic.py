"""The dual of the margin solvers: maximise Σ αᵢ bᵢ − ½ Σ Σ αᵢ αⱼ sᵢ sⱼ K(xᵢ, xⱼ) − ½ Σ dᵢ αᵢ².

The α stay within their bounds, and Σ αᵢ sᵢ = 0. Inside, the unknowns are β = α s. SMO comes near
the answer quickly; where few β are between their bounds, pivoting then finds it exactly.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count, islice
from math import inf

from ..dual import DualProblem
from ..linalg import Vector, rounding, times
from ..protocols import Step
from .box import Box
from .pivoting import pivot
from .smo import sweep

FEW = 30  # samples, with which pivoting needs no head start
MAX_PIVOTED = 120  # unknowns between their bounds
TOLERANCE = 1e-3  # of a lead, where pivoting would be too slow
PASSES_FOR_A_HARD_MARGIN = 40  # there may be none, and only pivoting can show that


def maximise_dual(
    problem: DualProblem,
    low: float,
    high: Vector | None = None,
    d: Vector | None = None,
    b: Vector | None = None,
) -> Iterator[Step]:
    """Steps toward the maximum, for low ≤ αᵢ ≤ highᵢ. By default d is 0 and b is 1."""
    n = len(problem.signs)
    b = b or [problem.number(1)] * n
    box = Box(problem, b, low, high or [inf] * n, d or [problem.number(0)] * n)
    epochs = count(1)
    floats = bool(rounding(b[0], 1))

    def passes(tolerance: float) -> Iterator[Step]:
        for _ in islice(sweep(box, tolerance), None if high or d else PASSES_FOR_A_HARD_MARGIN):
            yield _step(box, next(epochs))

    if floats and n > FEW:
        yield from passes(problem.tolerance or 10 * TOLERANCE)
        if not problem.tolerance and len(box.free()) > MAX_PIVOTED:
            yield from passes(TOLERANCE if n > 500 else TOLERANCE / 100)
    wanted = problem.tolerance or TOLERANCE
    if box.violation() > wanted or not (problem.tolerance or len(box.free()) > MAX_PIVOTED):
        for _ in pivot(box):
            yield _step(box, next(epochs))
    last = _step(box, next(epochs))
    stalled = max(map(abs, box.beta)) * box.largest_entry() * rounding(b[0], 1e-15) > wanted
    multipliers = last.w[:-1] if low == 0 else None  # least squares has no support vectors
    yield last._replace(multipliers=multipliers, stalled=stalled or box.violation() > wanted)


def _step(box: Box, epoch: int) -> Step:
    alphas = [alpha + 0 for alpha in times(box.beta, box.signs)]  # + 0 turns −0.0 into 0.0
    return Step([*alphas, box.bias()], epoch)
