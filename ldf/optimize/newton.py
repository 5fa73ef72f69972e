"""Newton's method for J = ½ Σₖ |wₖ|² + L(g), where gₖ = Y wₖ and the biases are not penalised.

Each step solves H p = −∇J and moves along p, by a power of two at which J falls.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain, compress, count
from typing import Callable, NamedTuple

from ..linalg.vectors import (
    Matrix,
    Rows,
    Vector,
    add,
    add_scaled,
    dot,
    gram,
    matvec,
    rounding,
    scale,
    times,
)
from ..protocols import Step
from .optimality import GAP, is_flat
from .symmetric import Symmetric

MAX_FACTORED = 200  # with more unknowns than this, H is applied but never written out


class Loss(NamedTuple):
    """L and its derivatives at some scores g. A matrix here has a row for each function."""

    value: float
    slopes: Matrix  # ∂L/∂g
    bend: Callable[[Matrix], Matrix]  # how the slopes change for a given change in g


class _Point(NamedTuple):
    """All the weights end to end, and J and L there."""

    w: Vector
    J: float
    L: Loss


def minimise(Y: Rows, W: Matrix, loss: Callable[[Matrix], Loss]) -> Iterator[Step]:
    """Ever better weights, a row for each function, from W to the minimum."""
    columns = list(zip(*Y))
    width = len(W[0])
    zero = 0 * Y[0][0]
    penalty = ([zero + 1] * (width - 1) + [zero]) * len(W)

    def at(w: Vector) -> _Point:
        L = loss([matvec(Y, wk) for wk in _rows(w, width)])
        return _Point(w, dot(times(penalty, w), w) / 2 + L.value, L)

    now = at(list(chain.from_iterable(W)))
    for epoch in count(1):
        w, J, L = now
        gradient = add(times(penalty, w), [dot(v, s) for s in L.slopes for v in columns])
        lost = []
        if len(w) <= MAX_FACTORED:
            H = Symmetric(_hessian(Y, L, penalty), tolerance=1e-13)
            p = H.solve(scale(-1, gradient))
            lost = [gradient[j] for j in H.dependent if penalty[j]]  # to rounding: p ignores them
        else:
            p = _conjugate_gradients(_times_hessian(Y, L, penalty), scale(-1, gradient))
        promised = -dot(gradient, p)  # a whole step should lower J by half of this
        near = promised <= rounding(J, 1e-8) * J  # so near the minimum that a whole step is safe
        trial = now if near else _line_search(at, now, p, promised)
        if trial.J >= J:
            by_function = zip(_rows(gradient, width), L.slopes)
            stalled = not all(is_flat(g, columns, slopes, J) for g, slopes in by_function)
            stalled = stalled or dot(lost, lost) > GAP * J
            if near:
                w = add(w, p)
                J -= promised / 2
            yield Step(_rows(w, width), epoch, criterion=J, stalled=stalled)
            return
        now = trial
        yield Step(_rows(now.w, width), epoch, criterion=now.J)


def _line_search(at: Callable[[Vector], _Point], now: _Point, p: Vector, promised: float) -> _Point:
    """The point w + t p, for a power of two t at which J has fallen well."""
    t = 0 * promised + 1
    trial = at(add_scaled(now.w, t, p))
    while trial.J > now.J - t * promised / 100:
        t /= 2
        trial = at(add_scaled(now.w, t, p))
    while t >= 1 and now.J - trial.J > t * promised * 0.55:  # better than foreseen: go further
        t *= 2
        further = at(add_scaled(now.w, t, p))
        if further.J >= trial.J:
            break
        trial = further
    return trial


def _rows(w: Vector, width: int) -> Matrix:
    return [w[k : k + width] for k in range(0, len(w), width)]


def _times_hessian(Y: Rows, L: Loss, penalty: Vector) -> Callable[[Vector], Vector]:
    """v ↦ H v. A sample with no slope, such as one outside the margin, has no curvature either."""
    live = list(map(any, zip(*L.slopes)))
    zero = penalty[-1]
    columns = [list(compress(column, live)) for column in zip(*Y)]

    def product(v: Vector) -> Vector:
        U = [
            [dot(y, vk) if on else zero for y, on in zip(Y, live)] for vk in _rows(v, len(columns))
        ]
        bent = [list(compress(row, live)) for row in L.bend(U)]
        return add(times(penalty, v), [dot(column, row) for row in bent for column in columns])

    return product


def _hessian(Y: Rows, L: Loss, penalty: Vector) -> Matrix:
    """The lower half of H: block (k, j) is Σᵢ ∂²L/∂gₖᵢ∂gⱼᵢ yᵢyᵢᵀ."""
    functions = range(len(L.slopes))
    zero = penalty[-1]
    H: Matrix = []
    for k in functions:
        second = L.bend([[zero + 1 if j == k else zero] * len(Y) for j in functions])
        blocks = [gram([Y[0], *compress(Y, c)], [zero, *filter(None, c)]) for c in second[: k + 1]]
        H += [list(chain.from_iterable(parts)) for parts in zip(*blocks)]
    for j, row in enumerate(H):
        row[j] += penalty[j]
    return H


def _conjugate_gradients(H: Callable[[Vector], Vector], b: Vector) -> Vector:
    """An x with H(x) close to b: within 5% in floats, which is all that a Newton step needs."""
    x = scale(0, b)
    r = p = b  # the residual, and the direction to go in
    size = dot(r, r)
    enough = rounding(size, 0.05**2) * size
    for _ in range(5 * len(b)):
        Hp = H(p)
        if size <= enough or dot(p, Hp) <= 0:
            break
        t = size / dot(p, Hp)
        x = add_scaled(x, t, p)
        r = add_scaled(r, -t, Hp)
        before = size
        size = dot(r, r)
        p = add_scaled(r, size / before, p)
    return x
