"""Each row's g(x) from a model that never saw the row, on the scale of the model of all the rows.

A boundary fixes g only up to a factor, and for many solvers that factor changes from fold to fold:
Fisher's w shrinks as rows are added, and a perceptron's grows with its mistakes.
"""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Callable

from ..linalg import Matrix, Vector, scale, times
from ..model.mapping import apply_maps
from ..model.model import Model
from ..plugins.parts import Part
from ..protocols import Split, is_joint
from ..work import reporting
from .folds import Fold, folds_of
from .plan import Plan
from .preparation import Data

FOLDS = 5
GAUGES = 100  # about this many training rows of each class serve to compare two models' scales

Train = Callable[[Data, Plan], Model]


def folds_with_every_class(data: Data) -> tuple[list[Fold], list[Hashable]]:
    """The folds, and any classes that lie all in one fold. Every model must train on those."""
    folds = []
    unheld: list[int] = []
    for kept, held in folds_of(data, FOLDS):
        lacking = set(data.labels) - {data.labels[i] for i in kept}
        needed = [i for i in held if data.labels[i] in lacking]
        folds.append((sorted(kept + needed), held))
        unheld += lacking
    return folds, [data.classes[k] for k in sorted(unheld)]


def held_out(model: Model, data: Data, plan: Plan, folds: list[Fold], train: Train) -> Matrix:
    """Each row's values; or its class scores, where the functions are trained jointly."""
    joint = is_joint(model.splits)
    if not joint:
        plan = plan._replace(strategy=Part("strategy", _Pinned(model)))
    results: Matrix = [[] for _ in data.rows]
    for kept, held in reporting("fold", folds):
        training = data.subset(kept)
        fold_model = train(training, plan)
        gauges = training.subset(_some_of_each_class(training))
        sizes = zip(_sizes(model, gauges), _sizes(fold_model, gauges))
        factors = [wanted / found if found else 1.0 for wanted, found in sizes]
        for i in held:
            g = _values(fold_model, data.rows[i])
            results[i] = scale(factors[0], fold_model.scores(g)) if joint else times(factors, g)
    return results


def _sizes(model: Model, data: Data) -> Vector:
    """Σ |g| for each function, over the rows on its two sides. A linear machine has one size."""
    values = [_values(model, x) for x in data.rows]
    if is_joint(model.splits):
        return [sum(max(scores) - min(scores) for scores in map(model.scores, values))]
    sizes = []
    for (positive, negative), column in zip(model.splits, zip(*values)):
        sides = positive + negative
        sizes.append(sum(abs(g) for g, k in zip(column, data.labels) if k in sides))
    return sizes


def _values(model: Model, x: Vector) -> Vector:
    return model.evaluate(apply_maps(model.stages, [x]))


def _some_of_each_class(data: Data) -> list[int]:
    members: list[list[int]] = [[] for _ in data.classes]
    for i, k in enumerate(data.labels):
        members[k].append(i)
    return [i for own in members for i in own[:: 1 + len(own) // GAUGES]]


@dataclass(frozen=True)
class _Pinned:
    """A model's strategy, with its splits. A tree grown from each fold might have others."""

    model: Model

    def splits(self, n_classes: int) -> Sequence[Split]:
        return self.model.splits

    def scores(self, splits: Sequence[Split], values: Vector, n_classes: int) -> Vector:
        return self.model.scores(values)
