"""Dividing by the scatter within the classes, even when it is singular."""

from __future__ import annotations

from collections.abc import Sequence

from ..linalg.clouds import Cloud, centre_of
from ..linalg.vectors import Matrix, Vector, matrix_sum, rounding, scale, scatter
from ..text.language import Sentence
from .ridge import shortest
from .symmetric import Symmetric


class Inverse:
    """S_w⁻¹, or what must stand in for it if S_w is singular. `remark` says which.

    A direction in which the means differ but no class spreads is the best there is, and a
    pseudo-inverse would discard it. Adding some S_b, the scatter between the classes, keeps it.
    For two classes the amount does not change w's direction; for more it must be small.
    """

    def __init__(
        self, S_w: Matrix, clouds: Sequence[Cloud], shrinkage: float = 0, called: str = "S_w"
    ) -> None:
        sizes = [cloud.size for cloud in clouds]
        m = centre_of(clouds)
        S_b = scatter([cloud.mean for cloud in clouds], sizes, m)
        constant = [  # a column that varies only by rounding
            j
            for j, mj in enumerate(m)
            if S_w[j][j] + S_b[j][j] <= rounding(mj, 1e-27) * sum(sizes) * mj * mj
        ]
        self.S_b = _cleared(S_b, constant)
        self.S_w = _cleared(S_w, constant)
        if shrinkage:
            self.S_w = _shrunk(self.S_w, shrinkage, constant)

        self.shrinkage = shrinkage
        self.name = called  # of the matrix that is inverted
        self.remark = ""
        S = self.S_w
        self._factored = Symmetric(S, tolerance=1e-11)
        if self._would_lose_a_direction():
            share = 1 if len(clouds) == 2 else 10**6
            S = matrix_sum([self.S_w, [[x / share for x in row] for row in self.S_b]])
            self._factored = Symmetric(S, tolerance=1e-11)
            other = f"{called} + S_b" if share == 1 else f"{called} + S_b / {share}"
            self.name = f"({other})"
            self.remark = Sentence(
                "{S} is singular, so {other} stands in for it.", S=called, other=other
            )
        elif self._factored.dependent:
            self.remark = Sentence(
                "{S} is singular, so its pseudo-inverse stands in for it.", S=called
            )
        self.inverted = S
        self._copies = {j: self._factored.solve(S[j]) for j in self._factored.dependent if S[j][j]}

    def times(self, v: Vector) -> Vector:
        """S_w⁻¹ v."""
        return shortest(self._factored.solve(v), self._copies)

    def _would_lose_a_direction(self) -> bool:
        for j, (within, between) in enumerate(zip(self.S_w, self.S_b)):
            if within[j] < rounding(within[j], 1e-20) * (within[j] + between[j]):
                return True
        if not self._factored.dependent:
            return False
        total = Symmetric(matrix_sum([self.S_w, self.S_b]), tolerance=1e-11)
        return len(total.dependent) < len(self._factored.dependent)


def _cleared(S: Matrix, columns: list[int]) -> Matrix:
    """S with zeros in some rows and columns."""
    S = [list(row) for row in S]
    for j in columns:
        S[j] = scale(0, S[j])
        for row in S:
            row[j] *= 0
    return S


def _shrunk(S: Matrix, shrinkage: float, constant: list[int]) -> Matrix:
    """S moved toward I times its average diagonal entry, but for the constant columns."""
    average = sum(row[j] for j, row in enumerate(S)) / len(S)
    S = [scale(1 - shrinkage, row) for row in S]
    for j in set(range(len(S))) - set(constant):
        S[j][j] += shrinkage * average
    return S
