"""Sequential minimal optimisation: raise one β and lower another, so that their sum is kept.

Pairs are taken within a small working set. The other samples hear of it once for the whole set,
at one dot product each.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count
from math import inf
from operator import add, itemgetter

from ..linalg import Vector
from .box import Box

WORKING_SET = 64
ENOUGH = 0.1  # a working set is left when its violation has fallen to this share


def sweep(box: Box, tolerance: float) -> Iterator[None]:
    """Improve the box until the KKT conditions hold within the tolerance. Yields once a pass."""
    n = len(box.beta)
    order = list(range(n))
    for turn in count(1):
        order.sort(key=box.wants.__getitem__)
        rising = list(filter(box.can_rise.__getitem__, reversed(order)))
        falling = list(filter(box.can_fall.__getitem__, order))
        if not (rising and falling):
            return
        highest = box.wants[rising[0]]
        lowest = box.wants[falling[0]]
        violation = highest - lowest
        if violation <= tolerance:
            return
        middle = (highest + lowest) / 2
        eager_to_rise = [i for i in rising if box.wants[i] > middle]
        eager_to_fall = [i for i in falling if box.wants[i] < middle]
        rows = _spread(rising, len(eager_to_rise)) + _spread(falling, len(eager_to_fall))
        rows = list(dict.fromkeys(rows))
        solved = _solve_among(box, rows, max(ENOUGH * violation, tolerance / 2))
        if solved == [box.beta[i] for i in rows]:  # rounding allows no step
            return
        box.move(rows, solved)
        if turn % (n // WORKING_SET + 10) == 0:
            yield


def _spread(ranked: list[int], n_eager: int) -> list[int]:
    """Half a working set, evenly from among the eager. The very keenest are too much alike."""
    half = WORKING_SET // 2
    stride = max(1, n_eager // half)
    return ranked[: half * stride : stride]


def _solve_among(box: Box, rows: list[int], tolerance: float) -> Vector:
    """Better β for these rows, by the most violating pair again and again."""
    pick = itemgetter(*rows)
    K = [list(pick(box.K[i])) for i in rows]
    for k, i in enumerate(rows):
        K[k][k] += box.d[i]
    beta = list(pick(box.beta))
    wants = list(pick(box.wants))
    low, high = pick(box.low), pick(box.high)
    # Added to `wants`, these keep a β that is at its bound from being chosen.
    barred_up = [0.0 if can else -inf for can in pick(box.can_rise)]
    barred_down = [0.0 if can else inf for can in pick(box.can_fall)]
    for _ in range(2 * len(rows)):
        ups = list(map(add, wants, barred_up))
        downs = list(map(add, wants, barred_down))
        highest, lowest = max(ups), min(downs)
        if highest - lowest <= tolerance:
            break
        i, j = ups.index(highest), downs.index(lowest)
        curvature = K[i][i] + K[j][j] - 2 * K[i][j]
        room_up = high[i] - beta[i]
        room_down = beta[j] - low[j]
        t = min(room_up, room_down)
        if curvature > 1e-12 * K[i][i]:
            t = min(t, (highest - lowest) / curvature)
        if t == inf:  # one point with both labels
            break
        # A β that meets its bound is put exactly on it.
        beta[i] = high[i] if t == room_up else beta[i] + t
        beta[j] = low[j] if t == room_down else beta[j] - t
        for k in (i, j):
            barred_up[k] = 0.0 if beta[k] < high[k] else -inf
            barred_down[k] = 0.0 if beta[k] > low[k] else inf
        wants = [want - t * (a - b) for want, a, b in zip(wants, K[i], K[j])]
    return beta
