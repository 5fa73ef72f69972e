"""The SVM with a squared hinge: minimise J(w) = ½|w|² + C Σ max(0, 1 − w·y)², the bias free.

Only samples inside the margin, w·y < 1, count in J. So fit least squares to those, see which are
inside now, and repeat. That is Newton's method, and on any data it ends at the exact minimum.

>>> import ldf
>>> print(ldf.trace([[1], [-1]], [1, 2], solver="squared-hinge").hyperplanes[0])
g(x) = 4/5 x1
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

from ..linalg import Matrix, Vector, add_scaled, dot, matvec, ridge, scale, subtract, times
from ..linalg.newton import Loss, minimise
from ..protocols import JointProblem, Problem, Step
from ..util.options import check_number


@dataclass(frozen=True)
class SquaredHinge:
    """A wide margin, paying for each sample inside it by the square. The default."""

    C: float = 1

    finite = free_bias = has_margin = True

    def solve(self, problem: Problem) -> Iterator[Step]:
        Y, c = problem.samples, scale(2 * problem.number(self.C), problem.sample_weights)
        for epoch, (w, slack) in enumerate(_descend(Y, c, _head_start(Y, c, problem.initial)), 1):
            yield Step(w, epoch, notes={"alphas": times(c, slack)})

    def solve_joint(self, problem: JointProblem) -> Iterator[Step]:
        """½ Σ|wₖ|² + C Σ max(0, 1 − (g_own − g_rival))², over every sample and every rival."""
        c, own = scale(2 * problem.number(self.C), problem.sample_weights), problem.labels

        def behind(G: Matrix) -> Matrix:  # g_rival − g_own
            g_own = [G[k][i] for i, k in enumerate(own)]
            return [subtract(g, g_own) for g in G]

        def balanced(pushes: Matrix) -> Matrix:  # what lowers a rival raises the own class
            for i, total in enumerate(list(map(sum, zip(*pushes)))):
                pushes[own[i]][i] -= total
            return pushes

        def loss(G: Matrix) -> Loss:
            slack = [[1 + d for d in row] for row in behind(G)]
            inside = [
                [ci if s > 0 and label != k else 0 * ci for ci, s, label in zip(c, row, own)]
                for k, row in enumerate(slack)
            ]
            pushes = list(map(times, inside, slack))
            value = sum(map(dot, pushes, slack)) / 2
            return Loss(
                value, balanced(pushes), lambda U: balanced(list(map(times, inside, behind(U))))
            )

        for epoch, W in enumerate(minimise(problem.samples, problem.initial, loss), 1):
            yield Step(W, epoch)

    def __post_init__(self) -> None:
        check_number("C", self.C)


def _descend(Y: Matrix, c: Vector, w: Vector) -> Iterator[tuple[Vector, Vector]]:
    """Newton's steps on 2J = |w|² + Σ c slack², each with its slack = max(0, 1 − w·y)."""
    zero = 0 * c[0]

    def measure(w: Vector, leads: Vector) -> tuple[float, Vector]:
        slack = [1 - m if m < 1 else zero for m in leads]
        return dot(w[:-1], w[:-1]) + dot(c, times(slack, slack)), slack

    leads = matvec(Y, w)
    J, slack = measure(w, leads)
    while True:
        inside = [i for i, s in enumerate(slack) if s]
        target = [zero] * (len(w) - 1) + w[-1:]
        if inside:
            target = ridge([Y[i] for i in inside], [zero + 1] * len(inside), [c[i] for i in inside])
        target_leads = matvec(Y, target)
        if inside == [i for i, m in enumerate(target_leads) if m < 1]:
            yield target, measure(target, target_leads)[1]
            return
        for _ in range(40):  # go all the way if that lowers J, or else half way, and so on
            lower, new_slack = measure(target, target_leads)
            if lower < J:
                break
            target = [(a + b) / 2 for a, b in zip(w, target)]
            target_leads = [(a + b) / 2 for a, b in zip(leads, target_leads)]
        else:
            yield w, slack
            return
        w, leads, J, slack = target, target_leads, lower, new_slack
        yield w, slack


def _head_start(Y: Matrix, c: Vector, w: Vector) -> Vector:
    """The solution for a quarter of the samples, which leaves few of the others inside."""
    if len(Y) > 40:
        Y, c = Y[::4], scale(4, c[::4])
        *_, (w, _) = _descend(Y, c, _head_start(Y, c, w))
    return w
