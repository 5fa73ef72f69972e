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

from ..checks import check_number
from ..linalg import add, dot, matrix_sum, subtract
from ..linalg.scatters import Cloud, Inverse, by_class, centre_of
from ..protocols import JointProblem, Problem, Step
from ..text.wording import fraction


@dataclass(frozen=True)
class Fisher:
    """The direction that parts the class means most, relative to the spread within them (LDA)."""

    shrinkage: float = 0  # from 0 to 1: how far S_w is moved toward a multiple of I

    finite = ignores_margins = True

    def solve(self, problem: Problem) -> Iterator[Step]:
        one = Cloud(problem.side(+1), problem.side_weights(+1))
        two = Cloud(problem.side(-1), problem.side_weights(-1))
        m1, m2 = one.mean, two.mean
        S_w = matrix_sum([one.scatter(), two.scatter()])
        inverse = Inverse(S_w, [one, two], problem.number(self.shrinkage))
        w = inverse.times(subtract(m1, m2))
        bias = -dot(w, add(m1, m2)) / 2
        notes = {"m₁": m1, "m₂": m2, "S_w": inverse.S_w}
        yield Step([*w, bias], 1, notes=notes, remark=inverse.remark)

    def solve_joint(self, problem: JointProblem) -> Iterator[Step]:
        """The nearest mean, as S_w measures distance: wₖ = S_w⁻¹ (mₖ − m), about the centre m."""
        rows = [y[:-1] for y in problem.samples]
        clouds = by_class(rows, problem.labels, problem.sample_weights)
        m = centre_of(clouds)
        S_w = matrix_sum(cloud.scatter() for cloud in clouds)
        inverse = Inverse(S_w, clouds, problem.number(self.shrinkage))
        W = []
        for cloud in clouds:
            w = inverse.times(subtract(cloud.mean, m))
            W.append([*w, -dot(w, add(cloud.mean, m)) / 2])
        notes = {"means": [cloud.mean for cloud in clouds], "S_w": inverse.S_w}
        yield Step(W, 1, notes=notes, remark=inverse.remark)

    def rule(self) -> str:
        return (
            "Fisher's discriminant: w = S_w⁻¹ (m₁ − m₂), "
            "with the threshold midway between the means." + self._settings()
        )

    def joint_rule(self) -> str:
        return (
            "The nearest mean, as S_w measures distance: wₖ = S_w⁻¹ (mₖ − m), about the centre m."
            + self._settings()
        )

    def _settings(self) -> str:
        if not self.shrinkage:
            return ""
        return f"\nHere S_w is moved {fraction(self.shrinkage)} of the way to a multiple of I."

    def __post_init__(self) -> None:
        check_number("shrinkage", self.shrinkage, zero=True, most=1)
