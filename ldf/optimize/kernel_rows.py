"""The rows of a Gram matrix, computed on demand and kept within a limit of memory."""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from typing import Callable

from ..linalg import Matrix, Vector

CACHE = 25_000_000  # kernel values, of 8 bytes each


class KernelRows:
    """When the cache is full, the row that was used longest ago is forgotten."""

    def __init__(
        self, against: Callable[[Matrix], Callable[[Vector], Vector]], points: Matrix
    ) -> None:
        self.against = against
        self.points = points
        self.row_at: Callable[[Vector], Vector] | None = (
            None  # made late, so that this can be pickled
        )
        self.kept: dict[int, Sequence[float]] = {}  # in order of use

    def __getitem__(self, i: int) -> Sequence[float]:
        row = self.kept.pop(i, None) or self._computed(i)
        self.kept[i] = row
        return row

    def _computed(self, i: int) -> Sequence[float]:
        if self.kept and (len(self.kept) + 1) * len(self.points) > CACHE:
            del self.kept[next(iter(self.kept))]
        self.row_at = self.row_at or self.against(self.points)
        row = self.row_at(self.points[i])
        return array("d", row) if isinstance(row[0], float) else row
