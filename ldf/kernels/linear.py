"""The linear kernel: K(x, z) = x·z. With it, a dual form finds what its primal finds.

>>> Linear()([3, 3], [4, 3])
21
"""

from __future__ import annotations

from dataclasses import dataclass

from ..linalg import Vector, dot


@dataclass(frozen=True)
class Linear:
    """The plain dot product."""

    def __call__(self, x: Vector, z: Vector) -> float:
        return dot(x, z)

    def formula(self) -> str:
        return "product"

    def as_power(self) -> tuple[float, int]:
        return 0, 1
