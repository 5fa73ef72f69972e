"""The perceptron: on each mistake, w·y ≤ 0, set w ← w + η y.

If a unit vector has w·y ≥ γ for every sample, and |y| ≤ R, then from zero it stops within
(R/γ)² updates (Novikoff). If the classes are inseparable it never stops.

>>> import ldf
>>> t = ldf.trace([[0, 0], [0, 1], [1, 0], [1, 1]], [1, 1, 2, 2], solver="perceptron")
>>> print(t.hyperplanes[0], "after", len(t.steps), "updates")
g(x) = -2 x1 + 1 after 5 updates
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

from ..linalg import add_scaled, dot, matvec
from ..protocols import JointProblem, Problem, Step
from ..util.options import check_choice, check_number
from .schedules import check_descent, rates


@dataclass(frozen=True)
class Perceptron:
    """Add each misclassified sample to w, until a whole pass makes no mistake."""

    rate: float = 1
    margin: float = 0  # w·y up to this still counts as a mistake
    schedule: str = "constant"
    order: str = "cyclic"  # or "restart": go back to the first sample after each update
    punish: str = "top"  # in a linear machine: the "top" rival, all "violators", or "all" others

    def solve(self, problem: Problem) -> Iterator[Step]:
        w, margin, c = problem.initial, problem.number(self.margin), problem.sample_weights
        eta = rates(self.rate, self.schedule, problem)
        for epoch in count(1):
            before = w
            for i, y in enumerate(problem.samples):
                if dot(w, y) <= margin:
                    w = add_scaled(w, next(eta) * c[i], y)
                    yield Step(w, epoch, (i,))
                    if self.order == "restart":
                        break
            if w is before:
                return

    def solve_joint(self, problem: JointProblem) -> Iterator[Step]:
        """When a rival j scores as high as the true class k: wₖ ← wₖ + η y and wⱼ ← wⱼ − η y."""
        W, margin, c = problem.initial, problem.number(self.margin), problem.sample_weights
        eta = rates(self.rate, self.schedule, problem)
        others = [[j for j in range(len(W)) if j != k] for k in range(len(W))]
        for epoch in count(1):
            before = W
            for i, (y, k) in enumerate(zip(problem.samples, problem.labels)):
                g = matvec(W, y)
                violators = [j for j in others[k] if g[k] - g[j] <= margin]
                if violators:
                    top = [max(violators, key=g.__getitem__)]  # the lowest index wins a tie
                    size, W = next(eta) * c[i], list(W)
                    W[k] = add_scaled(W[k], size, y)
                    for j in {"top": top, "violators": violators, "all": others[k]}[self.punish]:
                        W[j] = add_scaled(W[j], -size, y)
                    yield Step(W, epoch, (i,))
                    if self.order == "restart":
                        break
            if W is before:
                return

    @property
    def online(self) -> bool:
        return self.order == "cyclic"

    def __post_init__(self) -> None:
        check_descent(self.rate, self.schedule)
        check_number("margin", self.margin, zero=True)
        check_choice("order", self.order, "cyclic", "restart")
        check_choice("punish", self.punish, "top", "violators", "all")
