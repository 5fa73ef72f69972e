"""The soft-margin SVM: minimise J(w) = ½|w|² + C Σ max(0, 1 − w·y), the bias free.

At the minimum w = Σ α y, where α = C for samples inside the margin, α = 0 for those outside, and
0 ≤ α ≤ C for those on it. Guess which are which, solve for w, and walk toward it. A sample that
stops the walk joins the margin; one whose α is out of range leaves. This ends at the exact minimum.

>>> import ldf
>>> print(ldf.trace([[3, 3], [4, 3], [1, 1]], [1, 1, -1], solver="svm").hyperplanes[0])
g(x) = 1/2 x1 + 1/2 x2 - 2
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from math import inf
from random import Random

from ..linalg import (
    Matrix,
    Symmetric,
    Vector,
    add,
    add_scaled,
    combine,
    dot,
    matvec,
    rounding,
    scale,
    subtract,
)
from ..linalg.vectors import Numbers
from ..protocols import Problem, Step
from ..util.options import check_number


@dataclass(frozen=True)
class SVM:
    """A wide margin, paying for each sample inside it in proportion: the textbook soft margin."""

    C: float = 1

    finite = free_bias = has_margin = True

    def solve(self, problem: Problem) -> Iterator[Step]:
        C = scale(problem.number(self.C), problem.sample_weights)
        guess = _Guess(problem.samples, C, problem.initial)
        for epoch in count(1):
            if guess.walk(subtract(guess.minimum(guess.targets), guess.w)):
                worst = guess.most_out_of_range()
                if worst is None:
                    yield Step(guess.answer(), epoch, notes={"alphas": guess.alphas})
                    return
                guess.release(worst)
            yield Step(guess.w, epoch)

    def __post_init__(self) -> None:
        check_number("C", self.C)


class _Guess:
    """A w, and which samples are inside its margin, on it, and outside it."""

    def __init__(self, Y: Matrix, C: Vector, w: Vector) -> None:
        self.Y, self.C, self.w, self.zero = Y, C, w, 0 * C[0]
        self.noise = rounding(self.zero, 1e-10)
        # Rounding can make the walk stall when many samples are on the margin at once, as they
        # are if w = 0. So until the end, each sample in floats has a margin that is its own.
        random, jitter = Random(0), rounding(self.zero, 1e-7)
        self.targets = [1 + (jitter and jitter * random.random()) for _ in Y]
        self.slacks = subtract(self.targets, matvec(Y, w))
        self.inside = [slack > 0 for slack in self.slacks]
        self.alphas = [c * inside for c, inside in zip(C, self.inside)]
        self.pull = combine(self.alphas, Y)  # Σ C y over the samples inside
        self.on: dict[int, Vector] = {}  # each one's dot products with the ones before it
        self.K = Symmetric()

    def minimum(self, targets: Numbers) -> Vector:
        """The w that minimises J, supposing that no sample changes its place."""
        rows, pull = [self.Y[i] for i in self.on], self.pull
        if not rows:  # only the margin holds the bias, so a net pull on it acts alone
            if abs(pull[-1]) > self.noise * self.C[0]:
                return [*self.w[:-1], self.w[-1] + pull[-1] / abs(pull[-1])]
            return [*pull[:-1], self.w[-1]]
        v = add(pull, combine([self.alphas[i] for i in self.on], rows))
        sides = [y[-1] for y in rows]
        for _ in range(2):  # solving for the change in α lets a second turn mend the rounding
            short = [targets[i] - dot(y, v) for i, y in zip(self.on, rows)]
            change, bias = self.K.solve_bordered(short, sides, -v[-1])
            for i, d in zip(self.on, change):
                self.alphas[i] += d
            v = add(v, combine(change, rows))
        return [*v[:-1], bias]

    def walk(self, p: Vector) -> bool:
        """Go along p for as long as J falls. True if no sample changed its place."""
        speeds, curvature = matvec(self.Y, p), dot(p[:-1], p[:-1])
        slope = -curvature if self.on or curvature else -self.pull[-1] * p[-1]
        still = max([self.noise / 100, *(10 * abs(speeds[i]) for i in self.on)])
        crossings = sorted(
            (max(slack / speed, self.zero), i)
            for i, (slack, speed, inside) in enumerate(zip(self.slacks, speeds, self.inside))
            if (speed if inside else -speed) > still
        )
        t, arrived = self.zero + 1, True
        for at, i in crossings:
            if slope + at * curvature >= 0:
                break
            slope, arrived = slope + self.C[i] * abs(speeds[i]), False  # J has a kink here
            if slope + at * curvature >= 0:
                t, curvature = at, self.zero
                self._hold(i)
                break
            self._place(i, not self.inside[i])
        if curvature:
            t = -slope / curvature
        self.w, self.slacks = add_scaled(self.w, t, p), add_scaled(self.slacks, -t, speeds)
        return arrived

    def most_out_of_range(self) -> int | None:
        """The sample on the margin whose α is furthest outside 0 ≤ α ≤ C, if any is."""
        excess = {i: max(-self.alphas[i], self.alphas[i] - self.C[i]) for i in self.on}
        worst = max(excess, key=excess.__getitem__, default=None)
        allowed = self.noise * max(self.alphas)
        return worst if worst is not None and excess[worst] > allowed else None

    def release(self, i: int) -> None:
        """Let a sample leave the margin, to the side that its α asks for."""
        position = list(self.on).index(i)
        del self.on[i]
        self.K.truncate(position)
        for products in list(self.on.values())[position:]:
            del products[position]
            self.K.append(products)
        self._place(i, self.alphas[i] > 0)

    def answer(self) -> Vector:
        """The final w, its bias midway in the range of equally good ones (often one point)."""
        w = self.minimum([1] * len(self.Y))
        low, high = -inf, inf
        for y, lead, alpha, C in zip(self.Y, matvec(self.Y, w), self.alphas, self.C):
            shift = (1 - lead) * y[-1]  # the change of bias that puts this sample on the margin
            pushes, has_room = alpha > self.noise * C, alpha < C - self.noise * C
            bounds_below, bounds_above = (has_room, pushes) if y[-1] > 0 else (pushes, has_room)
            if bounds_below:
                low = max(low, shift)
            if bounds_above:
                high = min(high, shift)
        return [*w[:-1], w[-1] + ((low + high) / 2 if high - low < inf else 0)]

    def _hold(self, i: int) -> None:
        alpha = self.alphas[i]
        self._place(i, False)
        self.alphas[i] = alpha
        self.on[i] = matvec([self.Y[k] for k in [*self.on, i]], self.Y[i])
        self.K.append(self.on[i])

    def _place(self, i: int, inside: bool) -> None:
        self.pull = add_scaled(self.pull, (inside - self.inside[i]) * self.C[i], self.Y[i])
        self.inside[i], self.alphas[i] = inside, self.C[i] * inside
