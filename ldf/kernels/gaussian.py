"""The Gaussian kernel: K(x, z) = exp(−γ |x − z|²), a bump about each sample.

Its feature space has no end, and any distinct points are separable in it. A large γ makes the
bumps narrow, and the boundary follows every sample.

>>> round(Gaussian(gamma=1)([0, 0], [1, 1]), 4)
0.1353
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import repeat
from math import dist, exp
from typing import Callable

from ..checks import check_number
from ..linalg import Matrix, Vector


@dataclass(frozen=True)
class Gaussian:
    """Smooth bumps: the RBF kernel."""

    gamma: float | None = None  # None is 1 / the number of inputs that vary
    inputs_: int = 1

    def __call__(self, x: Vector, z: Vector) -> float:
        return self.of_distances([dist(x, z)])[0]

    def against(self, points: Matrix) -> Callable[[Vector], Vector]:
        tuples = list(map(tuple, points))  # dist is quickest with these
        return lambda x: self.of_distances(map(dist, repeat(tuple(x)), tuples))

    def of_distances(self, distances: Iterable[float]) -> Vector:
        gamma = self._gamma()
        return [exp(-gamma * r * r) for r in distances]

    def for_inputs(self, n: int) -> Gaussian:
        return replace(self, inputs_=n)

    def formula(self) -> str:
        return f"exp(-{self._gamma()!r} * distance^2)"

    def _gamma(self) -> float:
        return float(self.gamma or 1 / self.inputs_)

    def __post_init__(self) -> None:
        if self.gamma is not None:
            check_number("gamma", self.gamma)
