"""Newton's method for J = ½ Σₖ |wₖ|² + L(g), where gₖ = Y wₖ and the biases are not penalised.

Each step solves H p = −∇J and moves along p, by a power of two at which J falls.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain, compress
from typing import Callable, NamedTuple

from .symmetric import Symmetric
from .vectors import (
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

MAX_FACTORED = 200  # with more unknowns than this, H is applied but never written out


class Loss(NamedTuple):
    """L and its derivatives at some scores g. A matrix here has a row for each function."""

    value: float
    slopes: Matrix  # ∂L/∂g
    bend: Callable[[Matrix], Matrix]  # how the slopes change for a given change in g


def minimise(Y: Rows, W: Matrix, loss: Callable[[Matrix], Loss]) -> Iterator[Matrix]:
    """Ever better weights, a row for each function, from W to the minimum."""
    columns, width, zero = list(zip(*Y)), len(W[0]), 0 * Y[0][0]
    penalty = ([zero + 1] * (width - 1) + [zero]) * len(W)

    def objective(w: Vector) -> tuple[float, Loss]:
        L = loss([matvec(Y, wk) for wk in _rows(w, width)])
        return dot(times(penalty, w), w) / 2 + L.value, L

    w = list(chain.from_iterable(W))
    J, L = objective(w)
    while True:
        gradient = add(times(penalty, w), [dot(v, s) for s in L.slopes for v in columns])
        if len(w) <= MAX_FACTORED:
            p = Symmetric(_hessian(Y, L, penalty), tolerance=1e-13).solve(scale(-1, gradient))
        else:
            p = _conjugate_gradients(_times_hessian(Y, L, penalty), scale(-1, gradient))
        promised, t = -dot(gradient, p), zero + 1
        if promised <= rounding(J, 1e-8) * J:  # so near the minimum that a whole step is safe
            yield _rows(add(w, p), width)
            return
        while (trial := objective(add_scaled(w, t, p)))[0] > J - t * promised / 100:
            t /= 2
        while t >= 1 and J - trial[0] > t * promised * 0.55:  # better than foreseen: go further
            if (further := objective(add_scaled(w, 2 * t, p)))[0] >= trial[0]:
                break
            t, trial = 2 * t, further
        if trial[0] >= J:  # rounding leaves nothing to gain
            yield _rows(w, width)
            return
        w, (J, L) = add_scaled(w, t, p), trial
        yield _rows(w, width)


def _rows(w: Vector, width: int) -> Matrix:
    return [w[k : k + width] for k in range(0, len(w), width)]


def _times_hessian(Y: Rows, L: Loss, penalty: Vector) -> Callable[[Vector], Vector]:
    """v ↦ H v. A sample with no slope, such as one outside the margin, has no curvature either."""
    live, zero = list(map(any, zip(*L.slopes))), penalty[-1]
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
    functions, zero = range(len(L.slopes)), penalty[-1]
    H: Matrix = []
    for k in functions:
        second = L.bend([[zero + (j == k)] * len(Y) for j in functions])
        blocks = [gram([Y[0], *compress(Y, c)], [zero, *filter(None, c)]) for c in second[: k + 1]]
        H += [list(chain.from_iterable(parts)) for parts in zip(*blocks)]
    for j, row in enumerate(H):
        row[j] += penalty[j]
    return H


def _conjugate_gradients(H: Callable[[Vector], Vector], b: Vector) -> Vector:
    """An x with H(x) close to b: within 5% in floats, which is all that a Newton step needs."""
    x, r, p, size = scale(0, b), b, b, dot(b, b)
    enough = rounding(size, 0.05**2) * size
    for _ in range(5 * len(b)):
        Hp = H(p)
        if size <= enough or dot(p, Hp) <= 0:
            break
        t = size / dot(p, Hp)
        x, r, before = add_scaled(x, t, p), add_scaled(r, -t, Hp), size
        size = dot(r, r)
        p = add_scaled(r, size / before, p)
    return x
