"""Random choices that are the same on every Python, and that keep neighbouring seeds apart.

Each point of the plane has a code, and a seed is dealt only points whose codes add up to the seed,
modulo RUN. A sum takes no notice of order or of class. So RUN seeds in a row, from any start, get
different sets of points, though no seed knows what the others were dealt.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import combinations, product
from random import Random
from typing import TypeVar
from zlib import crc32

T = TypeVar("T")
Point = tuple[int, int]
Group = tuple[Point, ...]

RUN = 200


class Pool:
    """Groups of points to deal from, filed by their codes."""

    def __init__(self, groups: Iterable[Group]) -> None:
        self.groups = [(group, code(group)) for group in groups]
        self.with_code: list[list[Group]] = [[] for _ in range(RUN)]
        for group, its_code in self.groups:
            self.with_code[its_code].append(group)


class Dice:
    """The choices of one seed. Of `Random`, only `random()` is promised never to change."""

    def __init__(self, kind: str, seed: int) -> None:
        self._random = Random(seed * 2**32 + crc32(kind.encode())).random
        self._total = seed % RUN

    def pick(self, choices: Sequence[T]) -> T:
        return choices[int(self._random() * len(choices))]

    def deal(self, pool: Pool, n: int) -> list[Point]:
        """The points of n groups, all different. The last group makes the codes add up."""
        while True:
            points: list[Point] = []
            lacking = self._total
            for _ in range(n - 1):
                group, its_code = self.pick(pool.groups)
                points += group
                lacking -= its_code
            fitting = pool.with_code[lacking % RUN]
            if fitting:
                points += self.pick(fitting)
                if len(set(points)) == len(points):
                    return points


def code(points: Iterable[Point]) -> int:
    return sum(crc32(f"{x1},{x2}".encode()) for x1, x2 in points) % RUN


@cache
def singles(reach: int) -> Pool:
    """Each point whose coordinates are whole numbers from −reach to reach."""
    return Pool((point,) for point in _square(reach))


@cache
def triangles(reach: int) -> Pool:
    """Each small triangle whose mean is such a point."""
    shapes = [shape for shape in combinations(_square(2), 3) if _is_centred(shape) and area(*shape)]
    return Pool(_moved(shape, mean) for shape in shapes for mean in _square(reach))


def area(a: Sequence[float], b: Sequence[float], c: Sequence[float]) -> float:
    """Twice that of a triangle: 0 if the points are on one line."""
    return abs((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]))


def three_on_a_line(points: Sequence[Sequence[float]]) -> bool:
    return not all(area(*three) for three in combinations(points, 3))


def _square(reach: int) -> list[Point]:
    side = range(-reach, reach + 1)
    return list(product(side, side))


def _is_centred(shape: Group) -> bool:
    return all(sum(coordinates) == 0 for coordinates in zip(*shape))


def _moved(shape: Group, by: Point) -> Group:
    return tuple((x1 + by[0], x2 + by[1]) for x1, x2 in shape)
