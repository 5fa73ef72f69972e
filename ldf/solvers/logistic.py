"""Logistic regression: minimise J(w) = ½|w|² + C Σ log(1 + exp(−w·y)), the bias free.

It reads g(x) as the log of the odds: P(positive | x) = 1 / (1 + exp(−g(x))). J is smooth and
convex, so Newton's method finds its one minimum on any data.

>>> import ldf
>>> clf = ldf.Classifier(solver="logistic").fit([[-1], [1]], ["no", "yes"])
>>> [round(p, 3) for p in clf.predict_proba([[1]])[0]]
[0.337, 0.663]
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from math import exp, log, log1p

from ..linalg import Matrix, dot, scale, subtract, times
from ..linalg.newton import Loss, minimise
from ..protocols import JointProblem, Problem, Step
from ..util.options import check_number


@dataclass(frozen=True)
class Logistic:
    """The most likely log-odds, two-class or softmax. Gives probabilities."""

    C: float = 1

    finite = free_bias = needs_floats = gives_log_odds = True

    def solve(self, problem: Problem) -> Iterator[Step]:
        c = scale(float(self.C), problem.sample_weights)

        def loss(G: Matrix) -> Loss:
            costs = [log1p(exp(-m)) if m > 0 else log1p(exp(m)) - m for m in G[0]]
            p = [exp(-cost) for cost in costs]  # the probability of the right class
            slopes = [ci * (pi - 1) for ci, pi in zip(c, p)]
            second = [-slope * pi for slope, pi in zip(slopes, p)]
            return Loss(dot(c, costs), [slopes], lambda U: [times(second, U[0])])

        for epoch, (w,) in enumerate(minimise(problem.samples, [problem.initial], loss), 1):
            yield Step(w, epoch)

    def solve_joint(self, problem: JointProblem) -> Iterator[Step]:
        """Softmax: P(k | x) = exp(gₖ) / Σ exp(gⱼ), and J = ½ Σ|wₖ|² − C Σ log P(own class | x)."""
        c = scale(float(self.C), problem.sample_weights)
        own = [
            times(c, [label == k for label in problem.labels]) for k in range(len(problem.initial))
        ]

        def loss(G: Matrix) -> Loss:
            top = list(map(max, *G))
            G = [subtract(g, top) for g in G]  # the same probabilities, and no overflow
            E = [list(map(exp, g)) for g in G]
            totals = list(map(sum, zip(*E)))
            P = [[e / total for e, total in zip(row, totals)] for row in E]
            cP = [times(c, p) for p in P]

            def bend(U: Matrix) -> Matrix:
                expected = list(map(sum, zip(*map(times, P, U))))
                return [times(cp, subtract(u, expected)) for cp, u in zip(cP, U)]

            value = dot(c, list(map(log, totals))) - sum(map(dot, own, G))
            return Loss(value, list(map(subtract, cP, own)), bend)

        for epoch, W in enumerate(minimise(problem.samples, problem.initial, loss), 1):
            yield Step(W, epoch)

    def __post_init__(self) -> None:
        check_number("C", self.C)
