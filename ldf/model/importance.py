"""What matters to a model: the accuracy that it loses when one input column is shuffled.

Columns that say the same thing stand in for one another, so each of them may seem to matter little.
"""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from operator import eq
from random import Random

from ..linalg import Matrix, Vector, add, subtract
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
    values = model.evaluate(apply_maps(model.stages, encoded))
    right = sum(map(eq, model.labels(values), labels))
    random = Random(seed)
    orders = [random.sample(range(len(encoded)), len(encoded)) for _ in range(shuffles)]
    features = list(zip(*encoded))
    lost = {}
    for name, span in zip(reporting("column", model.schema.needed), model.schema.spans()):
        total = 0
        for order in orders:
            if model.stages:
                rows = [_with(row, span, encoded[i][span]) for row, i in zip(encoded, order)]
                after = model.evaluate(apply_maps(model.stages, rows))
            else:
                after = values
                for j in range(span.start, span.stop):
                    after = _moved(after, [w[j] for w in model.weights], features[j], order)
            total += right - sum(map(eq, model.labels(after), labels))
        lost[name] = total / shuffles
    return lost


def _with(row: Vector, span: slice, cell: Vector) -> Vector:
    changed = list(row)
    changed[span] = cell
    return changed


def _moved(values: Vector, weights: Vector, feature: Sequence[float], order: list[int]) -> Vector:
    """A straight g moves by w × the change in x, so the other features need not be summed again."""
    steps = subtract([feature[i] for i in order], feature)
    return add(values, [w * step for step in steps for w in weights])
