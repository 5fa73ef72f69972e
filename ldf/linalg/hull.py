"""The nearest points of two convex hulls, by Wolfe's algorithm.

Points xᵢ have signs sᵢ = ±1. Coefficients λᵢ ≥ 0 that sum to 1 in each class pick a point of
each hull, and w = Σ sᵢλᵢxᵢ joins the two. At its shortest, w is either 0, and the hulls meet, or
the normal of the widest strip between them.

The search runs in floats, which are quick. Whatever it finds is checked in integers, and if the
check fails the same search carries on in fractions.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count
from math import inf
from typing import NamedTuple

from ..util.work import report
from .orthogonal import PseudoInverse
from .rational import exact, integers, least_squares_in_integers
from .vectors import (
    Matrix,
    Numbers,
    Rows,
    Vector,
    combine,
    dot,
    matvec,
    scale,
    subtract,
    times,
    transpose,
)

Support = dict[int, float]  # λ for the points that have any


class Nearest(NamedTuple):
    """A pair of points, one in each hull."""

    support: Support
    w: Vector  # from the negative hull's point to the positive hull's
    gap: float  # the least w·x over the positive class minus the greatest over the negative


def approach(X: Rows, s: Numbers, support: Support) -> Iterator[Nearest]:
    """Ever nearer pairs, ending with the nearest. Fractions in `support` need X in integers."""
    in_floats = isinstance(next(iter(support.values())), float)
    classes = [[i for i, sign in enumerate(s) if sign == side] for side in (1, -1)]
    shortest = inf
    for turn in count(1):
        report("pass", turn)
        support = _settle(X, s, support, in_floats)
        w = combine([s[i] * share for i, share in support.items()], [X[i] for i in support])
        if dot(w, w) >= shortest:  # only rounding can stop w from shrinking
            return
        shortest = dot(w, w)
        (direction,), unit = ([w], 1) if in_floats else integers([w])
        heights = times(s, matvec(X, direction))
        lowest = [min(members, key=heights.__getitem__) for members in classes]
        gap = sum(heights[i] for i in lowest)
        yield Nearest(support, w, gap if in_floats else exact(gap) / unit)
        # Take in the point that reaches furthest past its class's support, toward the other.
        level = {s[i]: heights[i] for i in support}
        new = max(lowest, key=lambda i: level[s[i]] - heights[i])
        if heights[new] >= level[s[new]] or new in support:
            return
        support = {**support, new: 0}


def _settle(X: Rows, s: Numbers, support: Support, in_floats: bool) -> Support:
    """The best λ on these points, dropping any whose λ would turn negative."""
    while True:
        best = _nearest_in_span(X, s, support, in_floats)
        blocked = [(support[i] / (support[i] - best[i]), i) for i in support if best[i] < 0]
        if not blocked:
            return {i: share for i, share in best.items() if share > 0}
        t, leaving = min(blocked)
        support = {i: max(a + t * (best[i] - a), 0) for i, a in support.items() if i != leaving}


def _nearest_in_span(X: Rows, s: Numbers, support: Support, in_floats: bool) -> Support:
    """The λ that make w shortest if they may be negative: a least-squares problem."""
    anchor = {s[i]: i for i in sorted(support, key=support.__getitem__)}  # each class's heaviest
    others = [i for i in support if i not in anchor.values()]
    edges = [scale(s[i], subtract(X[i], X[anchor[s[i]]])) for i in others]
    target = subtract(X[anchor[-1]], X[anchor[1]])
    if in_floats and edges:
        shares = PseudoInverse(transpose(edges)).any_solution(target)
    else:
        shares = least_squares_in_integers(edges, target)
    best = dict(zip(others, shares))
    for side, i in anchor.items():
        best[i] = (1.0 if in_floats else exact(1)) - sum(best[k] for k in others if s[k] == side)
    return best


def _float_copy(whole: Matrix, each_column: bool) -> tuple[Matrix, Vector]:
    """The points moved near the origin and divided by powers of two, and those divisors."""
    moved = [subtract(x, whole[0]) for x in whole]
    sizes: Vector = [1 << int(max(map(abs, column))).bit_length() for column in zip(*moved)]
    if not each_column:
        sizes = [max(sizes)] * len(sizes)
    return [[x / size for x, size in zip(row, sizes)] for row in moved], sizes


def _start(s: Numbers) -> Support:
    return {s.index(1): 1.0, s.index(-1): 1.0}


def _finish_exactly(whole: Matrix, s: Numbers, support: Support) -> Iterator[Nearest]:
    totals: dict[float, float] = {
        side: sum(exact(a) for i, a in support.items() if s[i] == side) for side in (1, -1)
    }
    return approach(whole, s, {i: exact(a) / totals[s[i]] for i, a in support.items()})


def widest_strip(X: Rows, s: Numbers) -> Nearest:
    """The nearest pair. For floats it may be in floats, but a w of 0 is always exact."""
    whole, unit = integers(X)
    copy, sizes = _float_copy(whole, each_column=False)
    *_, near = approach(copy, s, _start(s))
    if isinstance(X[0][0], float) and near.gap > (1 - 1e-9) * dot(near.w, near.w) > 0:
        factor = sizes[0] / unit
    else:
        *_, near = _finish_exactly(whole, s, near.support)
        factor = exact(1) / unit
    return Nearest(near.support, scale(factor, near.w), near.gap * factor * factor)


def separate(whole: Matrix, s: Numbers) -> tuple[Vector, Support]:
    """For points in integers: an augmented w that separates them, or the λ of a common point.

    One of the two is empty, and the other is in fractions that check exactly.
    """
    copy, sizes = _float_copy(whole, each_column=True)  # a verdict does not depend on the units
    for near in approach(copy, s, _start(s)):
        if near.gap > dot(near.w, near.w) / 2 > 0:
            break
    w = [exact(x) / size for x, size in zip(near.w, sizes)]
    if near.gap > 0 and (plane := _simplest_plane(whole, s, w)):
        return plane, {}
    for pair in _finish_exactly(whole, s, near.support):
        if pair.gap > 0:
            return _simplest_plane(whole, s, pair.w), {}
    return [], pair.support


def _simplest_plane(whole: Matrix, s: Numbers, w: Vector) -> Vector:
    """The coarsest rounding of w to integers that separates, with a bias midway; or nothing."""
    largest = max(map(abs, w))
    sizes = (1, 2, 5, 10, 100, 1000, 10**5, 10**8, 10**12, 10**18)
    roundings: Matrix = [[round(x * size / largest) for x in w] for size in sizes]
    for v in [*roundings, integers([w])[0][0]]:
        heights = matvec(whole, v)
        low = min(h for h, sign in zip(heights, s) if sign > 0)
        high = max(h for h, sign in zip(heights, s) if sign < 0)
        if low > high:
            return [*map(exact, v), -exact(low + high) / 2]
    return []
