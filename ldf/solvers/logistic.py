"""Logistic regression: minimise J(w) = ½|w|² + C Σ log(1 + exp(−w·y)), the bias free.

It reads g(x) as the log of the odds: P(positive | x) = 1 / (1 + exp(−g(x))). J is smooth and
convex, so Newton's method finds its one minimum on any data.

>>> import ldf
>>> clf = ldf.Classifier(solver="logistic").fit([[-1], [1]], ["no", "yes"])
>>> [round(p, 3) for p in clf.predict_proba([[1]])[0]]
[0.337, 0.663]
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import exp, log, log1p

from ..checks import check_number
from ..derivations import likelihood
from ..linalg import Matrix, dot, scale, subtract, times
from ..optimize.newton import Loss, minimise
from ..protocols import JointProblem, Problem, Step
from ..text.language import Sentence, lines
from ..text.wording import fraction
from ..working import Working


@dataclass(frozen=True)
class Logistic:
    """The most likely log-odds, two-class or softmax. Gives probabilities."""

    C: float = 1

    finite = free_bias = needs_floats = gives_log_odds = ignores_margins = tunable = True

    def solve(self, problem: Problem) -> Iterator[Step]:
        C = scale(float(self.C), problem.sample_weights)

        def loss(G: Matrix) -> Loss:
            (leads,) = G
            # log(1 + exp(−m)), written so that exp cannot overflow
            costs = [log1p(exp(-m)) if m > 0 else log1p(exp(m)) - m for m in leads]
            p = [exp(-cost) for cost in costs]  # the probability of the right class
            slopes = [Ci * (pi - 1) for Ci, pi in zip(C, p)]
            curvatures = [-slope * pi for slope, pi in zip(slopes, p)]
            return Loss(dot(C, costs), [slopes], lambda U: [times(curvatures, U[0])])

        for step in minimise(problem.samples, [problem.initial], loss):
            yield step._replace(w=step.w[0])

    def solve_joint(self, problem: JointProblem) -> Iterator[Step]:
        """Softmax. Each matrix below has a row for each class, and a column for each sample."""
        C = scale(float(self.C), problem.sample_weights)
        classes = range(len(problem.initial))
        own = [[Ci if label == k else 0.0 for Ci, label in zip(C, problem.labels)] for k in classes]

        def loss(G: Matrix) -> Loss:
            top = list(map(max, *G))
            G = [subtract(g, top) for g in G]  # the same probabilities, and no overflow
            E = [list(map(exp, g)) for g in G]
            totals = list(map(sum, zip(*E)))
            P = [[e / total for e, total in zip(row, totals)] for row in E]
            CP = [times(C, p) for p in P]

            def bend(U: Matrix) -> Matrix:
                expected = list(map(sum, zip(*map(times, P, U))))
                return [times(Cp, subtract(u, expected)) for Cp, u in zip(CP, U)]

            value = dot(C, list(map(log, totals))) - sum(map(dot, own, G))
            return Loss(value, list(map(subtract, CP, own)), bend)

        yield from minimise(problem.samples, problem.initial, loss)

    def rule(self) -> str:
        rule = Sentence(
            "Logistic regression: minimise J(w) = ½|w|² + C Σ log(1 + exp(−w·y)), the bias free."
        )
        return lines(rule, Sentence("Here C = {C}.", C=fraction(self.C)))

    def joint_rule(self) -> str:
        rule = Sentence(
            "Softmax: P(k | x) = exp(gₖ) / Σ exp(gⱼ), and J = ½ Σ|wₖ|² − C Σ log P(own class | x)."
        )
        return lines(rule, Sentence("Here C = {C}.", C=fraction(self.C)))

    def working(self, problem: Problem, steps: Sequence[Step], numbers: Sequence[int]) -> Working:
        return likelihood.logistic(problem, steps[-1].w, float(self.C))

    def __post_init__(self) -> None:
        check_number("C", self.C)
