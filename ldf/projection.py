"""`fisher_projection`: linear discriminant analysis as a way of looking at the data."""

from __future__ import annotations

from typing import Any

from .checks import check_count
from .inputs.preparation import prepare
from .inputs.rows import as_rows
from .linalg import Matrix, matvec, subtract
from .linalg.canonical import fisher_axes


class Projection:
    """Fisher's axes. Each has variance 1 within the classes."""

    def __init__(self, X: Any, y: Any, dimensions: int | None) -> None:
        data = prepare(X, y)
        self._encoder = data.encoder
        axes = fisher_axes(data.rows, data.labels, dimensions or len(data.classes))
        self.centre, self.directions, self.shares = axes.centre, axes.directions, axes.shares

    def transform(self, X: Any) -> Matrix:
        """Each row's coordinates on the axes."""
        rows = self._encoder(as_rows(X))
        return [matvec(self.directions, subtract(x, self.centre)) for x in rows]


def fisher_projection(X: Any, y: Any, dimensions: int | None = None) -> Projection:
    """The at most c − 1 directions that best part c classes, with their `shares` of that.

    >>> import ldf
    >>> [round(share, 3) for share in fisher_projection(*ldf.datasets.load("iris")).shares]
    [0.991, 0.009]
    """
    if dimensions is not None:
        check_count("dimensions", dimensions)
    return Projection(X, y, dimensions)
