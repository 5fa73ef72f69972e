"""What matters to a model: the accuracy that it loses when one input column is shuffled.

Columns that say the same thing stand in for one another, so each of them may seem to matter little.
"""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from itertools import compress
from operator import eq, ne
from random import Random

from ..linalg import Matrix, Vector
from ..work import reporting
from .mapping import apply_maps
from .model import Model
from .truth import labelled

SHUFFLES = 5  # of each column; fewer if there are many rows
ENOUGH = 5000  # shuffled rows for each column


def importance(model: Model, X: object, y: object, seed: int) -> dict[str, float]:
    """The share of rows lost with each input column, the largest first."""
    rows, labels = labelled(model, X, y)
    shuffles = max(1, min(SHUFFLES, ENOUGH // len(rows)))
    lost = rows_lost(model, model.schema(rows), labels, seed, shuffles)
    return ranked({name: n / len(rows) for name, n in lost.items()})


def ranked(shares: dict[str, float]) -> dict[str, float]:
    """The largest first."""
    return dict(sorted(shares.items(), key=lambda pair: -pair[1]))


def rows_lost(
    model: Model, encoded: Matrix, labels: Sequence[Hashable], seed: int, shuffles: int = 1
) -> dict[str, float]:
    """For each input, how many fewer of these rows are right once it is shuffled, on average."""
    values = model.by_row(model.evaluate(apply_maps(model.stages, encoded)))
    right = list(map(eq, model.labels([g for row in values for g in row]), labels))
    random = Random(seed)
    orders = [random.sample(range(len(encoded)), len(encoded)) for _ in range(shuffles)]
    lost = {}
    for name, span in zip(reporting("column", model.schema.needed), model.schema.spans()):
        cells = [row[span] for row in encoded]
        total = 0
        for order in orders:
            shuffled = [cells[i] for i in order]
            changed = list(compress(range(len(cells)), map(ne, cells, shuffled)))
            if model.stages:
                rows = [_with(encoded[i], span, shuffled[i]) for i in changed]
                after = model.evaluate(apply_maps(model.stages, rows)) if rows else []
            else:
                after = _moved(model, span, [(values[i], cells[i], shuffled[i]) for i in changed])
            for i, label in zip(changed, model.labels(after)):
                total += right[i] - (label == labels[i])
        lost[name] = total / shuffles
    return lost


def _with(row: Vector, span: slice, cell: Vector) -> Vector:
    changed = list(row)
    changed[span] = cell
    return changed


def _moved(model: Model, span: slice, changes: list[tuple[Vector, Vector, Vector]]) -> Vector:
    """A straight g moves by w × the change in x, so the other columns need not be summed again."""
    weights = list(zip(*(w[span] for w in model.weights)))
    moved = []
    for values, old, new in changes:
        for of_feature, before, after in zip(weights, old, new):
            if step := after - before:
                values = [g + w * step for g, w in zip(values, of_feature)]
        moved += values
    return moved
