"""The exact maximum of a dual problem, by an active set. It works in fractions too.

Let a few β be free, and solve for the values at which they all want one bias. Walk toward those;
a β that meets its bound on the way is fixed there. Then free the β that most wants to move.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count
from math import inf

from ..errors import InseparableError
from ..linalg import Symmetric, Vector, dot, rounding, scale
from .box import Box


def pivot(box: Box) -> Iterator[None]:
    """Take the box to its maximum. Yields now and then, so that a limit can stop it."""
    free = _FreeSet(box)
    for i in box.free():
        free.add(i)
    noise = rounding(box.beta[0], 1e-9)
    for turn in count(1):
        if turn % 100 == 0:
            yield
        if free.rows and not free.walk():
            continue
        if box.violation() <= noise:
            return
        bias = box.wants[free.rows[0]] if free.rows else box.bias()
        eager = {}
        for i, want in enumerate(box.wants):
            if box.can_rise[i] if want > bias else box.can_fall[i]:
                eager[i] = abs(want - bias)
        keenest = max(eager, key=eager.__getitem__)
        if keenest in free.rows:  # only rounding is left
            return
        free.add(keenest)


class _FreeSet:
    """The free β, with their part of K factored.

    A constant is added to K. That changes nothing while Σ β = 0, and leaves K singular only where
    some points are affinely dependent.
    """

    def __init__(self, box: Box) -> None:
        self.box = box
        self.rows: list[int] = []
        self.K = Symmetric(tolerance=1e-12)
        self.constant = box.K[0][0] or 1

    def add(self, i: int) -> None:
        self.rows.append(i)
        self.K.append(self._row(i))

    def walk(self) -> bool:
        """Go toward the best values of the free β. False if one met its bound on the way."""
        box = self.box
        wants = [box.wants[i] for i in self.rows]
        if self.K.dependent:  # a direction with no curvature: go uphill until a bound is met
            j = self.K.dependent[0]
            way = scale(-1, self.K.solve(self._row(self.rows[j])))
            way[j] += 1
            if dot(way, wants) < 0:
                way = scale(-1, way)
            farthest = inf
        else:
            way, _ = self.K.solve_bordered(wants, [1] * len(wants))
            farthest = 1
        still = rounding(way[0], 1e-12) * max(map(abs, way))
        moving = [k for k, speed in enumerate(way) if abs(speed) > still and len(way) > 1]
        bounds = {k: (box.high if way[k] > 0 else box.low)[self.rows[k]] for k in moving}
        times_to = {
            k: (bound - box.beta[self.rows[k]]) / way[k]
            for k, bound in bounds.items()
            if abs(bound) < inf
        }
        t = min([farthest, *times_to.values()])
        if t == inf:
            closely = ", to within rounding" if still else ""
            raise InseparableError(f"the classes' convex hulls meet in the kernel's space{closely}")
        targets = [box.beta[i] for i in self.rows]
        for k in moving:
            targets[k] = bounds[k] if times_to.get(k, inf) == t else targets[k] + t * way[k]
        box.move(self.rows, targets)
        if t == farthest:
            return True
        self._fix(min(times_to, key=times_to.__getitem__))
        return False

    def _fix(self, position: int) -> None:
        later = self.rows[position + 1 :]
        del self.rows[position:]
        self.K.truncate(position)
        for i in later:
            self.add(i)

    def _row(self, i: int) -> Vector:
        kernel_row = self.box.K[i]
        row = [kernel_row[j] + self.constant for j in self.rows]
        row[self.rows.index(i)] += self.box.d[i]
        return row
