"""The pieces of the squared hinge's descent: a head start, the fits, and the line search."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import filterfalse, islice
from typing import Callable, NamedTuple

from ..linalg import Matrix, Vector, add_scaled, dot, rounding, scale, subtract, times
from ..protocols import Problem, Step
from .newton import Loss
from .ridge import Ridge


class Guess(NamedTuple):
    """A w, with what follows from it."""

    w: Vector
    leads: Vector  # w·y for each sample
    inside: list[int]  # the samples with w·y < 1
    J: float


class InsideFits:
    """Least squares on the samples inside the margin. Each fit reuses the work of the last."""

    def __init__(self, problem: Problem, C: Vector, J: Callable[[Vector, Vector], float]) -> None:
        self.problem = problem
        self.J = J
        self.c = scale(2, C)
        self.ridge = Ridge(problem.samples, [problem.number(1)] * len(C), self.c)

    def least_squares(self, now: Guess) -> Guess:
        """The minimum of J, if just the samples that are now inside counted in it."""
        if not now.inside:
            return self._guess([*scale(0, now.w[:-1]), now.w[-1]])
        return self._guess(self.ridge.solve(now.inside, now.leads))

    def lower_on_the_way(self, now: Guess, fit: Guess) -> Guess | None:
        """A point between the two at which J is lower; or None, if rounding hides any."""
        if fit.J < now.J:
            return fit
        p = subtract(fit.w, now.w)
        speeds = subtract(fit.leads, now.leads)
        t = self._best_distance(now, p, speeds)
        if not t:
            return None
        return self._guess(add_scaled(now.w, t, p), add_scaled(now.leads, t, speeds))

    def head_start(self, solve: Callable[[Problem], Iterator[Step]]) -> Guess:
        """A w near the answer, so that few samples are inside and the fits are small."""
        problem = self.problem
        n = len(problem.samples)
        if n <= 30 or any(problem.initial):
            return self._guess(problem.initial)
        if n <= 200 + 15 * len(problem.initial):
            return self._grown()
        fifth = problem._replace(
            samples=problem.samples[::5], sample_weights=scale(5, problem.sample_weights[::5])
        )
        *_, last = solve(fifth)
        return self._guess(last.w)

    def _grown(self) -> Guess:
        """Fit one sample of each class, and take in the worst of the others a few at a time."""
        Y = self.problem.samples
        rows = list({y[-1]: i for i, y in enumerate(Y)}.values())
        for _ in range(30):
            w = self.ridge.solve(rows)
            leads = self.problem.leads(w)
            inside = sorted(_inside(leads), key=leads.__getitem__)
            fitted = set(rows)
            rows = [i for i in inside if i in fitted]
            room = 6 + len(rows) // 3
            if len(inside) <= len(rows) + room or len(rows) > 2 * len(w):
                break
            rows += islice(filterfalse(fitted.__contains__, inside), room)
        return self._guess(w, leads)

    def _guess(self, w: Vector, leads: Vector | None = None) -> Guess:
        leads = leads or self.problem.leads(w)
        return Guess(w, leads, _inside(leads), self.J(w, leads))

    def _best_distance(self, now: Guess, p: Vector, speeds: Vector) -> float:
        """A t up to 1 at which J(w + t p) is nearly least, by bisection on its slope; or 0."""
        near = [  # the samples that are inside somewhere on the way
            (1 - lead, v, c * v)
            for lead, v, c in zip(now.leads, speeds, self.c)
            if lead < 1 or lead + v < 1
        ]
        wp = dot(now.w[:-1], p[:-1])
        pp = dot(p[:-1], p[:-1])

        def falling(t: float) -> bool:
            relief = sum([cv * (slack - t * v) for slack, v, cv in near if slack > t * v])
            return wp + t * pp <= relief

        low, high = self.problem.number(0), self.problem.number(1)
        if dot(speeds, speeds) <= rounding(pp, 1e-22) * len(speeds):  # only rounding is left
            return low
        if falling(high):
            return high
        while high - low > high / 8 and high > rounding(high, 1e-12):
            middle = (low + high) / 2
            if falling(middle):
                low = middle
            else:
                high = middle
        return (low + high) / 2 if low else low


def _inside(leads: Vector) -> list[int]:
    return [i for i, lead in enumerate(leads) if lead < 1]


def rivals_loss(labels: list[int], C: Vector) -> Callable[[Matrix], Loss]:
    """C Σ max(0, 1 − (g_own − g_rival))² and its derivatives, for Newton's method."""
    c = scale(2, C)
    zero = 0 * c[0]

    def behind(G: Matrix) -> Matrix:  # g_rival − g_own
        g_own = [G[k][i] for i, k in enumerate(labels)]
        return [subtract(g, g_own) for g in G]

    def balanced(pushes: Matrix) -> Matrix:  # what lowers a rival raises the own class
        for i, total in enumerate(list(map(sum, zip(*pushes)))):
            pushes[labels[i]][i] -= total
        return pushes

    def loss(G: Matrix) -> Loss:
        slacks = [[1 + d for d in row] for row in behind(G)]
        counted = [
            [ci if slack > 0 and label != k else zero for ci, slack, label in zip(c, row, labels)]
            for k, row in enumerate(slacks)
        ]
        pushes = list(map(times, counted, slacks))
        value = sum(map(dot, pushes, slacks)) / 2

        def bend(U: Matrix) -> Matrix:
            return balanced(list(map(times, counted, behind(U))))

        return Loss(value, balanced(pushes), bend)

    return loss
