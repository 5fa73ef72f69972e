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
from itertools import count, filterfalse, islice

from ..linalg import Matrix, Ridge, Vector, add_scaled, dot, rounding, scale, subtract, times
from ..linalg.newton import Loss, minimise
from ..protocols import JointProblem, Problem, Step
from ..util.options import check_number


@dataclass(frozen=True)
class SquaredHinge:
    """A wide margin, paying for each sample inside it by the square. The default."""

    C: float = 1

    finite = free_bias = has_margin = True

    def solve(self, problem: Problem) -> Iterator[Step]:
        c, zero = scale(2 * problem.number(self.C), problem.sample_weights), problem.number(0)
        fits = Ridge(problem.samples, [zero + 1] * len(c), c)
        w = _head_start(self, problem, fits)
        leads = problem.leads(w)
        for epoch in count(1):
            inside = _inside(leads)
            fit = fits.solve(inside, leads) if inside else [*scale(0, w[:-1]), w[-1]]
            fit_leads = problem.leads(fit)
            if _inside(fit_leads) == inside:  # the same samples are inside: this is the minimum
                w, leads = fit, fit_leads
                break
            if _cost(fit, fit_leads, c) < _cost(w, leads, c):
                w, leads = fit, fit_leads
            else:  # the fit overshoots, so go only part of the way
                p, speeds = subtract(fit, w), subtract(fit_leads, leads)
                if not (t := _best_distance(w, p, leads, speeds, c)):
                    break
                w, leads = add_scaled(w, t, p), add_scaled(leads, t, speeds)
            yield Step(w, epoch)
        alphas = [ci * (1 - lead) if lead < 1 else zero for ci, lead in zip(c, leads)]
        yield Step(w, epoch, notes={"alphas": alphas})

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


def _inside(leads: Vector) -> list[int]:
    return [i for i, lead in enumerate(leads) if lead < 1]


def _cost(w: Vector, leads: Vector, c: Vector) -> float:
    """2J."""
    return dot(w[:-1], w[:-1]) + sum([ci * (1 - m) * (1 - m) for ci, m in zip(c, leads) if m < 1])


def _best_distance(w: Vector, p: Vector, leads: Vector, speeds: Vector, c: Vector) -> float:
    """A t up to 1 at which J(w + t p) is nearly least, by bisection on its slope; or 0."""
    near = [(1 - m, v, ci * v) for m, v, ci in zip(leads, speeds, c) if m < 1 or m + v < 1]
    wp, pp = dot(w[:-1], p[:-1]), dot(p[:-1], p[:-1])

    def falling(t: float) -> bool:
        return wp + t * pp <= sum([cv * (slack - t * v) for slack, v, cv in near if slack > t * v])

    low, high = 0 * c[0], 0 * c[0] + 1
    if dot(speeds, speeds) <= rounding(pp, 1e-22) * len(speeds):  # only rounding is left
        return low
    if falling(high):
        return high
    while high - low > high / 8 and high > rounding(high, 1e-12):
        middle = (low + high) / 2
        low, high = (middle, high) if falling(middle) else (low, middle)
    return (low + high) / 2 if low else low


def _head_start(solver: SquaredHinge, problem: Problem, fits: Ridge) -> Vector:
    """A w near the answer, so that few samples are inside and the fits are small."""
    Y, w = problem.samples, problem.initial
    if len(Y) <= 30 or any(w):
        return w
    if len(Y) > 200 + 15 * len(w):  # many samples: solve for a fifth of them
        c = scale(5, problem.sample_weights[::5])
        *_, step = solver.solve(problem._replace(samples=Y[::5], sample_weights=c))
        return list(step.w)
    rows = list({y[-1]: i for i, y in enumerate(Y)}.values())  # else grow from one of each class
    for _ in range(30):
        w, before = fits.solve(rows), set(rows)
        leads = problem.leads(w)
        inside = sorted(_inside(leads), key=leads.__getitem__)
        rows = [i for i in inside if i in before]
        room = 6 + len(rows) // 3
        if len(inside) <= len(rows) + room or len(rows) > 2 * len(w):
            break
        rows += islice(filterfalse(before.__contains__, inside), room)
    return w
