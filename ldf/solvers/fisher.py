"""Fisher's discriminant: w = S_w⁻¹ (m₁ − m₂), with the threshold midway between the means.

S_w = Σ (x − m)(x − m)ᵀ sums each class's scatter about its own mean. This w maximises
(w·m₁ − w·m₂)² / wᵀS_w w. It is the best rule for equally likely Gaussian classes of one shape.

>>> import ldf
>>> print(ldf.trace([[3], [5], [0], [2]], [1, 1, 2, 2], solver="fisher").hyperplanes[0])
g(x) = 3/4 x1 - 15/8
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from ..linalg import add, dot, mean, subtract
from ..linalg.scatters import by_class, divide, scatters
from ..protocols import JointProblem, Problem, Step
from ..util.options import check_number


@dataclass(frozen=True)
class Fisher:
    """The direction that parts the class means most, relative to the spread within them (LDA)."""

    shrinkage: float = 0  # from 0 to 1: how far S_w is moved toward a multiple of I

    finite = True

    def solve(self, problem: Problem) -> Iterator[Step]:
        groups = [(problem.side(sign), problem.side_weights(sign)) for sign in (1, -1)]
        (m1, m2), S_w, S_b = scatters(groups, problem.number(self.shrinkage))
        (w,), note = divide(S_w, S_b, [subtract(m1, m2)])
        bias = -dot(w, add(m1, m2)) / 2
        yield Step([*w, bias], 1, notes={"m₁": m1, "m₂": m2, "S_w": S_w, **note})

    def solve_joint(self, problem: JointProblem) -> Iterator[Step]:
        """The nearest mean, as S_w measures distance: wₖ = S_w⁻¹ (mₖ − m), about the centre m."""
        rows = [y[:-1] for y in problem.samples]
        groups = by_class(rows, problem.labels, problem.sample_weights)
        means, S_w, S_b = scatters(groups, problem.number(self.shrinkage))
        m = mean(means, [sum(c) for _, c in groups])
        W, note = divide(S_w, S_b, [subtract(mk, m) for mk in means])
        W = [[*w, -dot(w, add(mk, m)) / 2] for w, mk in zip(W, means)]
        yield Step(W, 1, notes={"means": means, "S_w": S_w, **note})

    def __post_init__(self) -> None:
        check_number("shrinkage", self.shrinkage, zero=True, most=1)
