"""Regions that cannot overlap, found one at a time.

The 435 lines between 30 classes cut a picture into tens of thousands of cells. But a class's
territory is only what is left after cutting along its own 29 lines.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations

from ..model.model import Model
from ..protocols import is_joint
from .arrangement import Cell, cut

# (i, j) asks that coordinate i of a corner be above coordinate j. A corner is (x, y, g₁, …, gₙ, 0).
Condition = tuple[int, int]


def territories(model: Model) -> list[list[Condition]]:
    """The conditions of each territory; or none, unless the strategy tells that they are apart."""
    tell = model.strategy.traits.contests
    if not tell:
        return []
    zero = 2 + len(model.splits)
    if is_joint(model.splits):
        functions = range(2, zero)
        return [[(i, j) for j in functions if j != i] for i in functions]
    groups: dict[tuple[int, int], list[Condition]] = {}
    for k, function, sign, group in tell(model.splits, len(model.classes)):
        condition = (2 + function, zero) if sign > 0 else (zero, 2 + function)
        groups.setdefault((k, group), []).append(condition)
    found = list(groups.values())
    return found if all(_opposed(a, b) for a, b in combinations(found, 2)) else []


def _opposed(a: list[Condition], b: list[Condition]) -> bool:
    return any((j, i) in b for i, j in a)


def part_within(cell: Cell, conditions: Sequence[Condition]) -> Cell:
    """The part of a cell that meets every condition. It is empty if there is none."""
    for i, j in conditions:
        if all(corner[i] < corner[j] for corner in cell):
            return []
    for i, j in conditions:
        f = [corner[i] - corner[j] for corner in cell]
        loses_the_tie = i > j  # so that just one side has a cell that is level all over
        if max(f) <= 0 and (min(f) < 0 or loses_the_tie):
            return []
        if min(f) < 0:
            cell, _ = cut(cell, f)
    # Neighbours reach a shared corner by different cuts, so it is rounded until they agree.
    return [(round(x, 6), round(y, 6), *g) for x, y, *g in cell]
