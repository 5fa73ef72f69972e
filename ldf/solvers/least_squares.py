"""Least squares: w = Y⁺b minimises J(w) = ½ |Y w − b|², where Y has the samples as its rows.

There is always an answer, and the shortest is taken when there are many. But it need not
separate classes that are separable: samples far on the right side pull on it too.

>>> import ldf
>>> t = ldf.trace([[0], [4], [5], [6]], [-1, -1, 1, 1], solver="least-squares")
>>> print(t.hyperplanes[0], "has", t.runs[0].errors, "error")
g(x) = 28/83 x1 - 105/83 has 1 error
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from ..linalg import Matrix, Ridge, scale, subtract
from ..linalg.orthogonal import pseudo_inverse
from ..protocols import JointProblem, Problem, Step
from ..util.options import check_number


@dataclass(frozen=True)
class LeastSquares:
    """Solve Y w = b as nearly as possible, in closed form."""

    ridge: float = 0  # adds ½ ridge |w|² to J; the bias is not penalised

    finite = uses_margins = True

    def solve(self, problem: Problem) -> Iterator[Step]:
        b = problem.margins
        (w,) = self._fit(problem, [b])
        yield Step(w, 1, notes={"b": b, "e": subtract(problem.leads(w), b)})

    def solve_joint(self, problem: JointProblem) -> Iterator[Step]:
        """wₖ = Y⁺bₖ, where bₖ is 1 for the samples of class k and 0 for the others."""
        target = problem.number(0), problem.number(1)
        B = [[target[label == k] for label in problem.labels] for k in range(len(problem.initial))]
        yield Step(self._fit(problem, B), 1, notes={"b": B})

    def _fit(self, problem: Problem | JointProblem, targets: Matrix) -> Matrix:
        Y, c = problem.samples, problem.sample_weights
        if self.ridge:
            return [Ridge(Y, b, scale(1 / problem.number(self.ridge), c)).solve() for b in targets]
        return list(map(pseudo_inverse(Y, c), targets))

    def __post_init__(self) -> None:
        check_number("ridge", self.ridge, zero=True)
