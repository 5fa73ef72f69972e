"""Fisher's projection: the directions v that maximise vᵀS_b v / vᵀS_w v, best first.

They solve S_b v = λ S_w v, and with c classes at most c − 1 have λ > 0. This is what LDA offers
beyond a boundary: the few axes along which the classes are best seen apart.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

from ..linalg import (
    Matrix,
    Vector,
    add,
    add_scaled,
    combine,
    dot,
    matvec,
    norm,
    scale,
    subtract,
    times,
)
from ..linalg.moments import Moments
from ..linalg.scatters import by_class, divide, scatters


class Axes(NamedTuple):
    """Coordinates uₖ = vₖ·(x − centre), uncorrelated over the samples."""

    centre: Vector
    directions: Matrix  # each vₖ, in the user's units
    shares: Vector  # of the separation between the classes; 0 for an axis that is only filler
    returns: Matrix  # how x changes on average with each coordinate


def fisher_axes(rows: Matrix, labels: Sequence[int], most: int, fill: bool = False) -> Axes:
    """Up to `most` axes. With `fill`, principal components of what is left make up the number."""
    ones, present = [1.0] * len(rows), sorted(set(labels))
    scaler = Moments.of(rows, ones).scaler()
    groups = by_class([scaler(x) for x in rows], [present.index(k) for k in labels], ones)
    means, S_w, S_b = scatters(groups)
    S_t = list(map(add, S_w, S_b))
    # With S_b = M Mᵀ, each v is S_w⁻¹M a for an eigenvector a of the small matrix MᵀS_w⁻¹M.
    M = [scale(sqrt(len(c)), m) for m, (_, c) in zip(means, groups)]
    U, _ = divide(S_w, S_b, M)
    found = eigenpairs([matvec(U, m) for m in M], min(most, len(M) - 1))
    total = sum(map(dot, M, U))
    V, shares = [combine(a, U) for _, a in found], [value / total for value, _ in found]
    for k, v in enumerate(V):  # unit variance within the classes, if they have any
        spread = max(dot(v, matvec(S_w, v)), 1e-4 * dot(v, matvec(S_t, v)))
        V[k] = scale(sqrt(max(1, len(rows) - len(M)) / spread), v)
    if fill and len(V) < most:
        left = S_t
        for v in V:
            t = matvec(S_t, v)
            left = [add_scaled(row, -tj / dot(t, v), t) for row, tj in zip(left, t)]
        for _, p in eigenpairs(left, most - len(V), floor=1e-9 * len(rows)):
            for v in V:
                p = add_scaled(p, -dot(p, matvec(S_t, v)) / dot(v, matvec(S_t, v)), v)
            V, shares = [*V, p], [*shares, 0.0]
    spreads = [1 / factor if factor else 0.0 for factor in scaler.factors]
    returns = [scale(1 / dot(v, matvec(S_t, v)), times(matvec(S_t, v), spreads)) for v in V]
    return Axes(scaler.origin, [times(v, scaler.factors) for v in V], shares, returns)


def eigenpairs(A: Matrix, most: int, floor: float = 1e-20) -> list[tuple[float, Vector]]:
    """The largest eigenvalues of a positive semi-definite matrix, by repeated multiplication."""
    found: list[tuple[float, Vector]] = []
    while len(found) < most:
        v, value = [1 / (j + sqrt(2)) ** 2 for j in range(len(A))], 0.0
        for _ in range(20_000 // len(A) + 30):
            before, v = v, matvec(A, v)
            value = norm(v)
            v = scale(1 / (value or 1), v)
            if norm(subtract(v, before)) < 1e-13:
                break
        if value <= max(floor, 1e-12 * found[0][0] if found else 0):
            break
        found.append((value, v if max(v, key=abs) > 0 else scale(-1, v)))
        A = [add_scaled(row, -value * vj, v) for row, vj in zip(A, v)]
    return found
