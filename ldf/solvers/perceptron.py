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

from ..checks import check_choice, check_number
from ..linalg import Vector, add_scaled, dot, matvec
from ..protocols import JointProblem, Problem, Step
from ..text.wording import fraction
from .schedules import check_descent, rate_in_words, rates


@dataclass(frozen=True)
class Perceptron:
    """Add each misclassified sample to w, until a whole pass makes no mistake."""

    rate: float = 1
    margin: float = 0  # w·y up to this still counts as a mistake
    schedule: str = "constant"
    order: str = "cyclic"  # or "restart": go back to the first sample after each update
    punish: str = "top"  # in a linear machine: the "top" rival, all "violators", or "all" others

    ignores_margins = True

    def solve(self, problem: Problem) -> Iterator[Step]:
        w = problem.initial
        c = problem.sample_weights
        margin = problem.number(self.margin)
        eta = rates(self.rate, self.schedule, problem)
        for epoch in count(1):
            clean = True
            for i, y in problem.in_turn():
                if dot(w, y) <= margin:
                    w = add_scaled(w, next(eta) * c[i], y)
                    clean = False
                    yield Step(w, epoch, (i,))
                    if self.order == "restart":
                        break
            if clean:
                return

    def solve_joint(self, problem: JointProblem) -> Iterator[Step]:
        """When a rival j scores as high as the true class k: wₖ ← wₖ + η y and wⱼ ← wⱼ − η y."""
        W = problem.initial
        c = problem.sample_weights
        margin = problem.number(self.margin)
        eta = rates(self.rate, self.schedule, problem)
        rivals = [[j for j in range(len(W)) if j != k] for k in range(len(W))]
        for epoch in count(1):
            clean = True
            for i, y in problem.in_turn():
                k = problem.labels[i]
                g = matvec(W, y)
                violators = [j for j in rivals[k] if g[k] - g[j] <= margin]
                if violators:
                    size = next(eta) * c[i]
                    W = list(W)
                    W[k] = add_scaled(W[k], size, y)
                    for j in self._punished(g, violators, rivals[k]):
                        W[j] = add_scaled(W[j], -size, y)
                    clean = False
                    yield Step(W, epoch, (i,))
                    if self.order == "restart":
                        break
            if clean:
                return

    def _punished(self, g: Vector, violators: list[int], rivals: list[int]) -> list[int]:
        if self.punish == "all":
            return rivals
        if self.punish == "violators":
            return violators
        return [max(violators, key=lambda j: g[j])]  # the lowest index wins a tie

    def rule(self) -> str:
        mistake = f"w·y ≤ {fraction(self.margin)}"
        return f"The perceptron: on each mistake, {mistake}, set w ← w + η y.\n{self._settings()}"

    def joint_rule(self) -> str:
        close = f"within {fraction(self.margin)} of" if self.margin else "as high as"
        update = f"When a rival j scores {close} the true class k: wₖ ← wₖ + η y and wⱼ ← wⱼ − η y."
        punished = {
            "top": "Only the highest rival is punished, the first in a tie.",
            "violators": "Every such rival is punished.",
            "all": "Every other class is punished.",
        }
        return f"{update}\n{punished[self.punish]}\n{self._settings()}"

    def _settings(self) -> str:
        said = rate_in_words(self.rate, self.schedule)
        if self.order == "restart":
            said += " After each update, go back to the first sample."
        return said

    @property
    def online(self) -> bool:
        return self.order == "cyclic"

    def __post_init__(self) -> None:
        check_descent(self.rate, self.schedule)
        check_number("margin", self.margin, zero=True)
        check_choice("order", self.order, "cyclic", "restart")
        check_choice("punish", self.punish, "top", "violators", "all")
