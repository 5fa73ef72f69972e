"""Wild cells in a stream. Earlier rows are gone, so their mean and spread must judge the new."""

from __future__ import annotations

from collections.abc import Sequence
from math import hypot, sqrt
from operator import sub, truediv

from ..linalg import Matrix
from ..linalg.moments import CONSTANT
from ..model.model import Model
from .data import Data
from .wild import ENOUGH, FAR, FEWEST, Cell, most_cells, suspects, wild_cells, wild_notes

MOST_SPREADS = 30  # that honest values reach, however many there are
NEAR = FAR * sqrt(ENOUGH)  # spreads from the mean, within which no cell is ever wild


def are_ordinary(rows: Matrix, model: Model) -> bool:
    """A quick test that spares most rows from `sifted`."""
    if model.maps or model.n_rows < FEWEST or not model.moments:
        return False
    _, means, spreads = model.moments
    if not all(spreads):
        return False
    for row in rows:
        z = map(truediv, map(sub, row, means), spreads)
        if hypot(*z) > NEAR:
            return False
    return True


def sifted(data: Data, model: Model, before: Sequence[Cell]) -> tuple[Data, Model, Sequence[Cell]]:
    """A chunk without its wild rows, the model with a note of them, and all such cells so far.

    If far values keep coming, then the stream has moved, and they are learnt.
    """
    found = _wild_cells(data, model)
    if not found or len(before) + len(found) > most_cells(model.n_rows + len(data.rows)):
        return data, model, before
    names = data.schema.names()
    start = model.n_rows + len({cell.where for cell in before})
    cells = [*before, *(Cell(f"row {start + i}", names[j], data.rows[i][j]) for i, j in found)]
    schema = data.schema.with_notes(wild_notes(cells), instead_of=wild_notes(before))
    clean = sorted(set(range(len(data.rows))) - {i for i, _ in found})
    return data.subset(clean)._replace(schema=schema), model._replace(schema=schema), cells


def _wild_cells(data: Data, model: Model) -> list[tuple[int, int]]:
    n = model.n_rows
    if model.maps or n < FEWEST or not model.moments:  # a map's moments are not the inputs'
        return wild_cells(suspects(data.rows, data.schema), data.labels)
    reach = min(sqrt(n), MOST_SPREADS)  # none of n values is more than √n spreads from their mean
    far = FAR * reach * max(1, ENOUGH / n)
    _, means, spreads = model.moments
    cells = [
        (i, j)
        for i, row in enumerate(data.rows)
        for j, (x, mean, spread) in enumerate(zip(row, means, spreads))
        if abs(x - mean) > far * spread and spread > CONSTANT * abs(mean)
    ]
    return [(i, j) for i, j in cells if not data.schema.sources[j].categories]  # rare is not wild
